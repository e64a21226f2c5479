/** The part of the Share dialog that makes snippets: what to show, the snippets, and their preview. */
import { html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import type { Scene } from "../../scene/scene.ts";
import { COMPACT_WIDTH, FIGURE_WIDTH } from "../../styles/embed.ts";
import { choice, type Option, select, toggle } from "../../views/controls.ts";
import type { Shell, Still } from "../feature.ts";
import { KINDS } from "../figures/kinds.ts";
import { knobsOf } from "../tune/knobs.ts";
import type { Address } from "./address.ts";
import { type Controls, chooser, everyControl, presets } from "./chooser.ts";
import type { Copier } from "./copier.ts";
import { Preview } from "./preview.ts";
import { type Embed, iframeSnippet, type Options, SCENE_FILE, scriptSnippet } from "./snippets.ts";

/** The widths of a post's column on a laptop and on a small phone. */
const [COLUMN, PHONE] = [700, 320];

interface Choices {
  figure: string;
  /** The setting along a validation curve. */
  tuned?: string;
  controls: Controls;
  theme?: string;
  hasStill: boolean;
}

export class Embedding {
  readonly preview: Preview;
  readonly #shell: Shell;
  readonly #address: Address;
  readonly #copier: Copier;
  readonly #choices: Choices;
  /** The still picture, or why there is none, with what it is of. */
  #still: { scene: Scene; key: string; picture?: Still; refusal?: Message } | undefined;

  constructor(shell: Shell, address: Address, copier: Copier, onChange: (scene: Scene) => void) {
    this.#shell = shell;
    this.#address = address;
    this.#copier = copier;
    this.preview = new Preview(shell, onChange);
    this.#choices = { figure: "plot", controls: presets(shell).slider, hasStill: false };
  }

  /** The plot with everything is the playground itself, which is no figure. */
  get options(): Options {
    const { figure, tuned, controls, theme } = this.#choices;
    const lang = this.#shell.wording.language === "zh" ? "zh-CN" : "en";
    if (figure === "plot" && !controls) return { lang, theme };
    return {
      figure: figure === "tune" && tuned ? `tune:${tuned}` : figure,
      controls: (controls ?? everyControl(this.#shell)).join(" ") || undefined,
      lang,
      theme,
    };
  }

  /** In pixels. Undefined for the playground's own layout, which takes any width. */
  get #maxWidth(): number | undefined {
    const { figure, controls } = this.#choices;
    const panels = ["header", ...this.#shell.features.namesOf("panel")];
    if (!controls || panels.some((name) => controls.includes(name))) return undefined;
    return KINDS[figure].isNarrow && !controls.includes("params") ? COMPACT_WIDTH : FIGURE_WIDTH;
  }

  /** A figure's frame has room for it on a phone too. The playground is many screens long there, and scrolls. */
  widths(fragment: string | undefined): number[] {
    const maxWidth = this.#maxWidth;
    return fragment ? (maxWidth ? [Math.min(maxWidth, COLUMN), PHONE] : [COLUMN]) : [];
  }

  /** `scene` is the one that is shared, and `fragment` is undefined if it needs a file. */
  render(scene: Scene, fragment: string | undefined): TemplateResult {
    const { t } = this.#shell;
    const { figure, controls, theme, hasStill } = this.#choices;
    const figures = Object.keys(KINDS).map((name): Option<string> => [name, t(`share.figure.${name}`)]);
    const themes = [undefined, "light", "dark"].map(
      (name): Option<string | undefined> => [name, t(`share.theme.${name ?? "system"}`)],
    );
    const embed = { site: this.#address.site, fragment, options: this.options };
    return html`<section>
      <h3>${t("share.embed")}</h3>
      <div class="field-head"><span>${t("share.figure")}</span>${select(t("share.figure"), figures, figure, (figure) => this.#set({ figure }))}</div>
      ${figure === "tune" ? this.#tunedMenu() : nothing}
      ${chooser(this.#shell, controls, (controls) => this.#set({ controls }))}
      ${choice(t("share.theme"), themes, theme, (theme) => this.#set({ theme }))}
      ${this.#iframe(embed, scene)} ${this.#script(embed, scene)}
      ${this.#address.hasScript ? toggle(t("share.still"), hasStill, (hasStill) => this.#set({ hasStill })) : nothing}
    </section>`;
  }

  #set(changes: Partial<Choices>): void {
    Object.assign(this.#choices, changes);
    this.#shell.update();
  }

  #tunedMenu(): unknown {
    const label = this.#shell.t("share.tuned");
    const knobs = knobsOf(this.#shell).curve.map(({ key, label }): Option<string> => [key, label]);
    if (knobs.length < 2) return nothing;
    return html`<div class="field-head"><span>${label}</span>${select(label, knobs, this.#choices.tuned ?? knobs[0][0], (tuned) => this.#set({ tuned }))}</div>`;
  }

  /** A snippet that is not ready is not offered, so that a wrong one cannot be copied. */
  #snippet(name: "iframe" | "script", text: string | undefined, help: string): TemplateResult {
    const label = this.#shell.t(`share.${name}`);
    return html`<div class="field">
      <div class="field-head"><span>${label}</span></div>
      ${text === undefined ? nothing : this.#copier.field(label, text)}
      <p class="help ${text === undefined ? "unready" : ""}">${help}</p>
    </div>`;
  }

  #iframe(embed: Embed, { annotation, model }: Scene): unknown {
    const { t, say } = this.#shell;
    const height = this.preview.heightAt(embed.options, this.widths(embed.fragment));
    if (!embed.fragment) return nothing;
    if (height === undefined) return this.#snippet("iframe", undefined, t("share.measuring"));
    const title = annotation.title || `${t("page.title")}: ${say(model.algorithm, "algorithm")}`;
    const maxWidth = this.#maxWidth ? `${this.#maxWidth}px` : "100%";
    return this.#snippet("iframe", iframeSnippet(embed, title, height, maxWidth), t("share.iframeHelp"));
  }

  #script(embed: Embed, scene: Scene): unknown {
    const { t, say } = this.#shell;
    if (!this.#address.hasScript) return this.#snippet("script", undefined, t("share.noScript"));
    const help = embed.fragment ? t("share.scriptHelp") : t("share.scriptFile", { file: SCENE_FILE });
    if (!this.#choices.hasStill) return this.#snippet("script", scriptSnippet(embed), help);
    const { picture, refusal } = this.#stillOf(scene, embed.options);
    if (!picture && !refusal) return this.#snippet("script", undefined, t("share.drawing"));
    return this.#snippet("script", scriptSnippet(embed, picture), refusal ? say(refusal) : help);
  }

  #stillOf(scene: Scene, options: Options): { picture?: Still; refusal?: Message } {
    const key = JSON.stringify(options);
    if (this.#still?.scene === scene && this.#still.key === key) return this.#still;
    const still: { scene: Scene; key: string; picture?: Still; refusal?: Message } = { scene, key };
    this.#still = still;
    const draw = async () => {
      // The preview takes these options in the render that is under way.
      await this.#shell.needWords(["export"]);
      try {
        still.picture = await this.preview.element?.still();
      } catch (error) {
        still.refusal = isMessage(error) ? error : { code: "page.noPart", params: {} };
      }
      this.#shell.update();
    };
    void draw();
    return still;
  }
}

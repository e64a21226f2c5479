/** The Share dialog: a link, a file, and snippets with a preview. */

import { css, html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { completeScene } from "../../scene/complete.ts";
import { sceneToFragment } from "../../scene/link.ts";
import { plain, type Scene } from "../../scene/scene.ts";
import { COMPACT_WIDTH } from "../../styles/embed.ts";
import { choice, type Option } from "../../views/controls.ts";
import { download } from "../../views/download.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Host, Shell } from "../feature.ts";
import { type Controls, chooser, presets } from "./chooser.ts";
import { openSceneFile } from "./open.ts";
import { type Embed, iframeSnippet, SCENE_FILE, scriptSnippet } from "./snippets.ts";

/** Mail and chat programs may cut a link that is longer than this. */
const SAFE_LENGTH = 2000;

const isLocal = ({ protocol, hostname }: URL) => protocol === "file:" || /^(localhost|127\..*|\[::1\])$/.test(hostname);

/** The preview is an element too, and its events are not the host's. */
const contain = (event: Event) => event.stopPropagation();

interface State {
  /** Undefined while it is being made, and null if the scene is too large. */
  fragment?: string | null;
  controls: Controls;
  theme?: string;
  /** The public address that the author typed. */
  address: string;
  height: number;
  /** What was last copied, and whether the browser allowed it. */
  copied?: [text: string, isDone: boolean];
  refusal?: Message;
}

class Sharing implements Feature {
  readonly #shell: Shell;
  readonly #workspace: Workspace;
  readonly #resizes = new ResizeObserver(([{ contentRect }]) => this.#set({ height: Math.ceil(contentRect.height) }));
  /** The workspace's scene, which the preview starts from, and the scene that is shared: the one that the preview shows. */
  #scene: Scene | undefined;
  #shared: Scene | undefined;
  readonly #state: State;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#workspace = shell.workspace;
    this.#state = { controls: presets(shell).slider, address: "", height: 0 };
  }

  update(): void {
    const { scene } = this.#workspace;
    if (scene === this.#scene) return;
    this.#scene = scene;
    this.#state.fragment = undefined;
    this.#share(scene);
  }

  isCurrent(): boolean {
    return this.#state.fragment !== undefined;
  }

  dispose(): void {
    this.#resizes.disconnect();
  }

  dialog(): unknown {
    const { t, wording } = this.#shell;
    const { fragment, controls, theme } = this.#state;
    if (fragment === undefined) return nothing;
    const options = { controls: controls?.join(" "), lang: wording.language === "zh" ? "zh-CN" : "en", theme };
    const embed = { site: this.#site(), fragment: fragment ?? undefined, options };
    const themes = [undefined, "light", "dark"].map(
      (name): Option<string | undefined> => [name, t(`share.theme.${name ?? "system"}`)],
    );
    return html`<div class="ways">
        ${this.#link(embed)} ${this.#file()}
        <section>
          <h3>${t("share.embed")}</h3>
          ${chooser(this.#shell, controls, (controls) => this.#set({ controls }))}
          ${choice(t("share.theme"), themes, theme, (theme) => this.#set({ theme }))}
          ${this.#snippets(embed)}
        </section>
      </div>
      <div class="preview" role="group" aria-label=${t("share.preview")} @frame=${contain} @change=${this.#followPreview} @error=${contain}>
        ${this.#previewHead()}
        <boundary-lab controls=${options.controls ?? nothing} lang=${options.lang} theme=${theme ?? nothing}
          .scene=${guard([this.#scene], () => this.#scene)} ${ref(this.#measure)}></boundary-lab>
      </div>`;
  }

  #share(scene: Scene): void {
    this.#shared = scene;
    void sceneToFragment(scene)
      .catch(() => null)
      .then((fragment) => scene === this.#shared && this.#set({ fragment }));
  }

  readonly #followPreview = (event: Event) => {
    contain(event);
    this.#share(completeScene((event.target as Host).scene));
  };

  #previewHead(): TemplateResult {
    const { t } = this.#shell;
    const { scene } = this.#workspace;
    if (this.#shared === scene) return html`<span class="help" aria-hidden="true">${t("share.preview")}</span>`;
    const reset = ({ currentTarget }: Event) => {
      const preview = (currentTarget as Element).closest(".preview")?.querySelector("boundary-lab") as Host;
      preview.scene = scene;
      this.#share(scene);
    };
    return html`<span class="help">${t("share.changed")} <button class="link" @click=${reset}>${t("share.unchange")}</button></span>`;
  }

  readonly #measure = (preview?: Element) => (preview ? this.#resizes.observe(preview) : this.#resizes.disconnect());

  #set(changes: Partial<State>): void {
    Object.assign(this.#state, changes);
    this.#shell.update();
  }

  /** A typed address without a file's name is a folder. */
  #site(): URL {
    const { address } = this.#state;
    if (!/^https?:\/\//i.test(address)) return this.#shell.site;
    let site: URL;
    try {
      site = new URL(address);
    } catch {
      return this.#shell.site;
    }
    if (!/(\/|\.html?)$/.test(site.pathname)) site.pathname += "/";
    return site;
  }

  #address(): unknown {
    const { t, site } = this.#shell;
    if (!isLocal(site)) return nothing;
    const onInput = ({ target }: Event) => this.#set({ address: (target as HTMLInputElement).value.trim() });
    return html`<label class="note">
      <p>${t("share.local")}</p><input type="url" placeholder="https://example.org/shell/" @input=${onInput} />
    </label>`;
  }

  #copyable(label: string, text: string, isMain = false): TemplateResult {
    const { t } = this.#shell;
    const [copied, isDone] = this.#state.copied ?? [];
    const copy = async ({ currentTarget }: Event) => {
      ((currentTarget as Element).previousElementSibling as HTMLInputElement).select();
      try {
        await navigator.clipboard.writeText(text);
        this.#set({ copied: [text, true] });
      } catch {
        this.#set({ copied: [text, false] });
      }
    };
    return html`<div class="copyable">
      <input readonly aria-label=${label} .value=${text}
        @focus=${({ target }: Event) => (target as HTMLInputElement).select()} />
      <button class=${isMain ? "primary" : ""} aria-label=${t("share.copyWhat", { what: label })} @click=${copy}>${t("share.copy")}</button>
      <span class="help" role="status">${copied === text ? t(isDone ? "share.copied" : "share.copyByHand") : ""}</span>
    </div>`;
  }

  #link({ site, fragment }: Embed): TemplateResult {
    const { t } = this.#shell;
    const link = Object.assign(new URL(site), { hash: fragment }).href;
    return html`<section>
      <h3>${t("share.link")}</h3>
      ${
        fragment
          ? html`${this.#copyable(t("share.link"), link, true)}
            <p class="help">${link.length > SAFE_LENGTH ? t("share.long", { count: link.length }) : t("share.linkHelp")}</p>
            ${this.#workspace.work.isPrivate ? html`<div class="note"><p>${t("share.private")}</p></div>` : nothing}`
          : html`<div class="note"><p>${t("link.tooLarge")}</p></div>`
      }
      ${this.#address()}
    </section>`;
  }

  #file(): TemplateResult {
    const { t, say } = this.#shell;
    const { refusal } = this.#state;
    const save = () =>
      download(
        SCENE_FILE,
        new Blob([JSON.stringify(plain(this.#shared ?? this.#workspace.scene))], { type: "application/json" }),
      );
    const pick = ({ currentTarget }: Event) => ((currentTarget as Element).nextElementSibling as HTMLElement).click();
    return html`<section>
      <h3>${t("share.file")}</h3>
      <div class="row">
        <button @click=${save}>${t("share.save")}</button>
        <button @click=${pick}>${t("share.open")}</button>
        <input type="file" accept=".json,application/json" hidden @change=${({ target }: Event) => this.#open(target as HTMLInputElement)} />
      </div>
      ${refusal ? html`<div class="note refusal" role="alert"><p>${say(refusal)}</p></div>` : html`<p class="help">${t("share.fileHelp")}</p>`}
    </section>`;
  }

  async #open(input: HTMLInputElement): Promise<void> {
    const shell = this.#shell;
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    try {
      await openSceneFile(shell, file);
    } catch (refusal) {
      if (!isMessage(refusal)) throw refusal;
      this.#set({ refusal });
      shell.report(refusal);
    }
  }

  #snippets(embed: Embed): TemplateResult {
    const { t, say } = this.#shell;
    const { scene } = this.#workspace;
    const { height, controls } = this.#state;
    const title = `${t("page.title")}: ${say((this.#shared ?? scene).model.algorithm, "algorithm")}`;
    const maxWidth = this.#shell.features.isCompact((name) => controls?.includes(name) ?? true)
      ? `${COMPACT_WIDTH}px`
      : "100%";
    const snippet = (label: string, text: string, help: string) =>
      html`<div class="field"><div class="field-head"><span>${label}</span></div>${this.#copyable(label, text)}<p class="help">${help}</p></div>`;
    const scriptHelp = embed.fragment ? t("share.scriptHelp") : t("share.scriptFile", { file: SCENE_FILE });
    return html`${embed.fragment ? snippet(t("share.iframe"), iframeSnippet(embed, title, height, maxWidth), t("share.iframeHelp")) : nothing}
      ${snippet(t("share.script"), scriptSnippet(embed), scriptHelp)}`;
  }
}

export const create = (shell: Shell): Feature => new Sharing(shell);

export const words = ["share"];

export const styles = css`
  dialog.share { width: min(82em, 100vw - 16px); }
  .share .ways, .share section, .share .preview { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 7px; }
  .share .ways { gap: 12px; }
  .share section + section { padding-top: 10px; border-top: 1px solid var(--lab-line); }
  .share .preview { padding: 8px 10px 10px; border-radius: 10px; background: var(--lab-ground); }
  .share .preview > .help { min-height: 24px; line-height: 24px; }
  .share label.note { font-size: 0.92em; }
  .share label.note input { flex: 1 1 100%; }
  .copyable { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 6px; }
  .copyable input { color: var(--lab-muted); font-family: ui-monospace, monospace; font-size: 0.92em; text-overflow: ellipsis; }
  .copyable .help { grid-column: 1 / -1; color: var(--lab-accent); }
  @media (width >= 860px) {
    .share .dialog-body { grid-template: minmax(0, 1fr) / 27em minmax(0, 1fr); gap: 0; padding: 0; overflow: hidden; }
    .share .ways { padding: 12px 16px 16px; overflow-y: auto; scrollbar-width: thin; }
    .share .preview { padding: 8px 14px 14px; border-left: 1px solid var(--lab-line); border-radius: 0; overflow-y: auto; scrollbar-width: thin; }
  }
`;

/** The note on an open example: its credit, what to look at, and whether it is still as the book has it. */
import { css, html, type TemplateResult } from "lit";
import type { Language } from "../../engine/wording.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Feature, Shell } from "../feature.ts";
import { EXAMPLES } from "./list.ts";
import { changesFor, creditOf } from "./open.ts";
import { exampleScene, isSameProblem } from "./scene.ts";

export const words = ["examples"];

export const styles = css`
  .example-note { flex: none; margin-left: 4px; padding: 4px 10px; border-left: 3px solid var(--lab-accent); border-radius: 6px; background: var(--lab-ground); line-height: 1.35; }
  .example-note summary { padding: 2px 0; }
  .example-note b { margin-right: 4px; color: var(--lab-ink); font-weight: 650; }
  .example-note button.link { display: inline-flex; min-height: 24px; margin-right: 12px; font-size: 0.92em; }
  /* It keeps its room, so that the plot does not move under the drag that brings it. */
  .example-note .original { visibility: hidden; }
  .example-note p > span { margin-right: 8px; }
  /* On a phone the plot stays at the top, and the note heads the panel that it speaks of. */
  @container lab (width < 620px) {
    :host([page]) .lab.lab.of-example > .stage > .example-note { order: 4; margin: 8px 10px 0; font-size: 0.93em; }
    :host([page]) .lab.lab.of-example > .panel { order: 5; }
  }
`;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  /** The example as it opens, in each language. Undefined while that loads. */
  let originals: Record<Language, Scene> | undefined;
  let loadedFor: string | undefined;
  let isLoading = false;

  /** A scene from outside may name an example that there is not. */
  function present(): string | undefined {
    const { example } = workspace.scene;
    return example && Object.hasOwn(EXAMPLES, example) ? example : undefined;
  }

  /** A lesson has its own words, and a figure has no panel to point to. */
  const guides = () => !workspace.lesson && shell.shows("inside");

  async function load(name: string): Promise<void> {
    [loadedFor, originals, isLoading] = [name, undefined, true];
    const scenes = await Promise.all([exampleScene(name, "en"), exampleScene(name, "zh")]).catch(() => undefined);
    if (loadedFor !== name) return;
    [originals, isLoading] = [scenes && { en: scenes[0], zh: scenes[1] }, false];
    shell.update();
  }

  function state(): "original" | "foreign" | "changed" {
    if (!originals || isSameProblem(workspace.scene, originals[shell.wording.language])) return "original";
    return Object.values(originals).some((scene) => isSameProblem(workspace.scene, scene)) ? "foreign" : "changed";
  }

  function restore(): void {
    if (!originals) return;
    // The button is about to go, and would take the keyboard's focus with it.
    shell.plot.element.focus({ preventScroll: true });
    const { panel, layers } = workspace.scene;
    workspace.edit({ ...changesFor(shell, originals[shell.wording.language]), panel, layers });
  }

  function note(name: string): TemplateResult {
    const now = state();
    return html`<details class="example-note" open>
      <summary><b>${t(`example.${name}`)}</b> <span class="help">${creditOf(shell, name)}</span></summary>
      <p><span>${t(`example.${name}.look`)}</span>
        <button class="link" aria-haspopup="dialog" @click=${() => shell.set({ dialog: "examples" })}>${t("examples.all")}</button>
        <button class="link ${now}" @click=${restore}>${t(now === "foreign" ? "examples.foreign" : "examples.changed")}</button>
      </p>
    </details>`;
  }

  return {
    update() {
      const name = present();
      if (name && name !== loadedFor) void load(name);
    },
    classes: () => (present() && guides() && !shell.features.hasStage ? ["of-example"] : []),
    banner() {
      const name = present();
      if (!name) return undefined;
      if (guides()) return note(name);
      return html`<p class="example-note help">${t("examples.after", { credit: creditOf(shell, name) })}</p>`;
    },
    isCurrent: () => !isLoading,
  };
}

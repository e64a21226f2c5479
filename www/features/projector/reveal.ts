/** While the regions are hidden: the way to show them, and a word in place of each panel that would give them away. */
import { css, html, nothing } from "lit";
import { iconButton } from "../../views/controls.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";

export const words = ["teaching"];

export const styles = css`
  .reveal { display: flex; flex: none; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0.3em 0.7em; padding: 0.4em 0.8em; font-weight: 550; }
  .side .reveal button.square { margin-left: auto; border-color: var(--lab-accent); background: var(--lab-surface); color: var(--lab-accent); }
  .side .reveal button[aria-pressed="true"] { box-shadow: inset 0 0 0 2px var(--lab-accent); }
  .side .reveal { justify-content: space-between; background: var(--wash); }
`;

export const showRegions = (workspace: Workspace, regions: boolean): void =>
  workspace.look({ layers: { ...workspace.scene.layers, regions } });

/** Undefined where nothing can be drawn. */
export const penToggle = (shell: Shell): (() => void) | undefined =>
  shell.isEditable && shell.offers("draw")
    ? () => shell.set({ tool: shell.ui.tool === "draw" ? "add" : "draw" })
    : undefined;

export function create(shell: Shell): Feature {
  function reveal(): void {
    showRegions(shell.workspace, true);
    // The button is about to go, and would take the keyboard's focus with it.
    const root = shell.host.shadowRoot;
    (root.querySelector<HTMLElement>(".shortcuts") ?? root.querySelector<HTMLElement>(".plot"))?.focus({
      preventScroll: true,
    });
  }
  function guess(): unknown {
    const toggle = shell.ui.projector && penToggle(shell);
    if (!toggle) return nothing;
    return iconButton("draw", shell.t("drawing.guess"), toggle, { pressed: shell.ui.tool === "draw" });
  }
  const offer = () =>
    html`<p class="reveal"><span>${shell.t("reveal.ask")}</span>${guess()}<button class="primary" @click=${reveal}>${shell.t("reveal.show")}</button></p>`;
  // Beside the scores it covers no point, and the plot keeps its size when the offer goes.
  return {
    scores: offer,
    under: () => (shell.shows("scores") ? undefined : offer()),
    panel: () => (shell.features.isShut ? html`<p class="help">${shell.t("reveal.shut")}</p>` : undefined),
  };
}

/** While the regions are hidden: the way to show them, and a word in place of each panel that would give them away. */
import { css, html } from "lit";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";

export const words = ["teaching"];

export const styles = css`
  .reveal { display: flex; flex: none; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0.3em 0.7em; padding: 0.4em 0.8em; font-weight: 550; }
  .side .reveal { justify-content: space-between; background: var(--wash); }
`;

export const showRegions = (workspace: Workspace, regions: boolean): void =>
  workspace.look({ layers: { ...workspace.scene.layers, regions } });

export function create(shell: Shell): Feature {
  function reveal(): void {
    showRegions(shell.workspace, true);
    // The button is about to go, and would take the keyboard's focus with it.
    const root = shell.host.shadowRoot;
    (root.querySelector<HTMLElement>(".shortcuts") ?? root.querySelector<HTMLElement>(".plot"))?.focus({
      preventScroll: true,
    });
  }
  const offer = () =>
    html`<p class="reveal"><span>${shell.t("reveal.ask")}</span><button class="primary" @click=${reveal}>${shell.t("reveal.show")}</button></p>`;
  // Beside the scores it covers no point, and the plot keeps its size when the offer goes.
  return {
    scores: offer,
    under: () => (shell.shows("scores") ? undefined : offer()),
    panel: () => (shell.features.isShut ? html`<p class="help">${shell.t("reveal.shut")}</p>` : undefined),
  };
}

/** While the regions are hidden: the way to show them, and a word in place of each panel that would give them away. */
import { css, html } from "lit";
import { tint } from "../../styles/tint.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";

export const words = ["teaching"];

export const styles = css`
  .reveal { position: absolute; inset: 0.6em 0.6em auto; display: flex; justify-content: center; pointer-events: none; }
  .reveal p { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 2px 0.7em; padding: 0.25em 0.3em 0.25em 0.8em; border: 1px solid var(--lab-line); border-radius: 10px; background: ${tint("var(--lab-surface)", 0.88, "transparent")}; font-weight: 550; }
  .stage > .reveal { position: static; }
  .reveal button { pointer-events: auto; }
  @container room (width < 420px) {
    .reveal p { padding: 0; border: 0; }
    .reveal span { display: none; }
  }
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
    html`<div class="reveal"><p><span>${shell.t("reveal.ask")}</span><button class="primary" @click=${reveal}>${shell.t("reveal.show")}</button></p></div>`;
  return {
    plot: offer,
    // Whatever takes the plot's place has no square for the offer to lie on.
    banner: () => (shell.features.hasStage ? offer() : undefined),
    panel: () => (shell.features.isShut ? html`<p class="help">${shell.t("reveal.shut")}</p>` : undefined),
  };
}

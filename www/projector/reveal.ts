/** While the regions are hidden, the way to show them. */
import { css, html } from "lit";
import type { Feature } from "../lab/features.ts";
import type { Lab } from "../lab/lab.ts";
import { tint } from "../styles/tint.ts";

export const words = ["teaching"];

export const styles = css`
  .reveal { position: absolute; inset: 0.6em 0.6em auto; display: flex; justify-content: center; pointer-events: none; }
  .reveal p { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 2px 0.7em; padding: 0.25em 0.3em 0.25em 0.8em; border: 1px solid var(--lab-line); border-radius: 10px; background: ${tint("var(--lab-surface)", 0.88, "transparent")}; font-weight: 550; }
  .reveal button { pointer-events: auto; }
  @container room (width < 420px) {
    .reveal p { padding: 0; border: 0; }
    .reveal span { display: none; }
  }
`;

export const showRegions = (lab: Lab, regions: boolean): void => lab.look({ layers: { ...lab.scene.layers, regions } });

export function create(lab: Lab): Feature {
  function reveal(): void {
    showRegions(lab, true);
    // The button is about to go, and would take the keyboard's focus with it.
    (lab.host.shadowRoot.querySelector<HTMLElement>(".shortcuts") ?? lab.plot.element).focus({ preventScroll: true });
  }
  return {
    plot: () =>
      html`<div class="reveal"><p><span>${lab.t("reveal.ask")}</span><button class="primary" @click=${reveal}>${lab.t("reveal.show")}</button></p></div>`,
  };
}

/** The Losses page: what each loss makes of the points, and how solvers find the bottom of one. */
import { css, html } from "lit";
import { Probe } from "../../views/probe/probe.ts";
import type { Feature, Shell } from "../feature.ts";
import { MarginsView, marginStyles } from "./margins.ts";
import { SolversView } from "./solvers.ts";

export const words = ["explain", "evaluate", "losses"];

export const styles = [
  ...marginStyles,
  css`
    .loss-views { --chart-height: 17em; display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22em), 1fr)); gap: 18px 28px; align-items: start; }
    .loss-views section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
  `,
];

export function create(shell: Shell): Feature {
  const point = (row: number | undefined) => {
    Probe.of(shell, shell.plot).pointedRow = row;
  };
  const views = [new MarginsView(shell, 1, point), new SolversView(shell, 2)];
  const absent = (sentence: string) => html`<p class="help">${sentence}</p>`;
  return {
    update() {
      for (const view of views) view.update();
    },
    panel: () =>
      html`<div class="loss-views">${views.map((view) => html`<section>${view.render(absent)}</section>`)}</div>`,
    isCurrent: () => views.every(({ current }) => current),
    dispose() {
      for (const view of views) view.dispose();
    },
  };
}

/** The table of what each compared model costs. */
import { css, html, type TemplateResult } from "lit";
import type { Viewer } from "../../views/viewer.ts";
import type { Tile } from "./tile.ts";

export const costStyles = css`
  .costs { width: 100%; border-collapse: collapse; font-size: 0.92em; font-variant-numeric: tabular-nums; }
  /* The panel is narrow, so a model's name has a line to itself. */
  .costs tr { display: grid; grid-template-columns: 1fr 1fr 1.5fr; gap: 0 6px; padding: 2px; border-bottom: 1px solid var(--lab-line); }
  .costs :is(th, td) { padding: 0; text-align: right; font-weight: 400; white-space: nowrap; color: var(--lab-muted); }
  .costs tr > :first-child { grid-column: 1 / -1; text-align: left; white-space: normal; color: var(--lab-ink); }
  .costs thead tr > :first-child { font-weight: 650; }
  .costs .outdated td { opacity: 0.45; }
`;

/** Two digits, since a timing is no surer than that. */
function timeInWords({ t }: Viewer, milliseconds: number): string {
  const rounded = Number(milliseconds.toPrecision(2));
  if (rounded >= 1000) return t("cost.s", { time: rounded / 1000 });
  return rounded >= 1 ? t("cost.ms", { time: rounded }) : t("cost.us", { time: rounded * 1000 });
}

export function costTable(viewer: Viewer, tiles: readonly Tile[], title: (i: number) => string): TemplateResult {
  const { t } = viewer;
  const row = ({ cost, isCostCurrent }: Tile, i: number) => {
    const times = [cost?.fitMs, cost?.predictMs].map((time) => (time === undefined ? "–" : timeInWords(viewer, time)));
    const size = cost?.stored ? t(`cost.${cost.stored.unit}`, { count: cost.stored.count }) : "–";
    return html`<tr class=${isCostCurrent ? "" : "outdated"}><th scope="row">${title(i)}</th>${[...times, size].map((cell) => html`<td>${cell}</td>`)}</tr>`;
  };
  const heading = (name: string) => html`<th title=${t(`cost.${name}.help`)}>${t(`cost.${name}`)}</th>`;
  return html`<table class="costs" aria-label=${t("cost.title")}>
    <thead><tr><th>${t("cost.title")}</th>${["fit", "predict", "size"].map(heading)}</tr></thead>
    <tbody>${tiles.map(row)}</tbody>
  </table>`;
}

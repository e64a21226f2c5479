/** The table of what each compared model costs. */
import { css, html, type TemplateResult } from "lit";
import type { Viewer } from "../../views/viewer.ts";
import type { Tile } from "./tile.ts";

export const costStyles = css`
  .costs { font-size: 0.92em; }
  .costs td { white-space: nowrap; padding-left: 6px; }
  .costs tbody :is(th, td) { padding-block: 2px; }
  .costs .outdated td { opacity: 0.45; }
`;

/** Two digits, since a timing is no surer than that. */
export function timeInWords({ t }: Pick<Viewer, "t">, milliseconds: number): string {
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

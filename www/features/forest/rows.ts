/** What a forest found about the rows: their map, outliers, clusters and missing cells. */
import { html, nothing } from "lit";
import type { AnalysisResult } from "../../engine/analysis.ts";
import { aboutSoMany } from "../../engine/thin.ts";
import type { Cell } from "../../engine/types.ts";
import { selecting } from "../../views/charts/charting.ts";
import { chart, type Group, type Plot } from "../../views/charts/index.ts";
import type { Viewer } from "../../views/viewer.ts";

const MOST_POINTS = 1500;
const LISTED_OUTLIERS = 8;
const LISTED_CELLS = 50;

type Placed = Pick<AnalysisResult<"proximity">, "rows" | "map">;

/** `groupOf` gives an index into `names` for a place in `rows`. The places in `always` are never thinned out. */
function rowMap(
  viewer: Viewer,
  { rows, map }: Placed,
  names: string[],
  groupOf: (i: number) => number,
  always: number[] = [],
  tones: readonly number[] = [],
) {
  const { t } = viewer;
  const selected = rows.indexOf(viewer.workspace.selection ?? -1);
  const drawn = new Set([
    ...aboutSoMany([...rows.keys()], MOST_POINTS),
    ...always,
    ...(selected < 0 ? [] : [selected]),
  ]);
  const points = [...drawn].map((i) => ({ row: rows[i], x: map[i][0], y: map[i][1], group: groupOf(i) }));
  const groups = names.map((name, i): Group => {
    const members = points.filter(({ group }) => group === i);
    const labels = members.map(({ row }) => t("metrics.row", { row: row + 1 }));
    return { name, tone: tones[i] ?? i, labels, x: members.map(({ x }) => x), y: members.map(({ y }) => y) };
  });
  const thinned = drawn.size < rows.length ? t("metrics.sampled", { shown: drawn.size, count: rows.length }) : "";
  const plot: Plot = {
    kind: "plot",
    title: t("findings.map"),
    x: { label: t("findings.mapAxis", { axis: 1 }) },
    y: { label: t("findings.mapAxis", { axis: 2 }) },
    groups: groups.filter(({ x }) => x.length > 0),
    summary: `${t("findings.mapHelp")} ${thinned}`,
    hint: t("metrics.pointHint"),
    ...selecting(viewer, points),
  };
  return chart(plot, viewer.wording);
}

const rowButton = (viewer: Viewer, row: number) =>
  html`<button class="chip" aria-pressed=${row === viewer.workspace.selection} @click=${() => viewer.workspace.select(row)}>${viewer.t("metrics.row", { row: row + 1 })}</button>`;

const table = (caption: string, header: string[], rows: unknown[][]) =>
  html`<table class="figures">
    <caption>${caption}</caption>
    <thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;

export function proximity(viewer: Viewer, found: AnalysisResult<"proximity">) {
  const { t, say, workspace } = viewer;
  const { rows, outlierScores, isolation, unusual, nearest } = found;
  const { classes, y, target } = workspace.scene.data;
  const { targets } = workspace.projection.all;
  const oddest = unusual.slice(0, LISTED_OUTLIERS).map((row) => rows.indexOf(row));
  const names = classes.length > 0 ? classes.map(String) : [t("metrics.rows")];
  const header = (...figures: string[]) => [
    t("findings.row"),
    target || t(classes.length > 0 ? "metrics.label" : "metrics.true"),
    ...figures,
  ];
  const line = (row: number, figure: string) => [rowButton(viewer, row), say(y[row], "exact"), figure];
  const selected = rows.indexOf(workspace.selection ?? -1);
  const outliers = oddest.map((i) => [...line(rows[i], say(outlierScores[i])), say(isolation[i], "score")]);
  const closest = nearest[selected]?.map(({ row, proximity }) => line(row, say(proximity, "percent")));
  return html`<div class="charts">
    ${rowMap(viewer, found, names, (i) => (classes.length > 0 ? targets[rows[i]] : 0), oddest, viewer.palette.looks)}
    <div>
      ${table(t("findings.outliers"), header(t("findings.outlierScore"), t("findings.isolation")), outliers)}
      <p class="help">${t("findings.outliersHelp")}</p>
      ${closest?.length ? table(t("findings.closest", { row: rows[selected] + 1 }), header(t("findings.proximity")), closest) : nothing}
    </div>
  </div>`;
}

export function cluster(viewer: Viewer, found: AnalysisResult<"cluster">) {
  const { t, workspace } = viewer;
  const { scene } = workspace;
  const { clusters, sizes, rows } = found;
  const names = sizes.map((count, i) => t("findings.cluster", { cluster: i + 1, count }));
  const relabel = () => {
    const labels = { y: clusters.map((i) => i + 1), classes: sizes.map((_, i) => i + 1), target: t("findings.target") };
    workspace.edit({ data: { ...scene.data, ...labels }, source: null, step: null, threshold: 0.5 });
    viewer.announce(t("findings.relabelled"));
  };
  const canRelabel = rows.length === scene.data.x.length && !workspace.valueRange;
  return html`${rowMap(viewer, found, names, (i) => clusters[i])}
    ${canRelabel ? html`<div class="row"><button class="primary" @click=${relabel}>${t("findings.relabel")}</button></div>` : nothing}`;
}

export function fill(viewer: Viewer, { cells }: AnalysisResult<"fill">) {
  const { workspace } = viewer;
  if (cells.length === 0) return nothing;
  const { t, say } = viewer;
  const { data } = workspace.scene;
  // A weighted mean has many more digits than were ever measured.
  const tidy = (value: Cell) => (typeof value === "number" && Math.abs(value) < 1e5 ? +value.toPrecision(6) : value);
  const apply = () => {
    const x = data.x.map((row) => [...row]);
    for (const { row, column, value } of cells) x[row][column] = tidy(value);
    workspace.edit({ data: { ...workspace.scene.data, x } });
    viewer.announce(t("findings.filled", { count: cells.length }));
  };
  const listed = cells.slice(0, LISTED_CELLS);
  const lines = listed.map(({ row, column, value }) => [
    rowButton(viewer, row),
    data.features[column],
    say(tidy(value), "exact"),
  ]);
  return html`<div class="row"><button class="primary" @click=${apply}>${t("findings.fill", { count: cells.length })}</button></div>
    ${table(t("findings.proposed"), [t("findings.row"), t("findings.column"), t("findings.value")], lines)}
    ${listed.length < cells.length ? html`<p class="help">${t("chart.more", { shown: listed.length, count: cells.length })}</p>` : nothing}`;
}

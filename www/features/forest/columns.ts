/** What a forest found about the columns: which to keep, and which act together. */
import { html, nothing } from "lit";
import type { AnalysisResult } from "../../engine/analysis.ts";
import { reversed, sorted } from "../../engine/lists.ts";
import { withData } from "../../scene/edits.ts";
import { fitRanges } from "../../scene/view.ts";
import { type Bars, chart, largestBars, type Plot } from "../../views/charts/index.ts";
import { format } from "../../views/charts/layers.ts";
import type { Viewer } from "../../views/viewer.ts";

const MOST_PAIRS = 10;

/** A forest's error is the share misclassified, or the mean squared error. */
const axisOf = (viewer: Viewer, code: string) =>
  viewer.workspace.valueRange
    ? { label: viewer.t("findings.squared", { label: viewer.t(code) }) }
    : { label: viewer.t(code), percent: true };

/** Keeps the columns in their order, and plots the two most important. */
function keepColumns(viewer: Viewer, ranked: readonly number[]): void {
  const { workspace } = viewer;
  const { data } = workspace.scene;
  const kept = sorted(ranked, (a, b) => a - b);
  const narrowed = {
    ...data,
    x: data.x.map((row) => kept.map((j) => row[j])),
    features: kept.map((j) => data.features[j]),
  };
  workspace.edit(
    { ...withData(narrowed, null, [kept.indexOf(ranked[0]), kept.indexOf(ranked[1])]), trainOn: "all" },
    { ...workspace.work },
  );
  viewer.announce(viewer.t("findings.kept", { count: kept.length }));
}

/** `size` is how many columns the visitor has picked on the curve, if they have. */
export function selection(
  viewer: Viewer,
  found: AnalysisResult<"selection">,
  size: number | undefined,
  setSize: (size: number) => void,
) {
  const { t, wording } = viewer;
  const { scene } = viewer.workspace;
  const rounds = reversed(found.rounds);
  const best = found.rounds[found.best];
  const shown = rounds.find(({ columns }) => columns.length === size) ?? best;
  const y = axisOf(viewer, "findings.oobError");
  const error = shown.oobError === null ? "–" : format(y, shown.oobError);
  const count = shown.columns.length;
  const sizes = rounds.map(({ columns }) => columns.length);
  const curve: Plot = {
    kind: "plot",
    title: t("findings.bySize"),
    x: { label: t("findings.columnsKept"), integer: true, log: scene.data.features.length > 30 },
    y: { ...y, include: [0] },
    lines: [{ name: y.label, x: sizes, y: rounds.map(({ oobError }) => oobError), tone: "accent", stroke: "bold" }],
    marker: { x: count },
    rings: best.oobError === null ? [] : [{ x: best.columns.length, y: best.oobError }],
    summary: t(shown === best ? "findings.bestSet" : "findings.set", { count, error }),
    hint: shown === best ? t("findings.setHint") : undefined,
    picker: {
      label: t("findings.columnsKept"),
      stops: sizes.map((x) => ({ x })),
      current: rounds.indexOf(shown),
      reading: t("findings.set", { count, error }),
      pick: (stop) => setSize(sizes[stop]),
    },
  };
  const bars: Bars = {
    kind: "bars",
    title: t("findings.importance"),
    x: axisOf(viewer, "findings.rise"),
    labels: shown.columns.map((j) => scene.data.features[j]),
    values: shown.importances,
  };
  const keep = html`<button class="primary" @click=${() => keepColumns(viewer, shown.columns)}>${t("findings.keep", { count })}</button>`;
  return html`<div class="charts">
    <div>${chart(curve, wording)} ${count < scene.data.features.length ? keep : nothing}</div>
    ${chart(largestBars(bars, wording), wording)}
  </div>`;
}

export function interactions(viewer: Viewer, found: AnalysisResult<"interactions">) {
  const { t, workspace } = viewer;
  const { scene } = workspace;
  const pairs = found.pairs.slice(0, MOST_PAIRS);
  const labels = pairs.map(({ columns }) => columns.map((j) => scene.data.features[j]).join(" × "));
  const current = pairs.findIndex(({ columns }) => columns.every((j) => scene.view.axes.includes(j)));
  const plotPair = (axes: [number, number]) =>
    workspace.drag({ view: { ...workspace.scene.view, ...fitRanges(scene.data, axes), axes }, probe: null });
  const bars: Bars = {
    kind: "bars",
    title: t("findings.pairs"),
    x: { label: t("findings.interaction"), percent: true },
    labels,
    values: pairs.map(({ strength }) => strength),
    tones: pairs.map((_, i) => (i === current ? "ink" : "accent")),
    summary: t("findings.pairsHelp"),
    hint: t("findings.pairsHint"),
    picker: {
      label: t("findings.plotPair"),
      stops: pairs.map((_, y) => ({ y })),
      current,
      reading: labels[current] ?? "–",
      pick: (stop) => plotPair(pairs[stop].columns),
      release: () => workspace.release(),
    },
  };
  return chart(bars, viewer.wording);
}

/** The scores in depth: each class's, the curves with their decision threshold, and what the columns are worth. */
import { css, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Metrics } from "../../engine/types.ts";
import { chartingStyles, errorAxis, refusalNote } from "../../views/charts/charting.ts";
import { type Bars, type Chart, chart, largestBars } from "../../views/charts/index.ts";
import { choice, type Option } from "../../views/controls.ts";
import { classSwatch } from "../../views/marks.ts";
import type { Viewer } from "../../views/viewer.ts";
import { Latest } from "../../worker/latest.ts";
import { run } from "../../worker/pool.ts";
import type { Feature, Shell } from "../feature.ts";
import { laneOfSlowFit } from "../figures/lane.ts";
import { confusionMatrix } from "../scores/index.ts";
import { type ClassCurve, curveChart, thinned } from "./curves.ts";
import { predictionsChart } from "./predictions.ts";
import { thresholdSlider } from "./threshold.ts";

export const words = ["explain", "evaluate"];
export const styles = [chartingStyles, css`.panel.metrics .chart { --chart-height: 13.8em; }`];

const SHUFFLED_ROWS = 400;

function perClass(viewer: Viewer, metrics: Metrics | undefined) {
  const { t, say, palette } = viewer;
  const { scene } = viewer.workspace;
  const row = (label: string | number, i: number) => {
    const [members, claimed] = [metrics?.confusion[i], metrics?.confusion.map((counts) => counts[i] ?? 0)];
    const total = (counts: number[] = []) => counts.reduce((sum, count) => sum + count, 0);
    const either = total(members) + total(claimed);
    const f1 = either > 0 ? (2 * (members?.[i] ?? 0)) / either : null;
    return html`<tr>
      <th scope="row">${classSwatch(palette, i)} ${label}</th>
      ${[metrics?.precision[i], metrics?.recall[i], f1].map((share) => html`<td>${say(share ?? null, "percent")}</td>`)}
      <td>${say(members ? total(members) : null)}</td>
    </tr>`;
  };
  const head = (name: string) => html`<th scope="col" title=${t(`metrics.${name}.help`)}>${t(`metrics.${name}`)}</th>`;
  return html`<table class="figures">
    <thead><tr><th scope="col">${t("metrics.label")}</th>${["precision", "recall", "f1", "rows"].map(head)}</tr></thead>
    <tbody>${scene.data.classes.map(row)}</tbody>
  </table>`;
}

function importanceChart(viewer: Viewer, importances: readonly number[]): Bars {
  const { columns } = viewer.workspace.projection.data;
  const known = importances.length === columns.length ? [...columns.keys()] : [];
  const ranked = known.sort((a, b) => importances[b] - importances[a]);
  const bars: Bars = {
    kind: "bars",
    title: viewer.t("metrics.importance"),
    x: {
      ...errorAxis(viewer),
      label: viewer.t(viewer.workspace.valueRange ? "metrics.rmseRise" : "metrics.errorRise"),
    },
    labels: ranked.map((j) => columns[j].name),
    values: ranked.map((j) => importances[j]),
    summary: viewer.t("metrics.importance.help"),
  };
  return largestBars(bars, viewer.wording);
}

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  let curves: ClassCurve[] = [];
  let importances: number[] = [];
  /** Whether `curves` are the latest run's, which goes on to the importances. */
  let hasNewCurves = false;
  const job = new Latest("assess", {
    run: (request, onUpdate, { signal }) =>
      run("assess", request, onUpdate, { lane: laneOfSlowFit(workspace), signal }),
    onChange() {
      hasNewCurves = false;
      shell.update();
    },
    onUpdate(update) {
      if ("curves" in update) curves = update.curves.map(thinned);
      else importances = update.importances;
      hasNewCurves = true;
      shell.update();
    },
  });
  const has = (heldOut: 0 | 1) => workspace.projection.data.test.includes(heldOut);
  const onTest = () => !shell.ui.scoresTraining && has(1);

  function rowsChoice() {
    const options: Option<boolean>[] = [
      [true, t("metrics.test")],
      [false, t("metrics.train")],
    ];
    const choose = (test: boolean) => shell.set({ scoresTraining: !test });
    return has(1)
      ? choice(t("metrics.on"), options, onTest(), choose)
      : html`<p class="help">${t("metrics.noTest")}</p>`;
  }

  function classCharts(metrics: Metrics | undefined) {
    const { length } = workspace.scene.data.classes;
    const waiting = !job.current && !hasNewCurves;
    const draw = (kind: Parameters<typeof curveChart>[1]) =>
      chart({ ...curveChart(shell, kind, curves, metrics), busy: waiting, stale: waiting }, shell.wording);
    return html`<section>${rowsChoice()} ${perClass(shell, metrics)}
        <div class="phone-matrix scroll" tabindex="0">${metrics && confusionMatrix(shell, metrics, t("scores.matrix"))}</div></section>
      <section>
        ${length === 2 ? thresholdSlider(shell) : html`<p class="help">${t("metrics.againstRest")}</p>`}
        <div class="charts">${curves.length === length ? [draw("roc"), draw("precisionRecall")] : nothing}</div>
      </section>`;
  }

  function valueCharts() {
    const { outcome, stale } = workspace.fit;
    const draw = () => {
      const predictions: Chart = predictionsChart(shell, outcome?.predicted ?? new Float64Array(), onTest());
      return chart({ ...predictions, stale }, shell.wording);
    };
    return html`<section>
      ${rowsChoice()} ${guard([outcome, stale, onTest(), workspace.projection, workspace.selection, shell.wording], draw)}
    </section>`;
  }

  return {
    update() {
      const { model: spec, step } = workspace.scene;
      if (has(0)) job.want({ data: workspace.projection.data, spec, step, heldOut: onTest(), shuffled: SHUFFLED_ROWS });
      else job.stop();
    },
    panel() {
      if (!has(0)) return html`<p class="help">${t("metrics.noRows")}</p>`;
      if (job.error) return refusalNote(shell, job.error);
      const metrics = workspace.fit.outcome?.[onTest() ? "test" : "train"];
      const waiting = { busy: !job.current, stale: !job.current };
      return html`${workspace.valueRange ? valueCharts() : classCharts(metrics)}
        <section>${chart({ ...importanceChart(shell, importances), ...waiting }, shell.wording)}</section>`;
    },
    dispose: () => job.stop(),
  };
}

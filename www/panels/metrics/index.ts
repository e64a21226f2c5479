/** The scores in depth: each class's, the curves with their decision threshold, and what the columns are worth. */
import { css, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { type Bars, type Chart, chart, largestBars } from "../../charts/index.ts";
import type { Metrics } from "../../engine/types.ts";
import type { Feature } from "../../lab/features.ts";
import type { Lab } from "../../lab/lab.ts";
import { swatch } from "../../plot/marks.ts";
import { Latest } from "../../worker/latest.ts";
import { chartingStyles, errorAxis, refusalNote } from "../charting.ts";
import { choice, type Option, slider, stopsIn } from "../controls.ts";
import { type ClassCurve, curveChart, thinned } from "./curves.ts";
import { predictionsChart } from "./predictions.ts";

export const words = ["explain", "evaluate"];
export const styles = [chartingStyles, css`.panel.metrics .chart { --chart-height: 13.8em; }`];

const SHUFFLED_ROWS = 400;
const THRESHOLDS = stopsIn([0.01, 0.99]);
/** The labs whose visitor chose the training points. The choice outlasts a visit to another panel. */
const onTraining = new WeakSet<Lab>();

function perClass(lab: Lab, metrics: Metrics | undefined) {
  const { t, say, scene, palette } = lab;
  const row = (label: string | number, i: number) => {
    const [members, claimed] = [metrics?.confusion[i], metrics?.confusion.map((counts) => counts[i] ?? 0)];
    const total = (counts: number[] = []) => counts.reduce((sum, count) => sum + count, 0);
    const either = total(members) + total(claimed);
    const f1 = either > 0 ? (2 * (members?.[i] ?? 0)) / either : null;
    return html`<tr>
      <th scope="row">${swatch(i, palette.classColour(i))} ${label}</th>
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

function thresholdSlider(lab: Lab) {
  const { threshold } = lab.scene;
  const reset = html`<button class="link" @click=${() => lab.edit({ threshold: 0.5 })}>${lab.t("metrics.reset")}</button>`;
  return slider({
    label: lab.t("metrics.threshold"),
    stops: THRESHOLDS,
    value: threshold,
    text: lab.say(threshold, "exact"),
    help: lab.t("metrics.threshold.help", { class: 1 }),
    beside: threshold === 0.5 ? nothing : reset,
    onInput: (stop) => lab.drag({ threshold: stop }),
    onRelease: () => lab.release(),
  });
}

function importanceChart(lab: Lab, importances: readonly number[]): Bars {
  const { columns } = lab.projection.data;
  const known = importances.length === columns.length ? [...columns.keys()] : [];
  const ranked = known.sort((a, b) => importances[b] - importances[a]);
  const bars: Bars = {
    kind: "bars",
    title: lab.t("metrics.importance"),
    x: { ...errorAxis(lab), label: lab.t(lab.valueRange ? "metrics.rmseRise" : "metrics.errorRise") },
    labels: ranked.map((j) => columns[j].name),
    values: ranked.map((j) => importances[j]),
    summary: lab.t("metrics.importance.help"),
  };
  return largestBars(bars, lab.wording);
}

export function create(lab: Lab): Feature {
  const { t } = lab;
  let curves: ClassCurve[] = [];
  let importances: number[] = [];
  /** Whether `curves` are the latest run's, which goes on to the importances. */
  let hasNewCurves = false;
  const job = new Latest("assess", {
    onChange() {
      hasNewCurves = false;
      lab.update();
    },
    onUpdate(update) {
      if ("curves" in update) curves = update.curves.map(thinned);
      else importances = update.importances;
      hasNewCurves = true;
      lab.update();
    },
  });
  const has = (heldOut: 0 | 1) => lab.projection.data.test.includes(heldOut);
  const onTest = () => !onTraining.has(lab) && has(1);

  function rowsChoice() {
    const options: Option<boolean>[] = [
      [true, t("metrics.test")],
      [false, t("metrics.train")],
    ];
    const choose = (test: boolean) => {
      onTraining[test ? "delete" : "add"](lab);
      lab.update();
    };
    return has(1)
      ? choice(t("metrics.on"), options, onTest(), choose)
      : html`<p class="help">${t("metrics.noTest")}</p>`;
  }

  function classCharts(metrics: Metrics | undefined) {
    const { length } = lab.scene.data.classes;
    const waiting = !job.current && !hasNewCurves;
    const draw = (kind: Parameters<typeof curveChart>[1]) =>
      chart({ ...curveChart(lab, kind, curves, metrics), busy: waiting, stale: waiting }, lab.wording);
    return html`<section>${rowsChoice()} ${perClass(lab, metrics)}</section>
      <section>
        ${length === 2 ? thresholdSlider(lab) : html`<p class="help">${t("metrics.againstRest")}</p>`}
        <div class="charts">${curves.length === length ? [draw("roc"), draw("precisionRecall")] : nothing}</div>
      </section>`;
  }

  function valueCharts() {
    const { outcome, stale } = lab.plot.painter;
    const draw = () => {
      const predictions: Chart = predictionsChart(lab, outcome?.predicted ?? new Float64Array(), onTest());
      return chart({ ...predictions, stale }, lab.wording);
    };
    return html`<section>
      ${rowsChoice()} ${guard([outcome, stale, onTest(), lab.projection, lab.selection, lab.wording], draw)}
    </section>`;
  }

  return {
    update() {
      const { model: spec, step } = lab.scene;
      if (has(0)) job.want({ data: lab.projection.data, spec, step, heldOut: onTest(), shuffled: SHUFFLED_ROWS });
      else job.stop();
    },
    panel() {
      if (!has(0)) return html`<p class="help">${t("metrics.noRows")}</p>`;
      if (job.error) return refusalNote(lab, job.error);
      const metrics = lab.plot.painter.outcome?.[onTest() ? "test" : "train"];
      const waiting = { busy: !job.current, stale: !job.current };
      return html`${lab.valueRange ? valueCharts() : classCharts(metrics)}
        <section>${chart({ ...importanceChart(lab, importances), ...waiting }, lab.wording)}</section>`;
    },
    dispose: () => job.stop(),
  };
}

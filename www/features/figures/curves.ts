/** The ROC or precision-recall chart of the Scores panel, alone. */
import { html, nothing } from "lit";
import { refusalNote } from "../../views/charts/charting.ts";
import { chart } from "../../views/charts/index.ts";
import { Latest } from "../../worker/latest.ts";
import type { Feature, Shell } from "../feature.ts";
import { type ClassCurve, curveChart, thinned } from "../metrics/curves.ts";
import { absent } from "./absent.ts";
import { laneOfFit } from "./lane.ts";
import { figureOf } from "./name.ts";

export const words = ["explain", "evaluate"];

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const kind = figureOf(shell.host).name === "roc" ? "roc" : "precisionRecall";
  let curves: ClassCurve[] = [];
  const job = new Latest("assess", {
    lane: laneOfFit(shell.workspace, "figure"),
    onChange: shell.update,
    onUpdate(update) {
      if ("curves" in update) curves = update.curves.map(thinned);
    },
  });
  const has = (heldOut: 0 | 1) => workspace.projection.data.test.includes(heldOut);

  return {
    update() {
      const { data, spec, step } = workspace.request;
      if (has(0) && !workspace.valueRange) job.want({ data, spec, step, heldOut: has(1) });
      else job.stop();
    },
    stage() {
      if (workspace.valueRange) return absent(t("figure.needsClasses"));
      if (!has(0)) return absent(t("metrics.noRows"));
      if (job.error) return workspace.fit.error ? absent(t("explain.noModel")) : refusalNote(shell, job.error);
      if (curves.length !== workspace.scene.data.classes.length) return absent(t("explain.waiting"));
      const metrics = workspace.fit.outcome?.[has(1) ? "test" : "train"];
      const waiting = { busy: !job.current, stale: !job.current };
      return html`${chart({ ...curveChart(shell, kind, curves, metrics), ...waiting }, shell.wording)}
        ${has(1) ? nothing : html`<p class="help">${t("metrics.noTest")}</p>`}`;
    },
    isCurrent: () => job.current,
    dispose: () => job.stop(),
  };
}

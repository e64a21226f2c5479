/** A regression's predictions against the true values. */

import { aboutSoMany } from "../../engine/thin.ts";
import { extent } from "../../scene/view.ts";
import { selecting } from "../../views/charts/charting.ts";
import type { Group, Plot } from "../../views/charts/index.ts";
import { finite } from "../../views/charts/layers.ts";
import type { Viewer } from "../../views/viewer.ts";

const MOST_POINTS = 1000;

export function predictionsChart(viewer: Viewer, predicted: Float64Array, heldOut: boolean): Plot {
  const { t } = viewer;
  const { targets, test } = viewer.workspace.projection.data;
  // Until the next picture, predictions from before a row was added or removed fit no rows.
  const rows = predicted.length === targets.length ? [...targets.keys()].filter((row) => test[row] === +heldOut) : [];
  const points = aboutSoMany(rows, MOST_POINTS).map((row) => ({ row, x: targets[row], y: predicted[row] }));
  const group: Group = {
    name: t(heldOut ? "metrics.test" : "metrics.train"),
    x: points.map(({ x }) => x),
    y: points.map(({ y }) => y),
    labels: points.map(({ row }) => t("metrics.row", { row: row + 1 })),
    tone: "accent",
  };
  const ends = extent(finite([...group.x, ...group.y])) ?? [];
  const sampled = points.length < rows.length ? t("metrics.sampled", { shown: points.length, count: rows.length }) : "";
  return {
    kind: "plot",
    title: t("metrics.predictions"),
    square: true,
    x: { label: t("metrics.true") },
    y: { label: t("metrics.predicted") },
    groups: [group],
    lines: [{ name: t("metrics.perfect"), x: ends, y: ends, tone: "ink", stroke: "guide" }],
    summary: `${t("metrics.predictionsHelp")} ${sampled}`,
    hint: t("metrics.pointHint"),
    busy: rows.length === 0,
    ...selecting(viewer, points),
  };
}

/** The ROC and precision-recall charts. With two classes, dragging on either sets the decision threshold. */

import type { Curves } from "../../engine/evaluate.ts";
import { reversed } from "../../engine/lists.ts";
import type { Metrics } from "../../engine/types.ts";
import type { Line, Picker, Plot } from "../../views/charts/index.ts";
import type { Viewer } from "../../views/viewer.ts";

const MOST_POINTS = 500;

export interface CurvePoint {
  falsePositiveRate: number;
  recall: number;
  precision: number;
  /** A decision threshold that gives this point, if there is one. */
  cut: number | undefined;
}

export interface ClassCurve extends Pick<Curves, "auc" | "averagePrecision"> {
  points: CurvePoint[];
}

/** The roundest threshold that a row leaning `claimed` is above, and one leaning `left` is not. */
function cutBetween(claimed: number, left: number): number | undefined {
  const middle = (Math.min(claimed, 1) + left) / 2;
  const rounded = Array.from({ length: 15 }, (_, digits) => Number(middle.toFixed(digits + 1)));
  return [0.5, ...rounded].find((cut) => cut > 0 && cut < 1 && cut >= left && cut < claimed);
}

/** Keeps no more points than a chart can show. The areas are still those of the whole curve. */
export function thinned({ thresholds, falsePositiveRate, recall, precision, ...areas }: Curves): ClassCurve {
  const stride = Math.ceil(thresholds.length / MOST_POINTS);
  const kept = [...thresholds.keys()].filter((i) => i % stride === 0 || i === thresholds.length - 1);
  const points = kept.map((i) => ({
    falsePositiveRate: falsePositiveRate[i],
    recall: recall[i],
    // With no row claimed there is no precision, so the curve starts level.
    precision: precision[Math.max(i, 1)] ?? 0,
    cut: cutBetween(thresholds[i], thresholds[i + 1] ?? 0),
  }));
  return { ...areas, points };
}

/** Where the model stands at the scene's threshold. */
function standing({ confusion, precision, recall }: Metrics) {
  const [rejected, alarms] = confusion[0];
  return { falsePositiveRate: alarms / (rejected + alarms), recall: recall[1], precision: precision[1] };
}

const KINDS = {
  roc: { x: "falsePositiveRate", y: "recall", area: "auc" },
  precisionRecall: { x: "recall", y: "precision", area: "averagePrecision" },
} as const;

export function curveChart(
  viewer: Viewer,
  kind: keyof typeof KINDS,
  curves: readonly ClassCurve[],
  now?: Metrics,
): Plot {
  const { t, workspace } = viewer;
  const { scene } = workspace;
  const { x, y, area } = KINDS[kind];
  const isBinary = curves.length === 2;
  const lines = curves.flatMap(({ points, [area]: size }, index): Line[] => {
    if (size === null || (isBinary && index === 0)) return [];
    // Each precision holds back to the recall before it, as it does in the average.
    const stepped = kind === "precisionRecall";
    const drawn = stepped ? reversed(points) : points;
    const name = viewer.say(index, "class");
    const reading = t(`metrics.${area}`, { area: viewer.say(size, "score") });
    const [xs, ys] = [x, y].map((field) => drawn.map((point) => point[field]));
    return [
      {
        name,
        reading,
        x: xs,
        y: ys,
        tone: viewer.palette.lookOf(index),
        stepped,
        stroke: isBinary ? "bold" : undefined,
      },
    ];
  });
  const axis = (field: string) => ({ label: t(`metrics.${kind}.${field}`), percent: true, include: [0, 1] });
  const plot: Plot = { kind: "plot", title: t(`metrics.${kind}`), x: axis(x), y: axis(y), lines };
  if (lines.length === 0) return { ...plot, summary: t("metrics.oneKind") };

  const share = curves[1].points.at(-1)?.precision ?? 0;
  if (kind === "roc" || isBinary) {
    const chance = kind === "roc" ? [0, 1] : [share, share];
    lines.push({ name: t("metrics.chance"), x: [0, 1], y: chance, tone: "muted", stroke: "guide" });
  }
  if (!isBinary) return plot;

  const reachable = curves[1].points.flatMap(({ cut, ...point }) => (cut === undefined ? [] : { ...point, cut }));
  const here = now?.confusion.length === 2 ? standing(now) : undefined;
  const exact = reachable.findIndex(({ cut }) => cut === scene.threshold);
  const picker: Picker = {
    label: t("metrics.choose", { chart: plot.title }),
    stops: reachable.map((point) => ({ x: point[x], y: point[y] })),
    current: exact >= 0 ? exact : reachable.findLastIndex(({ cut }) => cut > scene.threshold),
    reading: t("metrics.standing", { threshold: scene.threshold, ...here }),
    pick: (stop) => workspace.drag({ threshold: reachable[stop].cut }),
    release: () => workspace.release(),
  };
  const [across, up] = [here?.[x], here?.[y]];
  return { ...plot, picker, marker: across == null || up == null ? undefined : { x: across, y: up } };
}

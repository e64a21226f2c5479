/** A model's curve as plain geometry, in CSS pixels, which a canvas and an SVG both draw. */
import type { Curve, Trace } from "../../engine/shown.ts";
import type { Range } from "../../engine/types.ts";
import { cornersOf, drawnOf, heightsOf, scoreRange } from "../../scene/heights.ts";
import { classHeight } from "../../scene/projection.ts";
import type { Position } from "../../scene/scene.ts";
import { extent, span } from "../../scene/view.ts";
import type { Palette } from "../palette.ts";
import type { Scale } from "../scale.ts";

export interface Look {
  colour: string;
  opacity: number;
  /** Without a width, the lines are filled. */
  width?: number;
  dash?: readonly number[];
}

export interface Outline extends Look {
  role: "region" | "guide" | "threshold" | "residuals" | "fit" | Trace["kind"];
  lines: Position[][];
}

/** What to draw. */
export interface Drawing {
  curve: Curve;
  /** The stretch of x that the curve is of. */
  xRange: Range;
  threshold: number;
  /** Whether the curve is of a part whose values are not on the target's scale. */
  ownScale: boolean;
  /** From each training point to its prediction. */
  residuals: [from: Position, to: Position][];
}

/** More residuals than this are drawn fainter. */
const FEW_RESIDUALS = 80;

export const looksIn = ({ ink, accent, truth }: Palette) =>
  ({
    guide: { colour: ink, opacity: 0.16, width: 1 },
    threshold: { colour: ink, opacity: 0.75, width: 1.3, dash: [6, 5] },
    residuals: { colour: ink, opacity: 0.36, width: 1 },
    fit: { colour: accent, opacity: 1, width: 2.8 },
    band: { colour: accent, opacity: 0.14 },
    correction: { colour: truth, opacity: 0.3 },
    functions: { colour: accent, opacity: 0.4, width: 1 },
  }) satisfies Record<string, Look>;

/** The height at which the second of two classes takes over, if that is known. */
export function thresholdHeight({ curve, threshold }: Drawing): number | undefined {
  const { scores, labels, areShares } = curve;
  if (scores.length !== 2) return undefined;
  if (areShares || threshold === 0.5) return threshold;
  // A threshold is not in the units of a decision value, so it is read off the gentlest crossing.
  const crossings = labels.flatMap((label, i) =>
    i > 0 && label !== labels[i - 1] ? [scores[1].slice(i - 1, i + 1)] : [],
  );
  const [gentlest] = crossings.sort(([a, b], [c, d]) => Math.abs(a - b) - Math.abs(c - d));
  return gentlest && heightsOf([(gentlest[0] + gentlest[1]) / 2], scoreRange(curve))[0];
}

/** The scores that stand at heights 0 and 1. A part on its own scale is stretched over the window. */
export function rangeOf({ curve, ownScale }: Drawing, yRange: Range): Range {
  if (!ownScale || curve.labels.length > 0) return scoreRange(curve);
  const [low, high] = extent(curve.scores[0]) ?? [0, 1];
  const perHeight = (high - low || 1) / (0.7 * span(yRange));
  const atZero = (low + high) / 2 - (perHeight * (yRange[0] + yRange[1])) / 2;
  return [atZero, atZero + perHeight];
}

/** From the back to the front. Widths are multiplied by `unit`. */
export function outlinesOf(drawing: Drawing, scale: Scale, palette: Palette, unit: number): Outline[] {
  const { curve, xRange, residuals } = drawing;
  const { scores, labels, traces } = curve;
  const [looks, range, { size }] = [looksIn(palette), rangeOf(drawing, scale.yRange), scale];
  const across = (share: number) => scale.x(xRange[0] + share * span(xRange));
  // Far out of the window, a height may be more than a canvas can draw.
  const down = (height: number) => Math.max(-9 * size, Math.min(10 * size, scale.y(height)));
  const lineOf = (values: readonly number[]) =>
    cornersOf(heightsOf(values, range)).map(([share, height]): Position => [across(share), down(height)]);
  const between = (one: readonly number[], other: readonly number[]) => [[...lineOf(one), ...lineOf(other).reverse()]];
  const level = (height: number) => [0, size].map((left): Position => [left, down(height)]);

  const outlines: Outline[] = [];
  const add = (role: Outline["role"], lines: Position[][], { width, dash, ...look }: Look) => {
    if (lines.length > 0)
      outlines.push({ role, lines, ...look, width: width && width * unit, dash: dash?.map((length) => length * unit) });
  };

  if (labels.length > 0) {
    const edge = (place: number) => across(Math.max(0, Math.min(1, (place - 0.5) / (labels.length - 1))));
    const starts = [...labels.keys()].filter((i) => labels[i] !== labels[i - 1]);
    const stripe = (start: number, i: number): Position[] => {
      const [left, right] = [edge(start), edge(starts[i + 1] ?? labels.length)];
      return [
        [left, 0],
        [right, 0],
        [right, size],
        [left, size],
      ];
    };
    for (const label of new Set(labels)) {
      const stripes = starts.flatMap((start, i) => (labels[start] === label ? [stripe(start, i)] : []));
      add("region", stripes, { colour: palette.classColour(label), opacity: palette.isDark ? 0.13 : 0.1 });
    }
    add(
      "guide",
      scores.map((_, index) => level(classHeight(index, scores.length))),
      looks.guide,
    );
  }

  for (const trace of traces) {
    if (trace.kind === "band") add("band", between(trace.low, trace.high), looks.band);
    else if (trace.kind === "functions") add("functions", trace.functions.map(lineOf), looks.functions);
    else add("correction", between(trace.before, scores[scores.length - 1]), looks.correction);
  }

  const threshold = thresholdHeight(drawing);
  if (threshold !== undefined) add("threshold", [level(threshold)], looks.threshold);
  const opacity = looks.residuals.opacity * Math.min(1, Math.sqrt(FEW_RESIDUALS / residuals.length));
  add(
    "residuals",
    residuals.map((ends) => ends.map(([x, y]): Position => [scale.x(x), down(y)])),
    { ...looks.residuals, opacity },
  );
  for (const values of drawnOf(scores)) {
    const colour = labels.length > 0 ? palette.classColour(scores.indexOf(values)) : looks.fit.colour;
    add("fit", [lineOf(values)], { ...looks.fit, colour });
  }
  return outlines;
}

/** The window on the data: fitting it, moving it, and rounding what is placed in it. */

import type { SceneData } from "../data/rows.ts";
import { LIMITS } from "../engine/encode.ts";
import type { Range } from "../engine/types.ts";
import { encoded } from "./projection.ts";
import type { Position, SceneView } from "./scene.ts";

const BLANK: Range = [-3, 3];
const MARGIN = 0.07;
/** Axes whose spans are within this ratio get the same scale, so that circles look round. */
const ALIKE = 3;
/** A curve needs more room above and below its points, for a band and for its own swings. */
const CURVE_MARGIN = 0.2;

export const span = ([low, high]: Range): number => high - low;

/** Wide enough that neighbouring pixels differ, and within what the engine takes. */
export function isUsableRange(range: Range): boolean {
  const size = Math.max(Math.abs(range[0]), Math.abs(range[1]));
  return span(range) > Math.max(size * 1e-12, 1e-200) && size <= 2 * LIMITS.magnitude;
}

/** The largest of 1, 2 or 5 times a power of ten that is no more than `most`. */
export function roundStep(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

/** The smallest and largest of every `stride`-th value, NaN aside; undefined if there is none. */
export function extent(values: ArrayLike<number>, first = 0, stride = 1): Range | undefined {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (let i = first; i < values.length; i += stride) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return low <= high ? [low, high] : undefined;
}

/** The ends of the colour scale. Values within 0 to 1 keep that scale, unless they are small and were not painted. */
export function valueRangeOf(values: Float64Array, isFromTable: boolean): Range {
  const [low, high] = extent(values) ?? [0, 1];
  const arePainted = () => !isFromTable && values.every((value) => Math.round(value * 100) / 100 === value);
  if (low >= 0 && high <= 1 && (high > 0.1 || high === low || arePainted())) return [0, 1];
  return high > low ? [low, high] : [low - Math.abs(low), high + Math.abs(high)];
}

/** Rounds to a power of ten that is a fraction of a pixel, so that links are short and lose nothing. */
export function roundWithin(value: number, range: Range): number {
  const exponent = Math.floor(Math.log10(span(range) / 1500));
  return Number(`${BigInt(Math.round(value / 10 ** exponent))}e${exponent}`);
}

function around(middle: number, width: number): Range {
  const range: Range = [middle - width / 2, middle + width / 2];
  return [roundWithin(range[0], range), roundWithin(range[1], range)];
}

/** What a curve's vertical axis must hold. Classes lie from 0 to 1, as their probabilities do. */
function heightsIn(data: SceneData): Range {
  return (data.classes.length === 0 && extent(encoded(data).targets)) || [0, 1];
}

function curveRange(data: SceneData): Range {
  const range = heightsIn(data);
  const width = isUsableRange(range) ? span(range) : Math.max(1, Math.abs(range[0]));
  return around((range[0] + range[1]) / 2, width * (1 + 2 * (data.classes.length > 0 ? 2 * MARGIN : CURVE_MARGIN)));
}

export function fitRanges(data: SceneData, axes: SceneView["axes"]): Pick<SceneView, "xRange" | "yRange"> {
  const { columns, cells } = encoded(data);
  const extents = axes.map((axis) => extent(cells, axis, columns.length));
  const widths = extents.map((range) => (range && isUsableRange(range) ? span(range) * (1 + 2 * MARGIN) : 0));
  const widest = Math.max(...widths);
  // A table's columns each have units of their own.
  const sharesUnits = !data.target && columns.length === 2 && axes.every((axis) => !columns[axis].categories);
  const [xRange, yRange = curveRange(data)] = extents.map((range, i): Range => {
    const { categories } = columns[axes[i]];
    if (categories) return [-0.5, categories.length - 0.5];
    if (!range) return BLANK;
    const width = (sharesUnits && widths[i] * ALIKE > widest ? widest : widths[i]) || widest || span(BLANK);
    return around((range[0] + range[1]) / 2, Math.max(width, Math.abs(range[0]) * 1e-9));
  });
  return { xRange, yRange };
}

export function showsAll({ xRange, yRange, axes }: SceneView, data: SceneData): boolean {
  const { columns, cells } = encoded(data);
  return [xRange, yRange].every((range, i) => {
    const [low, high] = i < axes.length ? (extent(cells, axes[i], columns.length) ?? range) : heightsIn(data);
    return low >= range[0] && high <= range[1];
  });
}

/** The view scaled by `factor` about `centre`, then moved by `shift`. Past the limits it stays as it is. */
export function moveView(view: SceneView, factor: number, centre: Position, shift: Position = [0, 0]): SceneView {
  const moved = [view.xRange, view.yRange].map((range, i): Range => {
    const [low, high] = range.map((end) => centre[i] + (end - centre[i]) * factor + shift[i]);
    return [low, high];
  });
  if (!moved.every(isUsableRange)) return view;
  const [xRange, yRange] = moved.map((range) => around((range[0] + range[1]) / 2, span(range)));
  return { ...view, xRange, yRange };
}

export const middleOf = ({ xRange, yRange }: Pick<SceneView, "xRange" | "yRange">): Position => [
  (xRange[0] + xRange[1]) / 2,
  (yRange[0] + yRange[1]) / 2,
];

/** The canvas of points. Most edits change a few of them, and only the pixels around those are drawn again. */

import type { Palette } from "../palette.ts";
import type { Scale } from "../scale.ts";
import { sources } from "../vector/source.ts";
import { type Box, drawPoints, hasShapes, type Points, reachOf } from "./points.ts";

/** With more changed rows than this, drawing everything is as quick. */
const MAX_CHANGED = 12;

/** Adds the rows at which two lists differ, stopping once there are too many. */
function addDifferences(before: ArrayLike<number>, now: ArrayLike<number>, rows: Set<number>): void {
  if (before === now) return;
  for (let row = Math.max(before.length, now.length) - 1; row >= 0; row--) {
    if (before[row] === now[row] || Object.is(before[row], now[row])) continue;
    if (rows.add(row).size > MAX_CHANGED) return;
  }
}

/** All that one row's look depends on. With no prediction, a row is drawn as one that is right. */
const byRow = ({ xs, ys, data: { targets, test }, predicted = targets, sizes = [], faded = [] }: Points) => [
  xs,
  ys,
  targets,
  test,
  predicted,
  sizes,
  faded,
];

/** The rows that may look different, or undefined if there are too many. */
function changedRows(before: Points, now: Points): number[] | undefined {
  const reselected = before.selection === now.selection ? [] : [before.selection, now.selection];
  const [rows, earlier] = [new Set(reselected.flatMap((row) => row ?? [])), byRow(before)];
  for (const [i, list] of byRow(now).entries()) addDifferences(earlier[i], list, rows);
  return rows.size > MAX_CHANGED ? undefined : [...rows];
}

export class PointLayer {
  readonly canvas = document.createElement("canvas");
  #points: Points | undefined;
  /** What every point's look depends on. */
  #setting: unknown[] = [];

  /** Cheap when nothing has changed. */
  draw(side: number, scale: Scale, points: Points, palette: Palette): void {
    const { canvas } = this;
    const { radius, values, sizes } = points;
    const setting = [
      side,
      scale.size,
      ...scale.xRange,
      ...scale.yRange,
      palette,
      radius,
      points.colour ?? values?.join(),
      !sizes,
      hasShapes(points),
    ];
    const before = setting.every((part, i) => part === this.#setting[i]) ? this.#points : undefined;
    this.#points = points;
    this.#setting = setting;
    sources.set(canvas, (context) => {
      const { width } = context.canvas;
      drawPoints(context, scale, { ...points, selection: undefined, isVector: true }, palette, [0, 0, width, width]);
    });

    const ratio = side / scale.size;
    const reach = reachOf(points, ratio);
    const around = ({ xs, ys }: Points, row: number): Box => {
      const [x, y] = scale.pixel([xs[row], ys[row]]).map((centre) => Math.round(centre * ratio));
      return [Math.max(0, x - reach), Math.max(0, y - reach), Math.min(side, x + reach), Math.min(side, y + reach)];
    };
    const changed = before && changedRows(before, points)?.flatMap((row) => [around(before, row), around(points, row)]);
    const boxes = new Map((changed ?? [[0, 0, side, side] as const]).map((box) => [`${box}`, box]));
    if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    for (const box of boxes.values()) {
      // A row that is off the plot, lacks a cell or is gone has no box.
      if (box[0] < box[2] && box[1] < box[3]) drawPoints(context, scale, points, palette, box);
    }
  }
}

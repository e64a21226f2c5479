/** The canvas of points. Most edits change a few of them, and only the pixels around those are drawn again. */
import type { Palette } from "./palette.ts";
import { type Box, drawPoints, hasShapes, isWrong, type Points, reachOf } from "./points.ts";
import type { Scale } from "./scale.ts";

/** With more changed rows than this, drawing everything is as quick. */
const MAX_CHANGED = 12;

/** The rows that look different, or undefined if there are too many. */
function changedRows(before: Points, now: Points): number[] | undefined {
  const changed =
    before.selection === now.selection ? [] : [before.selection, now.selection].flatMap((row) => row ?? []);
  const isSame = (name: "xs" | "ys" | "predicted" | "sizes" | "faded" | "data") => before[name] === now[name];
  if ((["xs", "ys", "predicted", "sizes", "faded", "data"] as const).every(isSame)) return changed;
  for (let row = Math.max(before.xs.length, now.xs.length) - 1; row >= 0; row--) {
    const looksSame =
      Object.is(before.xs[row], now.xs[row]) &&
      Object.is(before.ys[row], now.ys[row]) &&
      before.data.targets[row] === now.data.targets[row] &&
      before.data.test[row] === now.data.test[row] &&
      isWrong(before, row) === isWrong(now, row) &&
      before.sizes?.[row] === now.sizes?.[row] &&
      before.faded?.[row] === now.faded?.[row];
    if (!looksSame && changed.push(row) > MAX_CHANGED) return undefined;
  }
  return changed;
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
      values?.join(),
      !sizes,
      hasShapes(points),
    ];
    const before = setting.every((part, i) => part === this.#setting[i]) ? this.#points : undefined;
    this.#points = points;
    this.#setting = setting;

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

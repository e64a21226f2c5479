/** How each canvas can be drawn again, so that an export has its shapes and not its pixels. */
import type { OutlinesRequest } from "../../worker/jobs/outlines.ts";

/** Draws the same on a blank canvas of the same shape and any size. */
export type Redraw = (context: CanvasRenderingContext2D) => void;

/** Whatever draws on a canvas of a figure records it here. A picture of regions records what was asked for. */
export const sources = new WeakMap<HTMLCanvasElement | ImageData, Redraw | OutlinesRequest>();

let makePath = (data?: string): Path2D => new Path2D(data);

/** Use this for `new Path2D`, which cannot be read back. */
export const newPath = (data?: string): Path2D => makePath(data);

/** Runs `draw` with paths of another kind. */
export function withPaths(make: typeof makePath, draw: () => void): void {
  const before = makePath;
  makePath = make;
  try {
    draw();
  } finally {
    makePath = before;
  }
}

/** Draws strokes, and the margin of a line. */
import type { Position, Stroke } from "../../scene/scene.ts";
import { endsOf } from "../../scene/sides.ts";
import type { Palette } from "../../views/palette.ts";
import type { Scale } from "../../views/scale.ts";
import { distance } from "./stroke.ts";

/** A stroke in pixels, with any ends carried on past the plot's edges. */
export function pixelsOf(stroke: Stroke, scale: Scale): Position[] {
  const pixels = stroke.map((place) => scale.pixel(place));
  const [first, last] = endsOf(pixels).map(([before, end]): Position => {
    const times = (distance(end, [scale.size / 2, scale.size / 2]) + scale.size) / distance(before, end);
    return [end[0] + times * (end[0] - before[0]), end[1] + times * (end[1] - before[1])];
  });
  return first ? [first, ...pixels, last] : pixels;
}

function trace(context: CanvasRenderingContext2D, paths: readonly (readonly Position[])[]): void {
  context.beginPath();
  for (const path of paths) for (const [i, [x, y]] of path.entries()) context[i ? "lineTo" : "moveTo"](x, y);
}

export function drawStrokes(context: CanvasRenderingContext2D, paths: Position[][], palette: Palette): void {
  trace(context, paths);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  Object.assign(context, { strokeStyle: palette.ground, lineWidth: 5.5, globalAlpha: 0.7 }).stroke();
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 3, globalAlpha: 1 }).stroke();
}

/** `width` is in the data's units. */
export function drawMargin(
  context: CanvasRenderingContext2D,
  scale: Scale,
  line: Stroke,
  width: number,
  palette: Palette,
): void {
  const [[ax, ay], [bx, by]] = line;
  const edges = [-1, 1].map((side) => {
    const times = (side * width) / 2 / distance(line[0], line[1]);
    const shifted = line.map(([x, y]): Position => [x - times * (by - ay), y + times * (bx - ax)]);
    return pixelsOf(shifted, scale);
  });
  context.save();
  trace(context, [[...edges[0], ...[...edges[1]].reverse()]]);
  Object.assign(context, { fillStyle: palette.accent, globalAlpha: 0.1 }).fill();
  trace(context, edges);
  context.setLineDash([5, 4]);
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 1.25, globalAlpha: 1 }).stroke();
  context.restore();
}

/** What each tool does to the scene, whether a pointer or the keyboard holds it. Places are in CSS pixels. */
import type { Lab } from "../lab/lab.ts";
import { addRows, keepRows, relabel, setRow } from "../scene/edits.ts";
import { rowWithId } from "../scene/rows.ts";
import type { Position } from "../scene/scene.ts";
import { moveView, span } from "../scene/view.ts";
import type { Scale } from "./scale.ts";

export const TOOLS = ["add", "spray", "relabel", "erase", "pan", "probe"] as const;
export type Tool = (typeof TOOLS)[number];

/** Called with each new place, for as long as the tool is held down. */
export type Stroke = (pixel: Position) => void;

/** A point this many pixels beyond the edge still shows a little. */
const EDGE_REACH = 3;
const SPRAY_SPACING = 7;
const SPRAY_POINTS = 2;

export const hasBrush = (tool: Tool): boolean => tool === "spray" || tool === "relabel" || tool === "erase";
export const brushRadius = (tool: Tool, size: number): number => Math.max(12, size * (tool === "spray" ? 0.06 : 0.032));

/** The rows in view within `radius` of a pixel, the nearest first. */
export function rowsNear(
  { projection: { xs, ys } }: Lab,
  scale: Scale,
  [left, top]: Position,
  radius: number,
): number[] {
  const squared = (row: number) => (scale.x(xs[row]) - left) ** 2 + (scale.y(ys[row]) - top) ** 2;
  const rows: number[] = [];
  for (let row = 0; row < xs.length; row++) if (squared(row) <= radius * radius) rows.push(row);
  return rows
    .filter((row) => scale.holds(scale.pixel([xs[row], ys[row]]), EDGE_REACH))
    .sort((a, b) => squared(a) - squared(b));
}

export const inside = ({ size }: Scale, [left, top]: Position): Position => [
  Math.max(0, Math.min(size, left)),
  Math.max(0, Math.min(size, top)),
];

function addPoints(lab: Lab, scale: Scale, pixels: Position[], isTest: () => boolean): void {
  const rows = pixels.map((pixel) => lab.projection.rowAt(scale.position(pixel)));
  lab.attempt(() => lab.drag({ data: addRows(lab.scene.data, rows, lab.brush, rows.map(isTest)) }));
}

/** Puts the row with this identity at a place. */
export function place(lab: Lab, id: number, position: Position): void {
  const { data } = lab.scene;
  const row = rowWithId(data, id);
  if (row !== undefined) lab.drag({ data: setRow(data, row, lab.projection.rowAt(position, data.x[row])) });
}

/** Moves a row with the pointer, keeping the offset at which it was taken. */
function carry(lab: Lab, scale: Scale, row: number, from: Position): Stroke {
  const [left, top] = scale.pixel([lab.projection.xs[row], lab.projection.ys[row]]);
  const id = lab.scene.data.ids[row];
  lab.select(row);
  return (pixel) =>
    place(lab, id, scale.position(inside(scale, [left + pixel[0] - from[0], top + pixel[1] - from[1]])));
}

function add(lab: Lab, scale: Scale, pixel: Position, hit: number | undefined): Stroke {
  if (hit !== undefined) return carry(lab, scale, hit, pixel);
  const row = lab.scene.data.x.length;
  addPoints(lab, scale, [pixel], () => lab.ui.addsTest);
  return row < lab.scene.data.x.length ? carry(lab, scale, row, pixel) : () => {};
}

/** Sprayed points are held out at the scene's rate. */
function spray(lab: Lab, scale: Scale): Stroke {
  let last: Position | undefined;
  return (pixel) => {
    if (last && Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) < SPRAY_SPACING) return;
    const drops = Array.from({ length: last ? SPRAY_POINTS : 3 * SPRAY_POINTS }, (): Position => {
      const [reach, angle] = [brushRadius("spray", scale.size) * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      return [pixel[0] + reach * Math.cos(angle), pixel[1] + reach * Math.sin(angle)];
    }).filter((drop) => scale.holds(drop));
    last = pixel;
    if (drops.length > 0) addPoints(lab, scale, drops, () => lab.ui.addsTest || Math.random() < lab.scene.testShare);
  };
}

export function erase(lab: Lab, rows: readonly number[]): void {
  if (rows.length === 0) return;
  const gone = new Set(rows);
  lab.drag({ data: keepRows(lab.scene.data, (row) => !gone.has(row)) });
}

/** Applies `touch` to the rows under the brush, all along its way however fast it moves. */
function sweep(lab: Lab, scale: Scale, from: Position, touch: (rows: number[]) => void): Stroke {
  const radius = brushRadius("erase", scale.size);
  let last = from;
  return ([left, top]) => {
    const count = Math.ceil(Math.hypot(left - last[0], top - last[1]) / radius) || 1;
    const along = (i: number): Position => [left + ((last[0] - left) * i) / count, top + ((last[1] - top) * i) / count];
    touch(Array.from({ length: count }, (_, i) => rowsNear(lab, scale, along(i), radius)).flat());
    last = [left, top];
  };
}

function paint(lab: Lab, rows: readonly number[]): void {
  const { data } = lab.scene;
  const changed = rows.filter((row) => data.y[row] !== lab.brush);
  if (changed.length > 0) lab.drag({ data: relabel(data, changed, lab.brush) });
}

/** Pans so that what was at `from` is at the pixel given, and zooms about it by `factor`. */
export function grab(lab: Lab, scale: Scale, from: Position): (pixel: Position, factor?: number) => void {
  const { view } = lab.scene;
  return (pixel, factor = 1) => {
    const perPixel = factor / scale.size;
    const shift: Position = [
      (from[0] - pixel[0]) * span(view.xRange) * perPixel,
      (pixel[1] - from[1]) * span(view.yRange) * perPixel,
    ];
    lab.look({ view: moveView(view, factor, scale.position(from), shift) });
  };
}

/** On a row, the probe takes its exact place, and a slice moves to pass through it. */
function probe(lab: Lab, scale: Scale, pixel: Position, hit: number | undefined): Stroke {
  const pin: Stroke = (place) => lab.look({ probe: scale.position(inside(scale, place)) });
  const { xs, ys, isSlice } = lab.projection;
  if (hit === undefined) pin(pixel);
  else
    lab.look({ probe: [xs[hit], ys[hit]], ...(isSlice && { view: { ...lab.scene.view, at: lab.scene.data.x[hit] } }) });
  lab.select(hit);
  return pin;
}

/** Puts a tool down. `hit` is the row under it. Call `lab.release()` when it is lifted. */
export function beginStroke(lab: Lab, tool: Tool, scale: Scale, pixel: Position, hit: number | undefined): Stroke {
  if (tool === "add") return add(lab, scale, pixel, hit);
  if (tool === "pan") return grab(lab, scale, pixel);
  if (tool === "probe") return probe(lab, scale, pixel, hit);
  const touch = (rows: number[]) => (tool === "erase" ? erase : paint)(lab, rows);
  const stroke = tool === "spray" ? spray(lab, scale) : sweep(lab, scale, pixel, touch);
  stroke(pixel);
  return stroke;
}

/** What each tool does to the scene, whether a pointer or the keyboard holds it. Places are in CSS pixels. */

import { rowWithId } from "../../data/rows.ts";
import { withOwnNoise } from "../../scene/draws.ts";
import { addRows, keepRows, relabel, setRow } from "../../scene/edits.ts";
import type { Position } from "../../scene/scene.ts";
import { moveView, span } from "../../scene/view.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Scale } from "../scale.ts";
import type { Tool } from "../ui.ts";
import type { Viewer } from "../viewer.ts";

/** What the pointer and the keyboard need of a plot. */
export interface Surface {
  readonly element: HTMLElement;
  readonly scale: Scale;
  readonly cursor: Position | undefined;
  rowAt(pixel: Position, reach?: number): number | undefined;
  moveCursor(position: Position | undefined): void;
  point(pixel: Position | undefined): void;
}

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
  { projection: { xs, ys } }: Workspace,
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

/** A newcomer's first point is of another class than the training point nearest to it, so that it moves the boundary. */
function contraryClass(workspace: Workspace, scale: Scale, pixel: Position): number {
  const { targets, test, classes } = workspace.projection.data;
  const nearest = rowsNear(workspace, scale, pixel, Infinity).find((row) => !test[row]);
  return nearest === undefined ? 0 : (targets[nearest] + 1) % classes.length || 0;
}

/** On a curve each takes the target of its place, and on a plane the brush's. */
function addPoints(viewer: Viewer, scale: Scale, pixels: Position[], isTest: () => boolean): void {
  const { workspace } = viewer;
  const { scene, projection } = workspace;
  if (viewer.ui.brushClass === undefined) viewer.set({ brushClass: contraryClass(workspace, scale, pixels[0]) });
  const places = pixels.map((pixel) => scale.position(pixel));
  const rows = places.map((position) => withOwnNoise(scene, projection.rowAt(position)));
  const targets = places.map((position) => projection.targetAt(position) ?? viewer.brush);
  viewer.attempt(() => workspace.drag({ data: addRows(scene.data, rows, targets, rows.map(isTest)) }));
  const brushClass = scene.data.classes.indexOf(targets[0]);
  if (projection.isCurve && brushClass >= 0) viewer.set({ brushClass });
}

/** Puts the row with this identity at a place. */
export function place(workspace: Workspace, id: number, position: Position): void {
  const { scene, projection } = workspace;
  const row = rowWithId(scene.data, id);
  if (row === undefined) return;
  const data = setRow(scene.data, row, projection.rowAt(position, scene.data.x[row]));
  const target = projection.targetAt(position) ?? data.y[row];
  workspace.drag({ data: target === data.y[row] ? data : relabel(data, [row], target) });
}

/** Moves a row with the pointer, keeping the offset at which it was taken. */
function carry(workspace: Workspace, scale: Scale, row: number, from: Position): Stroke {
  const [left, top] = scale.pixel([workspace.projection.xs[row], workspace.projection.ys[row]]);
  const id = workspace.scene.data.ids[row];
  workspace.select(row);
  return (pixel) =>
    place(workspace, id, scale.position(inside(scale, [left + pixel[0] - from[0], top + pixel[1] - from[1]])));
}

function add(viewer: Viewer, scale: Scale, pixel: Position, hit: number | undefined): Stroke {
  const { workspace } = viewer;
  if (hit !== undefined) return carry(workspace, scale, hit, pixel);
  const row = workspace.scene.data.x.length;
  addPoints(viewer, scale, [pixel], () => viewer.ui.addsTest);
  return row < workspace.scene.data.x.length ? carry(workspace, scale, row, pixel) : () => {};
}

/** Sprayed points are held out at the scene's rate. */
function spray(viewer: Viewer, scale: Scale): Stroke {
  let last: Position | undefined;
  return (pixel) => {
    if (last && Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) < SPRAY_SPACING) return;
    const drops = Array.from({ length: last ? SPRAY_POINTS : 3 * SPRAY_POINTS }, (): Position => {
      const [reach, angle] = [brushRadius("spray", scale.size) * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      return [pixel[0] + reach * Math.cos(angle), pixel[1] + reach * Math.sin(angle)];
    }).filter((drop) => scale.holds(drop));
    last = pixel;
    if (drops.length > 0)
      addPoints(viewer, scale, drops, () => viewer.ui.addsTest || Math.random() < viewer.workspace.scene.testShare);
  };
}

export function erase(workspace: Workspace, rows: readonly number[]): void {
  if (rows.length === 0) return;
  const gone = new Set(rows);
  workspace.drag({ data: keepRows(workspace.scene.data, (row) => !gone.has(row)) });
}

/** Applies `touch` to the rows under the brush, all along its way however fast it moves. */
function sweep(workspace: Workspace, scale: Scale, from: Position, touch: (rows: number[]) => void): Stroke {
  const radius = brushRadius("erase", scale.size);
  let last = from;
  return ([left, top]) => {
    const count = Math.ceil(Math.hypot(left - last[0], top - last[1]) / radius) || 1;
    const along = (i: number): Position => [left + ((last[0] - left) * i) / count, top + ((last[1] - top) * i) / count];
    touch(Array.from({ length: count }, (_, i) => rowsNear(workspace, scale, along(i), radius)).flat());
    last = [left, top];
  };
}

function paint(viewer: Viewer, rows: readonly number[]): void {
  const { data } = viewer.workspace.scene;
  const changed = rows.filter((row) => data.y[row] !== viewer.brush);
  if (changed.length > 0) viewer.workspace.drag({ data: relabel(data, changed, viewer.brush) });
}

/** Pans so that what was at `from` is at the pixel given, and zooms about it by `factor`. */
export function grab(workspace: Workspace, scale: Scale, from: Position): (pixel: Position, factor?: number) => void {
  const { view } = workspace.scene;
  return (pixel, factor = 1) => {
    const perPixel = factor / scale.size;
    const shift: Position = [
      (from[0] - pixel[0]) * span(view.xRange) * perPixel,
      (pixel[1] - from[1]) * span(view.yRange) * perPixel,
    ];
    workspace.look({ view: moveView(view, factor, scale.position(from), shift) });
  };
}

/** On a row, the probe takes its exact place, and a slice moves to pass through it. */
function probe(workspace: Workspace, scale: Scale, pixel: Position, hit: number | undefined): Stroke {
  const pin: Stroke = (place) => workspace.look({ probe: scale.position(inside(scale, place)) });
  const { xs, ys, isSlice } = workspace.projection;
  if (hit === undefined) pin(pixel);
  else
    workspace.look({
      probe: [xs[hit], ys[hit]],
      ...(isSlice && { view: { ...workspace.scene.view, at: workspace.scene.data.x[hit] } }),
    });
  workspace.select(hit);
  return pin;
}

/** Puts a tool down. `hit` is the row under it. Call `workspace.release()` when it is lifted. */
export function beginStroke(
  viewer: Viewer,
  tool: Tool,
  scale: Scale,
  pixel: Position,
  hit: number | undefined,
): Stroke {
  const { workspace } = viewer;
  if (tool === "add") return add(viewer, scale, pixel, hit);
  if (tool === "pan") return grab(workspace, scale, pixel);
  if (tool === "probe") return probe(workspace, scale, pixel, hit);
  const touch = (rows: number[]) => (tool === "erase" ? erase(workspace, rows) : paint(viewer, rows));
  const stroke = tool === "spray" ? spray(viewer, scale) : sweep(workspace, scale, pixel, touch);
  stroke(pixel);
  return stroke;
}

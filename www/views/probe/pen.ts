/** Draws a model's shapes, and the probe, over the plot's points. */

import type { Shape, Stroke } from "../../engine/shown.ts";
import type { Viewport } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { span } from "../../scene/view.ts";
import { decisionColour, isExplained } from "../model/verdict.ts";
import type { Plot } from "../plot/plot.ts";
import { putStamp, stampOf, stampRadius } from "../plot/stamps.ts";
import type { Scale } from "../scale.ts";
import { newPath } from "../vector/source.ts";
import type { Viewer } from "../viewer.ts";
import { Aim } from "./aim.ts";
import { dashes, polylines } from "./polylines.ts";
import type { Probe } from "./probe.ts";

type Of<Kind extends Shape["kind"]> = Extract<Shape, { kind: Kind }>;

interface Look {
  width: number;
  opacity: number;
  dash?: readonly number[];
}

export const STROKES: Record<Stroke, Look> = {
  faint: { width: 1, opacity: 0.34 },
  solid: { width: 1.8, opacity: 0.95 },
  dashed: { width: 1.8, opacity: 0.95, dash: [7, 5] },
  bold: { width: 3, opacity: 1 },
};

/** The share of the plot's side that the tallest density takes. */
const DENSITY_HEIGHT = 0.13;
/** More spokes than this are drawn fainter, so that the points still show. */
const FEW_SPOKES = 20;
const LEADER: Look = { width: 1.2, opacity: 1 };
const MARK_WIDTH = 1.5;

function circle(path: Path2D, [x, y]: Position, radius: number): Path2D {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function through(points: readonly Position[], path = newPath()): Path2D {
  path.moveTo(...points[0]);
  for (const point of points) path.lineTo(...point);
  return path;
}

class Pen {
  readonly #viewer: Viewer;
  readonly #plot: Plot;
  readonly #context: CanvasRenderingContext2D;
  readonly #scale: Scale;
  /** The probe's pixel. */
  readonly #probe: Position | undefined;
  /** Lines thicken with the plot, so that they read on a projector. */
  readonly #unit: number;

  constructor(viewer: Viewer, context: CanvasRenderingContext2D, plot: Plot, probe: Position | undefined) {
    const { scale } = plot;
    this.#viewer = viewer;
    this.#plot = plot;
    this.#context = context;
    this.#scale = scale;
    this.#probe = probe && scale.pixel(plot.curve?.pointOn(probe) ?? probe);
    this.#unit = Math.max(0.8, scale.size / 560) * (viewer.ui.projector ? 1.3 : 1);
    context.lineJoin = "round";
  }

  /** `viewport` is the window that the shape was made for. */
  shape(shape: Shape, viewport: Viewport): void {
    if (shape.kind === "marks") this.#marks(shape);
    else if (shape.kind === "lines") this.#lines(shape);
    else if (shape.kind === "boxes") this.#boxes(shape);
    else if (shape.kind === "density") this.#density(shape, viewport);
    else if (shape.kind === "label") this.#label(shape);
  }

  /** Picks out the row of the term that is being pointed at. */
  highlight(row: number): void {
    const [pixel, radius] = [this.#pixelOf(row), this.#plot.radius + 6 * this.#unit];
    const path = circle(newPath(), pixel, radius);
    this.#spoke(path, pixel, radius);
    this.#stroke(path, this.#viewer.palette.accent, STROKES.bold, true);
  }

  /** The probe's crosshair, with a line to its label. */
  marker(colour: string, label: Position | undefined): void {
    if (!this.#probe) return;
    const { ink, ground } = this.#viewer.palette;
    const [[x, y], radius] = [this.#probe, 8 * this.#unit];
    const ray = (path: Path2D, dx: number, dy: number, length: number) =>
      through(
        [radius, length].map((reach): Position => [x + dx * reach, y + dy * reach]),
        path,
      );
    if (label) this.#stroke(through([this.#probe, label]), colour, LEADER, true);
    const sight = circle(newPath(), this.#probe, radius);
    this.#fill(sight, ground, 1);
    for (const way of [-1, 1]) ray(ray(sight, way, 0, 1.8 * radius), 0, way, 1.8 * radius);
    this.#stroke(sight, ink, { width: 2.2, opacity: 1 }, true);
    this.#fill(circle(newPath(), this.#probe, 0.62 * radius), colour, 1);
  }

  #pixelOf(row: number): Position {
    const { xs, ys } = this.#viewer.workspace.projection;
    return this.#scale.pixel([xs[row], ys[row]]);
  }

  /** Flat `x0, y0, x1, y1` lists as pairs of pixels. */
  #pairs(flat: readonly number[]): [Position, Position][] {
    const pixel = (i: number) => this.#scale.pixel([flat[i], flat[i + 1]]);
    return Array.from({ length: flat.length / 4 }, (_, i) => [pixel(4 * i), pixel(4 * i + 2)]);
  }

  #stroke(path: Path2D, colour: string, { width, opacity, dash = [] }: Look, halo = false): void {
    const context = this.#context;
    const pass = (strokeStyle: string, width: number, globalAlpha: number) =>
      Object.assign(context, { strokeStyle, lineWidth: width * this.#unit, globalAlpha }).stroke(path);
    context.setLineDash(dash.map((length) => length * this.#unit));
    if (halo) pass(this.#viewer.palette.ground, width + 2.5, 0.75);
    pass(colour, width, opacity);
  }

  #fill(path: Path2D, fillStyle: string, globalAlpha: number): void {
    Object.assign(this.#context, { fillStyle, globalAlpha }).fill(path);
  }

  /** From the probe to the edge of a ring round `to`. */
  #spoke(path: Path2D, to: Position, radius: number): void {
    if (!this.#probe) return;
    const [x, y] = this.#probe;
    const share = 1 - radius / Math.hypot(to[0] - x, to[1] - y);
    if (share > 0) through([this.#probe, [x + (to[0] - x) * share, y + (to[1] - y) * share]], path);
  }

  /** Sized and kept rows are the points' own business: see `pointStyleOf`. */
  #marks({ mark, rows, sizes }: Of<"marks">): void {
    if (mark === "sized" || mark === "kept") return;
    const [plot, { palette }] = [this.#plot, this.#viewer];
    const [context, spokes] = [this.#context, newPath()];
    const ratio = context.canvas.width / this.#scale.size;
    const usual = plot.radius + (mark === "spoke" ? 2 : 3) * this.#unit;
    const opacity = mark === "spoke" ? Math.max(0.25, Math.min(0.85, Math.sqrt(FEW_SPOKES / rows.length))) : 0.9;
    const colour = mark === "spoke" ? palette.accent : palette.ink;
    context.save();
    context.resetTransform();
    context.globalAlpha = opacity;
    rows.forEach((row, i) => {
      const pixel = this.#pixelOf(row);
      const radius = Math.max(plot.radius + 1.5, usual * Math.sqrt(sizes[i] ?? 1));
      putStamp(context, this.#markStamp(mark, colour, radius, ratio), pixel[0] * ratio, pixel[1] * ratio);
      if (mark === "spoke") this.#spoke(spokes, pixel, radius);
    });
    context.restore();
    this.#stroke(spokes, colour, { width: MARK_WIDTH, opacity });
  }

  #markStamp(mark: Of<"marks">["mark"], colour: string, radius: number, ratio: number): HTMLCanvasElement {
    const [size, deviceUnit] = [stampRadius(radius, ratio), this.#unit * ratio];
    return stampOf(this.#viewer.palette, `${mark} ${deviceUnit}`, size, (context) => {
      const [path, unit] = [newPath(), deviceUnit / size];
      if (mark === "square") path.rect(-1, -1, 2, 2);
      else circle(path, [0, 0], 1);
      if (mark === "dashedRing") context.setLineDash([3.5 * unit, 2.5 * unit]);
      Object.assign(context, { strokeStyle: colour, lineWidth: MARK_WIDTH * unit, lineCap: "butt" }).stroke(path);
    });
  }

  #lines({ stroke, class: index, segments }: Of<"lines">): void {
    const { palette } = this.#viewer;
    const [path, pairs] = [newPath(), this.#pairs(segments)];
    const { dash, ...look } = STROKES[stroke];
    const lines = stroke === "faint" ? pairs : polylines(pairs);
    for (const line of dash ? dashes(lines, dash[0] * this.#unit, dash[1] * this.#unit) : lines) through(line, path);
    const plain = stroke === "bold" ? palette.accent : palette.ink;
    this.#stroke(path, index === null ? plain : palette.classColour(index), look, stroke !== "faint");
  }

  #boxes({ stroke, boxes }: Of<"boxes">): void {
    const { accent, ink } = this.#viewer.palette;
    const path = newPath();
    for (const [[left, bottom], [right, top]] of this.#pairs(boxes)) path.rect(left, top, right - left, bottom - top);
    if (stroke === "bold") this.#fill(path, accent, 0.07);
    this.#stroke(path, stroke === "bold" ? accent : ink, STROKES[stroke], stroke === "bold");
  }

  #density({ axis, class: index, heights }: Of<"density">, viewport: Viewport): void {
    const scale = this.#scale;
    const range = axis ? viewport.yRange : viewport.xRange;
    const place = (share: number, height: number): Position => {
      const [value, out] = [range[0] + share * span(range), height * DENSITY_HEIGHT * scale.size];
      return axis ? [out, scale.y(value)] : [scale.x(value), scale.size - out];
    };
    const outline = heights.map((height, i) => place(i / (heights.length - 1), height));
    const colour = this.#viewer.palette.classColour(index);
    this.#fill(through([place(0, 0), ...outline, place(1, 0)]), colour, 0.28);
    this.#stroke(through(outline), colour, STROKES.solid);
  }

  #label({ at, text }: Of<"label">): void {
    const { palette, say } = this.#viewer;
    const [context, words, height] = [this.#context, say(text), 13 * this.#unit];
    Object.assign(context, { font: `600 ${height}px ${palette.font}`, textAlign: "center", textBaseline: "middle" });
    const width = context.measureText(words).width + 0.7 * height;
    const inView = (along: number, half: number) => Math.max(half, Math.min(this.#scale.size - half, along));
    const [left, top] = this.#scale.pixel(at);
    const [x, y] = [inView(left, width / 2), inView(top, height)];
    const plate = newPath();
    plate.roundRect(x - width / 2, y - 0.7 * height, width, 1.4 * height, 4);
    this.#fill(plate, palette.ground, 0.88);
    Object.assign(context, { fillStyle: palette.ink, globalAlpha: 1 }).fillText(words, x, y + 0.5);
  }
}

/** A model's marks on its plot, and the probe in the colour of its answer. Its label may be joined to it. */
export function drawProbe(viewer: Viewer, context: CanvasRenderingContext2D, probe: Probe, label?: Position): void {
  const { plot, reading, pointedRow } = probe;
  const pen = new Pen(viewer, context, plot, Aim.of(viewer).position);
  if (reading) for (const shape of reading.shapes) pen.shape(shape, reading.asked.viewport);
  if (reading && pointedRow !== undefined) pen.highlight(pointedRow);
  pen.marker(isExplained(reading) ? decisionColour(viewer, reading) : viewer.palette.ink, label);
}

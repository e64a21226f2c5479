/** Draws the rows: training points solid, test points hollow, and a cross behind those the model gets wrong. */

import { pack } from "../../engine/colouring.ts";
import type { Encoded } from "../../engine/encode.ts";
import type { Range } from "../../engine/types.ts";
import { span } from "../../scene/view.ts";
import { CROSS, shapeOf } from "../marks.ts";
import type { Palette } from "../palette.ts";
import type { Scale } from "../scale.ts";
import { newPath } from "../vector/source.ts";
import { putStamp, stampOf, stampRadius } from "./stamps.ts";

/** With more points than this, shapes would be a blur and slow to draw, so each is a dot. */
const MAX_SHAPED = 2500;
const VALUE_STEPS = 48;

/** How an overlay changes the points themselves. Both are by row. */
export interface PointStyle {
  /** Relative areas; 1 is ordinary. */
  sizes?: ArrayLike<number>;
  faded?: ArrayLike<number>;
}

export interface Points extends PointStyle {
  data: Encoded;
  xs: Float64Array;
  ys: Float64Array;
  /** The ends of the colour scale, for regression. */
  values: Range | null;
  /** One colour for all, in place of that scale. */
  colour?: string;
  predicted?: Float64Array;
  selection?: number;
  radius: number;
  /** For an export, which has no pixels to write dots into. */
  isVector?: boolean;
}

/** Device pixels: the left and top ones are in it, and the right and bottom ones are not. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

/** How far a cross reaches along each axis, in radii of its point. */
export const CROSS_REACH = 1.4;
const RING_GAP = 4.5;
const LARGEST = 4.5;

/** No mark or ring reaches further from its row than this many device pixels. */
export const reachOf = ({ radius, sizes }: Points, ratio: number): number =>
  Math.ceil(Math.max(1.6 * radius * (sizes ? LARGEST : 1.05), radius + RING_GAP + 1) * ratio) + 4;

export const hasShapes = ({ xs, isVector = false }: Points): boolean => isVector || xs.length <= MAX_SHAPED;

/** Smaller on a small plot and in a crowd. */
export const pointRadius = (size: number, rows: number): number =>
  Math.max(
    1.6,
    (1.2 + Math.min(size, 400) / 140 + Math.max(size - 400, 0) / 200) * Math.min(1, (300 / Math.max(rows, 1)) ** 0.3),
  );

/** An index into `colours` for each row. */
function colouring(
  { data, values, colour }: Points,
  palette: Palette,
): [colours: string[], indexOf: (row: number) => number] {
  if (colour) return [[colour], () => 0];
  if (!values) return [data.classes.map((_, i) => palette.classColour(i)), (row) => data.targets[row]];
  const colours = Array.from({ length: VALUE_STEPS + 1 }, (_, i) => palette.valueColour(i / VALUE_STEPS));
  return [colours, (row) => Math.round(((data.targets[row] - values[0]) / span(values)) * VALUE_STEPS)];
}

const isWrong = ({ predicted, data, values }: Points, row: number) =>
  !values && predicted !== undefined && row < predicted.length && predicted[row] !== data.targets[row];

function stroke(context: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

/** One drawing of some of the points. */
interface Pass {
  context: CanvasRenderingContext2D;
  scale: Scale;
  /** Device pixels in a CSS pixel. */
  ratio: number;
  points: Points;
  palette: Palette;
}

function put(
  { context, scale, ratio, points: { xs, ys } }: Pass,
  row: number,
  stamp: HTMLCanvasElement,
  opacity = 1,
): void {
  context.globalAlpha = opacity;
  putStamp(context, stamp, scale.x(xs[row]) * ratio, scale.y(ys[row]) * ratio);
}

/** Stamps the rows in the order given, in device pixels. */
export function drawShapes(pass: Pass, rows: Int32Array): void {
  const { points, palette } = pass;
  const { data, radius, sizes, faded, values } = points;
  // The pale middle of the scale of values needs a dark outline.
  const isRamp = values && !points.colour;
  const [colours, indexOf] = colouring(points, palette);
  const opacity = (row: number) => (faded?.[row] ? 0.22 : 1);
  const sizeOf = (row: number) => radius * Math.max(0.35, Math.min(LARGEST, Math.sqrt(sizes?.[row] ?? 1)));
  const drawRow = (row: number) => {
    const size = sizeOf(row);
    const [colour, isTest, shape] = [
      colours[indexOf(row)],
      data.test[row],
      values ? 0 : palette.lookOf(data.targets[row]),
    ];
    const drawMark = (mark: CanvasRenderingContext2D) => {
      const path = newPath(shapeOf(shape));
      if (isTest && isRamp) stroke(mark, path, palette.ink, 0.55 + 1.4 / size);
      mark.fillStyle = isTest ? palette.ground : colour;
      mark.fill(path);
      if (isTest) stroke(mark, path, colour, isRamp ? 0.55 : 0.4);
      else stroke(mark, path, isRamp ? palette.ink : palette.ground, (isRamp ? 0.8 : 1) / size);
    };
    put(
      pass,
      row,
      stampOf(palette, `${colour} ${shape} ${isTest}`, stampRadius(size, pass.ratio), drawMark),
      opacity(row),
    );
  };
  const drawCross = (row: number) => {
    const size = CROSS_REACH * sizeOf(row);
    const drawMark = (mark: CanvasRenderingContext2D) => stroke(mark, newPath(CROSS), palette.ink, 1.6 / size);
    put(pass, row, stampOf(palette, "cross", stampRadius(size, pass.ratio), drawMark), opacity(row));
  };
  // Wrong points come last, over every cross, so that each still shows its class.
  const wrong = rows.filter((row) => isWrong(points, row));
  for (const row of rows) if (!isWrong(points, row)) drawRow(row);
  wrong.forEach(drawCross);
  wrong.forEach(drawRow);
}

function drawRing(pass: Pass, row: number): void {
  const size = pass.points.radius + RING_GAP;
  const drawMark = (mark: CanvasRenderingContext2D) => {
    const circle = newPath();
    circle.arc(0, 0, 1, 0, 2 * Math.PI);
    stroke(mark, circle, pass.palette.accent, 2 / size);
  };
  put(pass, row, stampOf(pass.palette, "ring", stampRadius(size, pass.ratio), drawMark));
}

function fillSquare(pixels: Int32Array, width: number, corner: number, size: number, colour: number): void {
  for (let start = corner, last = corner + size * width; start < last; start += width) {
    for (let i = start; i < start + size; i++) pixels[i] = colour;
  }
}

/** Kept from one frame of a drag to the next, since new memory of this size is slow to come by. */
let sparePixels: WeakRef<Int32Array<ArrayBuffer>> | undefined;

function blankPixels(count: number): Int32Array<ArrayBuffer> {
  const spare = sparePixels?.deref();
  const pixels = spare && spare.length >= count ? spare.fill(0, 0, count) : new Int32Array(count);
  sparePixels = new WeakRef(pixels);
  return pixels;
}

/** Square dots written straight into the pixels. Wrong ones get a dark centre, test ones a hollow one. */
function drawDots({ context, scale, ratio, points, palette }: Pass, rows: Int32Array, box: Box): void {
  const { data, xs, ys, radius, faded } = points;
  const dot = Math.max(3, Math.round(1.6 * radius * ratio));
  const [colours, indexOf] = colouring(points, palette);
  const [ink, ground, ...packed] = [palette.ink, palette.ground, ...colours].map((colour) => pack(palette.rgb(colour)));
  // A margin takes the overhang of dots on the box's edges.
  const [width, height] = [box[2] - box[0] + 2 * dot, box[3] - box[1] + 2 * dot];
  const [x0, y0] = [box[0] - dot, box[1] - dot];
  const pixels = blankPixels(width * height);
  const rim = Math.floor(dot / 3);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const left = Math.floor(scale.x(xs[row]) * ratio - dot / 2 + 0.5) - x0;
    const top = Math.floor(scale.y(ys[row]) * ratio - dot / 2 + 0.5) - y0;
    if (left < 0 || top < 0 || left + dot > width || top + dot > height) continue;
    const corner = (top * width + left) | 0;
    fillSquare(pixels, width, corner, dot, packed[indexOf(row)] & (faded?.[row] ? 0x38ffffff : -1));
    const wrong = isWrong(points, row);
    if (wrong || data.test[row])
      fillSquare(pixels, width, corner + rim * (width + 1), dot - 2 * rim, wrong ? ink : ground);
  }
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer, 0, 4 * width * height), width);
  context.putImageData(image, x0, y0, dot, dot, width - 2 * dot, height - 2 * dot);
}

let foundRows = new Int32Array(0);

/** The rows whose marks may touch a box. The list lasts until the next call. */
function rowsTouching({ scale, ratio, points }: Pass, box: Box): Int32Array {
  const { xs, ys } = points;
  const reach = reachOf(points, ratio);
  // In the data's units, so that the loop only compares.
  const along = ([from, to]: Range, pixel: number) => from + (pixel / ratio / scale.size) * (to - from);
  const [left, right] = [box[0] - reach, box[2] + reach].map((pixel) => along(scale.xRange, pixel));
  const [high, low] = [box[1] - reach, box[3] + reach].map((pixel) => along([scale.yRange[1], scale.yRange[0]], pixel));
  if (foundRows.length < xs.length) foundRows = new Int32Array(2 * xs.length);
  const found = foundRows;
  let count = 0;
  for (let row = 0; row < xs.length; row++) {
    found[count] = row;
    count += +(xs[row] >= left) & +(xs[row] <= right) & +(ys[row] >= low) & +(ys[row] <= high);
  }
  return foundRows.subarray(0, count);
}

/** Draws one box of the canvas anew. */
export function drawPoints(
  context: CanvasRenderingContext2D,
  scale: Scale,
  points: Points,
  palette: Palette,
  box: Box,
): void {
  const pass = { context, scale, ratio: context.canvas.width / scale.size, points, palette };
  const area = [box[0], box[1], box[2] - box[0], box[3] - box[1]] as const;
  context.save();
  context.beginPath();
  context.rect(...area);
  context.clip();
  if (hasShapes(points)) {
    // After a `clearRect`, however small, Chromium composites the whole canvas again.
    context.globalCompositeOperation = "destination-out";
    context.fillRect(...area);
    context.globalCompositeOperation = "source-over";
    drawShapes(pass, rowsTouching(pass, box));
  } else {
    drawDots(pass, rowsTouching(pass, box), box);
  }
  if (points.selection !== undefined) drawRing(pass, points.selection);
  context.restore();
}

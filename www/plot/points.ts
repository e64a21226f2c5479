/** Draws the rows: training points solid, test points hollow, and a cross on those the model gets wrong. */
import type { Encoded } from "../engine/encode.ts";
import type { Range } from "../engine/types.ts";
import { span } from "../scene/view.ts";
import { pack } from "./colouring.ts";
import { CROSS, shapeOf } from "./marks.ts";
import type { Palette } from "./palette.ts";
import type { Scale } from "./scale.ts";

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
  predicted?: Float64Array;
  radius: number;
}

/** Smaller on a small plot and in a crowd. */
export const pointRadius = (size: number, rows: number): number =>
  Math.max(
    1.6,
    (1.2 + Math.min(size, 400) / 140 + Math.max(size - 400, 0) / 200) * Math.min(1, (300 / Math.max(rows, 1)) ** 0.3),
  );

/** An index into `colours` for each row. */
function colouring({ data, values }: Points, palette: Palette): [colours: string[], indexOf: (row: number) => number] {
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

/** Marks already drawn, by what they look like. Stamping one is several times faster than drawing its path. */
const stamps = new WeakMap<Palette, Map<string, HTMLCanvasElement>>();
const MAX_STAMPS = 1500;

/** `draw` works in units of `radius`, which is in device pixels, about the stamp's centre. */
function stampOf(
  palette: Palette,
  look: string,
  radius: number,
  draw: (context: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const known = stamps.get(palette) ?? new Map<string, HTMLCanvasElement>();
  stamps.set(palette, known);
  const key = `${look} ${radius}`;
  let stamp = known.get(key);
  if (!stamp) {
    if (known.size > MAX_STAMPS) known.clear();
    stamp = document.createElement("canvas");
    stamp.width = stamp.height = 2 * Math.ceil(1.6 * radius + 1);
    const context = stamp.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(radius, 0, 0, radius, stamp.width / 2, stamp.width / 2);
    context.lineJoin = context.lineCap = "round";
    draw(context);
    known.set(key, stamp);
  }
  return stamp;
}

function drawShapes(context: CanvasRenderingContext2D, scale: Scale, points: Points, palette: Palette): void {
  const { data, xs, ys, radius, sizes, faded, values } = points;
  const [colours, indexOf] = colouring(points, palette);
  const ratio = context.canvas.width / scale.size;
  const inDevicePixels = (size: number) => Math.round(4 * size * ratio) / 4;
  const put = (row: number, stamp: HTMLCanvasElement) => {
    const corner = (centre: number) => Math.round(centre * ratio - stamp.width / 2);
    context.globalAlpha = faded?.[row] ? 0.22 : 1;
    context.drawImage(stamp, corner(scale.x(xs[row])), corner(scale.y(ys[row])));
  };
  for (let row = 0; row < xs.length; row++) {
    const size = radius * Math.max(0.35, Math.min(4.5, Math.sqrt(sizes?.[row] ?? 1)));
    const [colour, isTest, shape] = [colours[indexOf(row)], data.test[row], values ? 0 : data.targets[row]];
    const drawMark = (mark: CanvasRenderingContext2D) => {
      const path = new Path2D(shapeOf(shape));
      if (isTest && values) stroke(mark, path, palette.ink, 0.55 + 1.4 / size);
      mark.fillStyle = isTest ? palette.ground : colour;
      mark.fill(path);
      if (isTest) stroke(mark, path, colour, values ? 0.55 : 0.4);
      else stroke(mark, path, values ? palette.ink : palette.ground, (values ? 0.8 : 1) / size);
    };
    put(row, stampOf(palette, `${colour} ${shape} ${isTest}`, inDevicePixels(size), drawMark));
  }
  const cross = stampOf(palette, "cross", inDevicePixels(radius * 1.05), (mark) =>
    stroke(mark, new Path2D(CROSS), palette.ink, 0.3),
  );
  for (let row = 0; row < xs.length; row++) if (isWrong(points, row)) put(row, cross);
}

function fillSquare(pixels: Int32Array, side: number, corner: number, size: number, colour: number): void {
  for (let start = corner, last = corner + size * side; start < last; start += side) {
    for (let i = start; i < start + size; i++) pixels[i] = colour;
  }
}

/** Kept from one frame of a drag to the next, since new memory of this size is slow to come by. */
let spareImage: WeakRef<ImageData> | undefined;

function blankImage(side: number): ImageData {
  const spare = spareImage?.deref();
  const image = spare?.width === side ? spare : new ImageData(side, side);
  image.data.fill(0);
  spareImage = new WeakRef(image);
  return image;
}

/** Square dots written straight into the pixels. Wrong ones get a dark centre, test ones a hollow one. */
function drawDots(context: CanvasRenderingContext2D, scale: Scale, points: Points, palette: Palette): void {
  const { data, xs, ys, radius, faded } = points;
  const side = context.canvas.width;
  const ratio = side / scale.size;
  const dot = Math.max(3, Math.round(1.6 * radius * ratio));
  const [colours, indexOf] = colouring(points, palette);
  const [ink, ground, ...packed] = [palette.ink, palette.ground, ...colours].map((colour) => pack(palette.rgb(colour)));
  const image = blankImage(side);
  const pixels = new Int32Array(image.data.buffer);
  const rim = Math.floor(dot / 3);
  for (let row = 0; row < xs.length; row++) {
    const left = Math.floor(scale.x(xs[row]) * ratio - dot / 2 + 0.5);
    const top = Math.floor(scale.y(ys[row]) * ratio - dot / 2 + 0.5);
    if (!(left >= 0 && top >= 0 && left + dot <= side && top + dot <= side)) continue;
    const corner = (top * side + left) | 0;
    fillSquare(pixels, side, corner, dot, packed[indexOf(row)] & (faded?.[row] ? 0x38ffffff : -1));
    const wrong = isWrong(points, row);
    if (wrong || data.test[row])
      fillSquare(pixels, side, corner + rim * (side + 1), dot - 2 * rim, wrong ? ink : ground);
  }
  context.putImageData(image, 0, 0);
}

/** Expects a cleared canvas. */
export function drawPoints(context: CanvasRenderingContext2D, scale: Scale, points: Points, palette: Palette): void {
  context.save();
  (points.xs.length > MAX_SHAPED ? drawDots : drawShapes)(context, scale, points, palette);
  context.restore();
}

/** A drawing as a classifier: its strokes cut the plane into parts, and each part takes the class of most of its training rows. */
import type { Viewport } from "../engine/types.ts";
import { canDraw } from "./drawing.ts";
import { encoded } from "./projection.ts";
import { type Drawing, isSameJson, type Position, type Scene, type Stroke } from "./scene.ts";
import { span } from "./view.ts";

/** What a lesson's goal can ask about a drawing. */
export interface DrawingFacts {
  train: { accuracy?: number };
  test: { accuracy?: number };
  strokes: number;
  isLine: boolean;
  /** Twice the distance from a line to the nearest training row, if it parts two classes without a mistake. */
  marginWidth?: number;
}

export interface Sides {
  drawing: Drawing;
  facts: DrawingFacts;
  /** The class of each part. A part's number has a bit for each stroke, which tells its side of that stroke. */
  classes: Uint8Array;
  /** A class for every row. */
  predicted: Float64Array;
}

export const isLoop = (stroke: Stroke): boolean => isSameJson(stroke[0], stroke.at(-1));

/** The two points of a drawing that is one straight line. */
export const lineOf = (drawing: Drawing | null): Stroke | undefined =>
  drawing?.length === 1 && drawing[0].length === 2 ? drawing[0] : undefined;

/** Each end of an open stroke, after the point before it. The stroke goes on that way for ever. */
export const endsOf = (stroke: Stroke): [before: Position, end: Position][] =>
  isLoop(stroke)
    ? []
    : [
        [stroke[1], stroke[0]],
        [stroke[stroke.length - 2], stroke[stroke.length - 1]],
      ];

/** Gives the x of each place where the stroke crosses a height. A place's side is the parity of the crossings to its right. */
function crosser(stroke: Stroke): (y: number) => number[] {
  const ends = endsOf(stroke);
  return (y) => {
    const found: number[] = [];
    for (let i = 1; i < stroke.length; i++) {
      const a = stroke[i - 1];
      const b = stroke[i];
      if (a[1] > y !== b[1] > y) found.push(a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]));
    }
    for (const [before, end] of ends) {
      const [across, up] = [end[0] - before[0], end[1] - before[1]];
      // A level end counts as rising, infinitely far away.
      if (end[1] > y !== up >= 0) found.push(up ? end[0] + ((y - end[1]) / up) * across : across * Infinity);
    }
    return found;
  };
}

function distanceTo([[ax, ay], [bx, by]]: Stroke, [x, y]: Position): number {
  const length = Math.hypot(bx - ax, by - ay);
  return Math.abs(((bx - ax) / length) * (y - ay) - ((by - ay) / length) * (x - ax));
}

function classify({ data, view }: Scene, drawing: Drawing): Sides {
  const { cells, columns, targets, test, classes: labels } = encoded(data);
  const [xAxis, yAxis = xAxis] = view.axes;
  const placeOf = (row: number): Position => [cells[row * columns.length + xAxis], cells[row * columns.length + yAxis]];
  const crossers = drawing.map(crosser);
  /** A row that lacks a cell is in no part. */
  const parts = Int16Array.from(targets, (_, row) => {
    const [x, y] = placeOf(row);
    if (Number.isNaN(x + y)) return -1;
    return crossers.reduce((part, cross, i) => part | ((cross(y).filter((at) => at > x).length & 1) << i), 0);
  });

  const overall = labels.map(() => 0);
  const votes = new Map<number, number[]>();
  for (const [row, part] of parts.entries()) {
    if (test[row]) continue;
    const counts = votes.get(part) ?? labels.map(() => 0);
    votes.set(part, counts);
    counts[targets[row]]++;
    overall[targets[row]]++;
  }
  // A tie, or a part with no training rows, goes to the class that is commoner overall.
  const winner = (counts: number[]) =>
    counts.reduce((best, count, i) => ((count - counts[best] || overall[i] - overall[best]) > 0 ? i : best), 0);
  const commonest = winner(overall);
  const classes = new Uint8Array(2 ** drawing.length).fill(commonest);
  for (const [part, counts] of votes) if (part >= 0) classes[part] = winner(counts);
  const predicted = Float64Array.from(parts, (part) => classes[part] ?? commonest);

  const isRight = (row: number) => predicted[row] === targets[row];
  const [training, testing] = [0, 1].map((heldOut) => [...test.keys()].filter((row) => test[row] === heldOut));
  const score = (rows: number[]) => (rows.length > 0 ? { accuracy: rows.filter(isRight).length / rows.length } : {});
  const line = lineOf(drawing);
  const placed = training.filter((row) => parts[row] >= 0);
  const hasMargin = line && votes.has(0) && votes.has(1) && classes[0] !== classes[1] && placed.every(isRight);
  const marginWidth = hasMargin
    ? 2 * placed.reduce((least, row) => Math.min(least, distanceTo(line, placeOf(row))), Infinity)
    : undefined;
  const facts = { train: score(training), test: score(testing), strokes: drawing.length, isLine: !!line, marginWidth };
  return { drawing, facts, classes, predicted };
}

const latest = new WeakMap<Drawing, { scene: Scene; sides: Sides }>();

/** Undefined if there is no drawing, or nothing for it to learn its classes from. Cheap when asked again. */
export function sidesOf(scene: Scene): Sides | undefined {
  const { drawing, data, view } = scene;
  if (!drawing || !canDraw(scene) || !data.test.includes(false)) return undefined;
  const known = latest.get(drawing);
  if (known?.scene.data === data && known.scene.view.axes === view.axes) return known.sides;
  const sides = classify(scene, drawing);
  latest.set(drawing, { scene, sides });
  return sides;
}

/** The class at the centre of each pixel of a square picture, from the top row down. */
export function paintSides(
  { drawing, classes }: Sides,
  { xRange, yRange }: Pick<Viewport, "xRange" | "yRange">,
  side: number,
): Uint8Array {
  const labels = new Uint8Array(side * side);
  const crossers = drawing.map(crosser);
  for (let row = 0; row < side; row++) {
    const y = yRange[1] - ((row + 0.5) / side) * span(yRange);
    // At each index, the strokes that cross with just so many pixels to their left.
    const flips = new Uint16Array(side + 1);
    for (const [i, cross] of crossers.entries())
      for (const x of cross(y))
        flips[Math.max(0, Math.min(side, Math.ceil(((x - xRange[0]) / span(xRange)) * side - 0.5)))] ^= 1 << i;
    for (let column = side - 1, part = 0; column >= 0; column--) {
      part ^= flips[column + 1];
      labels[row * side + column] = classes[part];
    }
  }
  return labels;
}

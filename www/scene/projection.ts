/** A scene's data as the model and the plot see it. Scenes are immutable, so all of it is cached. */

import type { SceneData } from "../data/rows.ts";
import { type Column, decodeCell, type Encoded, encode, encodeRows } from "../engine/encode.ts";
import type { Cell, Label, Row, Viewport } from "../engine/types.ts";
import type { Position, Scene } from "./scene.ts";

/** How much of a category's band its points are spread over. */
const JITTER = 0.7;
/** How much of a curve's height the equal rows of a class are spread over. */
const FAN = 0.1;

// Only the latest few are kept: the undo history holds on to many more data sets than are in use.
const encodings: [WeakRef<SceneData>, Encoded][] = [];
const KEPT_ENCODINGS = 4;

/** The encoding of `data`, if it is `before` with some numbers moved, as in each frame of a drag. */
function patched(before: SceneData | undefined, encoding: Encoded, data: SceneData): Encoded | undefined {
  const isAlike = (["y", "test", "classes", "weights", "features"] as const).every(
    (name) => before?.[name] === data[name],
  );
  if (!before || !isAlike || encoding.columns.some(({ categories }) => categories)) return undefined;
  const cells = encoding.cells.slice();
  for (let i = 0; i < data.x.length; i++) {
    const row = data.x[i];
    if (row === before.x[i]) continue;
    if (row.some((cell) => typeof cell === "string")) return undefined;
    cells.set(encodeRows([row], encoding.columns), i * encoding.columns.length);
  }
  return { ...encoding, cells };
}

/** Every column of the data. */
export function encoded(data: SceneData): Encoded {
  const known = encodings.find(([key]) => key.deref() === data);
  if (known) return known[1];
  const [latest] = encodings;
  const encoding =
    (latest && patched(latest[0].deref(), latest[1], data)) ??
    encode(data, data.classes.length > 0 ? "classify" : "regress");
  encodings.unshift([new WeakRef(data), encoding]);
  encodings.length = Math.min(encodings.length, KEPT_ENCODINGS);
  return encoding;
}

/** Each column's median or commonest category, from at most a thousand evenly spaced rows. */
function typicalRow({ columns, cells, targets }: Encoded): Row {
  const stride = Math.ceil(targets.length / 1000);
  return columns.map((column, j) => {
    const known: number[] = [];
    for (let i = 0; i < targets.length; i += stride) known.push(cells[i * columns.length + j]);
    const sorted = Float64Array.from(known.filter(Number.isFinite)).sort();
    if (!column.categories) return sorted[sorted.length >> 1] ?? 0;
    const counts = column.categories.map(() => 0);
    let commonest = sorted[0] ?? Number.NaN;
    for (const code of sorted) if (++counts[code] > counts[commonest]) commonest = code;
    return decodeCell(column, commonest);
  });
}

/** The row that was asked for. A cell that its column can no longer hold, such as a deleted category, is typical. */
function sliceRow(data: Encoded, asked: Row | null): Row {
  const fits = (cell: Cell, j: number) =>
    cell === null || (data.columns[j].categories?.includes(`${cell}`) ?? typeof cell === "number");
  return asked?.every(fits) ? asked : typicalRow(data).map((cell, j) => (asked && fits(asked[j], j) ? asked[j] : cell));
}

function pickColumns(data: Encoded, picked: readonly number[]): Encoded {
  const cells = new Float64Array(data.targets.length * picked.length);
  for (let i = 0; i < cells.length; i++) {
    cells[i] = data.cells[Math.floor(i / picked.length) * data.columns.length + picked[i % picked.length]];
  }
  return { ...data, columns: picked.map((j) => data.columns[j]), cells };
}

function positions({ columns, cells }: Encoded, ids: readonly number[], column: number, spread: number): Float64Array {
  const along = new Float64Array(ids.length);
  for (let i = 0; i < along.length; i++) along[i] = cells[i * columns.length + column];
  if (columns[column].categories) {
    for (let i = 0; i < along.length; i++) along[i] += JITTER * (((0.5 + ids[i] * spread) % 1) - 0.5);
  }
  return along;
}

/** On a curve, the classes lie evenly from 0 to 1. */
export const classHeight = (index: number, classes: number): number => index / (classes - 1 || 1);

/** A curve's rows stand at their targets. Those of a class that would hide each other fan out. */
function heights({ targets, classes }: Encoded, xs: Float64Array): Float64Array {
  if (classes.length === 0) return targets;
  const seen = classes.map(() => new Map<number, number>());
  return targets.map((index, row) => {
    const earlier = seen[index].get(xs[row]) ?? 0;
    seen[index].set(xs[row], earlier + 1);
    return classHeight(index, classes.length) + FAN * (((0.5 + earlier * 0.618034) % 1) - 0.5);
  });
}

export class Projection {
  /** Every column. */
  readonly all: Encoded;
  /** The columns that the model is trained on. */
  readonly data: Encoded;
  /** Where each row is drawn; NaN if it lacks that cell, or is a test row and those are left out. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  /** The whole row that the plot passes through. */
  readonly at: Row;
  /** Whether the model sees columns that the plot does not. */
  readonly isSlice: boolean;
  /** Whether the plot is one column against the target. */
  readonly isCurve: boolean;
  readonly #scene: Scene;

  private constructor(scene: Scene, previous?: Projection) {
    const { axes, at } = scene.view;
    const isWide = scene.data.features.length > axes.length;
    const before = previous ? previous.#scene : undefined;
    const sameRows = before?.data === scene.data ? previous : undefined;
    this.#scene = scene;
    this.isCurve = axes.length === 1;
    this.all = sameRows?.all ?? encoded(scene.data);
    this.isSlice = isWide && scene.trainOn === "all";
    // The same `data` lets a worker keep its fit while only the slice moves.
    const samePick = sameRows && !sameRows.isSlice && before?.view.axes === axes ? sameRows.data : undefined;
    this.data = isWide && !this.isSlice ? (samePick ?? pickColumns(this.all, axes)) : this.all;
    // Two irrational steps scatter points evenly over a band, and the same way each time.
    this.xs = positions(this.all, scene.data.ids, axes[0], 0.7548776662);
    this.ys =
      axes.length === 1 ? heights(this.all, this.xs) : positions(this.all, scene.data.ids, axes[1], 0.569840291);
    if (!scene.annotation.testPoints) this.xs = this.xs.map((x, row) => (this.all.test[row] ? Number.NaN : x));
    this.at = isWide ? sliceRow(this.all, at) : axes.map(() => null);
  }

  /** `previous` itself, if nothing that it depends on has changed. */
  static of(scene: Scene, previous?: Projection): Projection {
    const inputs = ({ data, trainOn, view, annotation }: Scene) => [
      data,
      trainOn,
      view.axes,
      view.at,
      annotation.testPoints,
    ];
    const before = previous && inputs(previous.#scene);
    return previous && inputs(scene).every((input, i) => input === before?.[i])
      ? previous
      : new Projection(scene, previous);
  }

  /** The column along x (0) or y (1). */
  column(axis: number): Column {
    const { data, view } = this.#scene;
    return this.all.columns[view.axes[axis]] ?? { name: data.target || "y", categories: null };
  }

  /** On a curve, the value or the nearest class at a place. A plane's places have none. */
  targetAt([, height]: Position): Label | undefined {
    const { classes } = this.all;
    if (!this.isCurve) return undefined;
    return classes[Math.round(Math.max(0, Math.min(1, height)) * (classes.length - 1))] ?? height;
  }

  /** A whole row of the data at a place on the plot, its other cells taken from `others`. */
  rowAt(position: Position, others: Row = this.at): Row {
    const row = [...others];
    this.#scene.view.axes.forEach((column, axis) => {
      const { categories } = this.column(axis);
      const band = Math.max(0, Math.min(Math.round(position[axis]), (categories?.length ?? 0) - 1));
      row[column] = categories ? categories[band] : position[axis];
    });
    return row;
  }

  /** A whole row cut down to the columns that the model is trained on. */
  modelRow(row: Row): Row {
    return this.data === this.all ? row : this.#scene.view.axes.map((column) => row[column]);
  }

  /** A window as the model takes it. Both axes of a curve name its column. */
  viewport({ xRange, yRange }: Pick<Viewport, "xRange" | "yRange">): Viewport {
    const { axes } = this.#scene.view;
    const [x, y = x] = this.data === this.all ? axes : axes.keys();
    return { xRange, yRange, axes: [x, y], at: this.modelRow(this.at) };
  }
}

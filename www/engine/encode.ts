/** Turns rows of cells into the flat numbers that the wasm module takes, refusing what is malformed. */
import { EngineError } from "./error.ts";
import type { Cell, Data, Label, Row, Task } from "./types.ts";

export const LIMITS = { rows: 100_000, columns: 200, classes: 32, magnitude: 1e100 } as const;

export interface Column {
  name: string;
  /** Sorted by code point; null for a numeric column. */
  categories: string[] | null;
}

export interface Encoded {
  columns: Column[];
  /** Row by row: a number, a category's index, or NaN for a missing cell. */
  cells: Float64Array;
  /** A class's index, or the value for regression. */
  targets: Float64Array;
  /** Empty for regression. */
  classes: Label[];
  weights: Float64Array | undefined;
  /** 1 for a row that is held out of training. */
  test: Uint8Array;
}

export const trainingRows = ({ test }: Pick<Encoded, "test">): number =>
  test.reduce((count, heldOut) => count + 1 - heldOut, 0);

/** Whether a worker has no room for several copies of the table. */
export const isHuge = ({ targets, columns }: Encoded): boolean => targets.length * columns.length > 2_500_000;

/** Numbers by value, then text by code point (which `<` is not, beyond the first 65,536). */
export function compareLabels(a: Label, b: Label): number {
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  if (typeof b === "number") return 1;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

const isList = (value: unknown): boolean => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
const isNumber = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LIMITS.magnitude;
const isLabel = (value: unknown): value is Label => isNumber(value) || typeof value === "string";
const shown = (value: unknown) => (typeof value === "object" && value !== null ? "{…}" : String(value).slice(0, 60));
const indexOf = <T>(items: readonly T[]) => new Map(items.map((item, i) => [item, i]));

export function checkLimit(what: "rows" | "columns" | "classes", count: number): void {
  if (count > LIMITS[what]) throw new EngineError(`limit.${what}`, { count, limit: LIMITS[what] });
}

function checkShape(rows: readonly Row[], width: number): void {
  if (!isList(rows)) throw new EngineError("data.list", { name: "rows" });
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row)) throw new EngineError("data.row", { row: i + 1 });
    if (row.length !== width) throw new EngineError("data.width", { row: i + 1, count: row.length, width });
  }
}

/**
 * Copies a row if it holds only numbers. Rows with text or gaps must be kept from this loop: once it has met one,
 * V8 boxes every number that it reads, which makes it six times slower, mostly in collecting garbage.
 */
function copyNumbers(row: Row, cells: Float64Array, start: number): boolean {
  for (let j = 0; j < row.length; j++) {
    const cell = row[j];
    if (!isNumber(cell)) return false;
    cells[start + j] = cell;
  }
  return true;
}

/** Gives an array of this length, for cells to be written to. */
type Room = (length: number) => Float64Array;

const fresh: Room = (length) => new Float64Array(length);
let latest: WeakRef<Float64Array> | undefined;

/** For cells that are copied to wasm at once: the next call overwrites them. Fresh memory takes as long as reading the rows. */
export const scratch: Room = (length) => {
  const spare = latest?.deref();
  if (spare && spare.length >= length) return spare.subarray(0, length);
  const cells = fresh(length);
  latest = new WeakRef(cells);
  return cells;
};

/** A column's labels, numbered as they first appear. */
type Seen = Map<Label, number>;

function placeIn(seen: Seen, label: Label): number {
  return seen.get(label) ?? seen.set(label, seen.size).size - 1;
}

/**
 * Reads every cell once. A column that has a `Seen` gets its labels' numbers. Text gives a numeric column one if
 * `learns`, and is refused otherwise.
 */
function readCells(rows: readonly Row[], columns: readonly Column[], learns: boolean, room: Room) {
  const width = columns.length;
  checkShape(rows, width);
  const cells = room(rows.length * width);
  const labels = columns.map(({ categories }): Seen | undefined => (categories ? new Map() : undefined));
  let hasText = labels.some(Boolean);
  function readOther(cell: Cell, i: number, j: number): number {
    if (cell === null) return Number.NaN;
    if (learns && typeof cell === "string" && !labels[j]) {
      const seen: Seen = new Map();
      for (let above = j; above < i * width; above += width) {
        if (!Number.isNaN(cells[above])) cells[above] = placeIn(seen, cells[above]);
      }
      labels[j] = seen;
      hasText = true;
    }
    const seen = labels[j];
    if (seen && isLabel(cell)) return placeIn(seen, cell);
    throw new EngineError("data.cell", { row: i + 1, column: columns[j].name, value: shown(cell) });
  }
  function readRow(row: Row, i: number): void {
    for (let j = 0; j < width; j++) {
      const cell = row[j];
      if (isNumber(cell) && labels[j] === undefined) cells[i * width + j] = cell;
      else cells[i * width + j] = readOther(cell, i, j);
    }
  }
  for (let i = 0; i < rows.length; i++) {
    const mayBePlain = i > 0 && !hasText && !rows[i].includes(null);
    if (!mayBePlain || !copyNumbers(rows[i], cells, i * width)) readRow(rows[i], i);
  }
  return { cells, labels };
}

const codes = new WeakMap<Column, Map<string, number>>();

/** Turns labels' numbers into categories' indices. A label that is not in its column's list is a missing cell. */
function recode({ cells, labels }: ReturnType<typeof readCells>, columns: readonly Column[]): Float64Array {
  for (const [j, seen] of labels.entries()) {
    if (!seen) continue;
    const indices = codes.get(columns[j]) ?? indexOf(columns[j].categories ?? []);
    codes.set(columns[j], indices);
    const recoded = Float64Array.from(seen.keys(), (label) => indices.get(`${label}`) ?? Number.NaN);
    for (let at = j; at < cells.length; at += columns.length) {
      if (!Number.isNaN(cells[at])) cells[at] = recoded[cells[at]];
    }
  }
  return cells;
}

export const encodeRows = (rows: readonly Row[], columns: readonly Column[], room = fresh): Float64Array =>
  recode(readCells(rows, columns, false, room), columns);

export const decodeCell = ({ categories }: Column, cell: number): Cell =>
  Number.isNaN(cell) ? null : (categories?.[cell] ?? cell);

export const decodeRow = ({ columns, cells }: Encoded, row: number): Cell[] =>
  columns.map((column, j) => decodeCell(column, cells[row * columns.length + j]));

/** A class's label, or for regression the value itself. */
export const decodeTarget = ({ classes }: Encoded, target: number): Label => classes[target] ?? target;

function checkLengths(data: Data): void {
  for (const name of ["x", "y", "features", "weights", "test", "classes"] as const) {
    const list = data?.[name];
    if (list === undefined && name !== "x" && name !== "y") continue;
    if (!list || !isList(list)) throw new EngineError("data.list", { name });
    const expected = name === "features" ? (data.x[0]?.length ?? list.length) : data.x.length;
    if (name !== "classes" && list.length !== expected) {
      throw new EngineError("data.length", { name, count: list.length, expected });
    }
  }
}

function encodeTargets({ y, classes: listed = [] }: Data, task: Task): Pick<Encoded, "targets" | "classes"> {
  if (task === "regress") {
    const bad = y.findIndex((value) => !isNumber(value));
    if (bad >= 0) throw new EngineError("data.value", { row: bad + 1, value: shown(y[bad]) });
    return { targets: Float64Array.from(y as readonly number[]), classes: [] };
  }
  // There are few classes, so a search through them beats hashing every label.
  const seen = [...new Set(listed)];
  if (!seen.every(isLabel)) throw new EngineError("data.classes");
  const targets = new Float64Array(y.length);
  for (let i = 0; i < y.length && seen.length <= LIMITS.classes; i++) {
    const label = y[i];
    let place = 0;
    while (place < seen.length && seen[place] !== label) place++;
    if (place === seen.length) {
      if (!isLabel(label)) throw new EngineError("data.target", { row: i + 1, value: shown(label) });
      seen.push(label === 0 ? 0 : label); // Not −0.
    }
    targets[i] = place;
  }
  if (seen.length > LIMITS.classes) checkLimit("classes", new Set([...y, ...listed]).size);
  const classes = [...seen].sort(compareLabels);
  const ranks = seen.map((label) => classes.indexOf(label));
  for (let i = 0; i < y.length; i++) targets[i] = ranks[targets[i]];
  return { targets, classes };
}

export function encode(data: Data, task: Task = "classify", room = fresh): Encoded {
  checkLengths(data);
  const { x, features, weights, test } = data;
  const width = isList(x[0]) ? x[0].length : (features?.length ?? 0);
  checkLimit("rows", x.length);
  checkLimit("columns", width);
  const badWeight = weights?.findIndex((weight) => !(isNumber(weight) && weight >= 0)) ?? -1;
  if (badWeight >= 0) throw new EngineError("data.weight", { row: badWeight + 1, value: shown(weights?.[badWeight]) });
  const columns = Array.from({ length: width }, (_, j): Column => {
    const name = features?.[j] ?? `x${j + 1}`;
    return { name: typeof name === "string" ? name : shown(name), categories: null };
  });
  // One text cell makes a column categorical.
  const read = readCells(x, columns, true, room);
  for (const [j, seen] of read.labels.entries()) {
    if (seen) columns[j].categories = [...new Set(Array.from(seen.keys(), String))].sort(compareLabels);
  }
  const held = new Uint8Array(x.length);
  if (test) for (let i = 0; i < held.length; i++) held[i] = test[i] ? 1 : 0;
  return {
    columns,
    cells: recode(read, columns),
    ...encodeTargets(data, task),
    weights: weights && Float64Array.from(weights),
    test: held,
  };
}

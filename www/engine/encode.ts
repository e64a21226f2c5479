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
const isLabel = (value: unknown): boolean => isNumber(value) || typeof value === "string";
const shown = (value: unknown) => (typeof value === "object" && value !== null ? "{…}" : String(value).slice(0, 60));
const indexOf = <T>(items: readonly T[]) => new Map(items.map((item, i) => [item, i]));

export function checkLimit(what: "rows" | "columns" | "classes", count: number): void {
  if (count > LIMITS[what]) throw new EngineError(`limit.${what}`, { count, limit: LIMITS[what] });
}

/** Checks the rows' shape and copies their numbers, in one pass. `mixed` marks the columns that hold anything else. */
function readNumbers(rows: readonly Row[], width: number): { cells: Float64Array; mixed: Uint8Array } {
  if (!isList(rows)) throw new EngineError("data.list", { name: "rows" });
  const [cells, mixed] = [new Float64Array(rows.length * width), new Uint8Array(width)];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row)) throw new EngineError("data.row", { row: i + 1 });
    if (row.length !== width) throw new EngineError("data.width", { row: i + 1, count: row.length, width });
    for (let j = 0; j < width; j++) {
      const cell = row[j];
      if (isNumber(cell)) cells[i * width + j] = cell;
      else mixed[j] = 1;
    }
  }
  return { cells, mixed };
}

const codes = new WeakMap<Column, Map<string, number>>();

/** A category that is not in the column's list is a missing cell. */
function writeColumn(rows: readonly Row[], columns: readonly Column[], j: number, cells: Float64Array): void {
  const column = columns[j];
  if (column.categories && !codes.has(column)) codes.set(column, indexOf(column.categories));
  const categories = codes.get(column);
  for (let i = 0; i < rows.length; i++) {
    const cell = rows[i][j];
    let encoded = Number.NaN;
    if (isNumber(cell) && !categories) encoded = cell;
    else if (categories && isLabel(cell)) encoded = categories.get(`${cell}`) ?? encoded;
    else if (cell !== null) throw new EngineError("data.cell", { row: i + 1, column: column.name, value: shown(cell) });
    cells[i * columns.length + j] = encoded;
  }
}

export function encodeRows(rows: readonly Row[], columns: readonly Column[]): Float64Array {
  return writeTheRest(rows, columns, readNumbers(rows, columns.length));
}

function writeTheRest(rows: readonly Row[], columns: readonly Column[], read: ReturnType<typeof readNumbers>) {
  for (let j = 0; j < columns.length; j++) {
    if (read.mixed[j] || columns[j].categories) writeColumn(rows, columns, j, read.cells);
  }
  return read.cells;
}

export const decodeCell = ({ categories }: Column, cell: number): Cell =>
  Number.isNaN(cell) ? null : (categories?.[cell] ?? cell);

export const decodeRow = ({ columns, cells }: Encoded, row: number): Cell[] =>
  columns.map((column, j) => decodeCell(column, cells[row * columns.length + j]));

/** A class's label, or for regression the value itself. */
export const decodeTarget = ({ classes }: Encoded, target: number): Label => classes[target] ?? target;

/** One text cell makes a column categorical. */
function categoriesOf(x: readonly Row[], j: number): string[] | null {
  if (!x.some((row) => typeof row[j] === "string")) return null;
  const present = new Set<Cell>(x.map((row) => row[j]));
  const labels = [...present].filter(isLabel);
  return [...new Set(labels.map(String))].sort(compareLabels);
}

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

export function encode(data: Data, task: Task = "classify"): Encoded {
  checkLengths(data);
  const { x, features, weights, test } = data;
  const width = isList(x[0]) ? x[0].length : (features?.length ?? 0);
  checkLimit("rows", x.length);
  checkLimit("columns", width);
  const read = readNumbers(x, width);
  const badWeight = weights?.findIndex((weight) => !(isNumber(weight) && weight >= 0)) ?? -1;
  if (badWeight >= 0) throw new EngineError("data.weight", { row: badWeight + 1, value: shown(weights?.[badWeight]) });
  const columns = Array.from({ length: width }, (_, j) => {
    const name = features?.[j] ?? `x${j + 1}`;
    return {
      name: typeof name === "string" ? name : shown(name),
      categories: read.mixed[j] ? categoriesOf(x, j) : null,
    };
  });
  const held = new Uint8Array(x.length);
  if (test) for (let i = 0; i < held.length; i++) held[i] = test[i] ? 1 : 0;
  return {
    columns,
    cells: writeTheRest(x, columns, read),
    ...encodeTargets(data, task),
    weights: weights && Float64Array.from(weights),
    test: held,
  };
}

/** A scene as JSON that compresses well and loses nothing. `docs/scene-format.md` describes it. */
import { generate, shapeAxes } from "../data/generate.ts";
import { DRAWN_NOISE, withNoise } from "../data/noise.ts";
import type { SceneData } from "../data/rows.ts";
import { checkLimit } from "../engine/encode.ts";
import type { Cell, Label, Row } from "../engine/types.ts";
import { byPlace } from "./annotation.ts";
import { completeScene, DEFAULTS } from "./complete.ts";
import type { SampleReference } from "./sample-rows.ts";
import { isSameJson, type Scene, type SceneInput, taskOf } from "./scene.ts";
import { extent } from "./view.ts";

const MAX_PLACES = 8;
/** Below this, sums and differences of whole numbers are exact. */
const MAX_UNITS = 1e15;

/** Cells as they are, or decimals as counts of their last place above `from`, all written to one width. */
type PackedColumn = readonly Cell[] | { places: number; from: number; digits: string };

interface PackedData extends Omit<SceneData, "x" | "y" | "test" | "ids" | "sheet"> {
  /** The built-in table that stands in for a generator. It gives only features, so the last column has every row. */
  sample?: SampleReference;
  /** For each row: 0 if it is in `columns`, or else how many of the generator's rows to go forward. */
  drawn?: readonly number[];
  /** The features, then the class's index or the value. */
  columns: readonly PackedColumn[];
  /** For each row: "1" if it is held out. For a generator's row, if that differs from the generator's split. */
  test: string;
}

export type PackedScene = Omit<SceneInput, "data"> & { data?: PackedData };

/** Rows that both ends of a link have: a generator's, or the features of a built-in table. */
type Original = Pick<SceneData, "x"> & Partial<Pick<SceneData, "y" | "test">>;

function packColumn(cells: readonly Cell[]): PackedColumn {
  if (cells.length === 0 || !cells.every((cell) => typeof cell === "number")) return cells;
  for (let places = 0; places <= MAX_PLACES; places++) {
    const scale = Number(`1e${places}`);
    const units = cells.map((cell) => Math.round(cell * scale));
    if (!units.every((count, row) => Math.abs(count) < MAX_UNITS && count / scale === cells[row])) continue;
    const [from, to] = extent(units) ?? [0, 0];
    const width = String(to - from).length;
    return { places, from, digits: units.map((count) => String(count - from).padStart(width, "0")).join("") };
  }
  return cells;
}

function unpackColumn(column: PackedColumn, length: number): readonly Cell[] {
  if (!("digits" in column)) return column;
  const { places, from, digits } = column;
  const [scale, width] = [Number(`1e${places}`), digits.length / length];
  if (!(Number.isInteger(width) && width > 0)) throw new RangeError("uneven digits");
  return Array.from({ length }, (_, row) => (from + Number(digits.slice(row * width, (row + 1) * width))) / scale);
}

/** Edits keep rows in order, so the generator's rows that remain are found in one pass. */
function findDrawn(data: SceneData, original: Original): number[] {
  const key = ({ x, y }: Original, row: number) => JSON.stringify([x[row], original.y && y?.[row]]);
  const places = new Map<string, number[]>();
  for (let row = original.x.length - 1; row >= 0; row--) {
    const text = key(original, row);
    (places.get(text) ?? places.set(text, []).get(text))?.push(row);
  }
  let last = -1;
  return data.x.map((_, row) => {
    const forward = Math.max(0, (places.get(key(data, row))?.pop() ?? last) - last);
    last += forward;
    return forward;
  });
}

/** A row's first cells with the columns of noise that follow from them, as far as `width`. */
const widened = (row: Row, width: number): Row =>
  row.length > DRAWN_NOISE && row.length < width
    ? withNoise(row, row.length - DRAWN_NOISE, width - row.length + DRAWN_NOISE, Math.random)
    : row;

/** `telling` is how many columns may imply the rest. */
function packData(data: SceneData, original: Original | undefined, telling: number): PackedData {
  const { x, y, test, ids: _, sheet: __, ...rest } = data;
  const drawn = original ? findDrawn(data, original) : undefined;
  const own = [...x.keys()].filter((row) => !drawn?.[row]);
  const target = (row: number) => (data.classes.length > 0 ? data.classes.indexOf(y[row]) : y[row]);
  const targets = (original?.y ? own : [...x.keys()]).map(target);
  const isImplied = own.every((row) => isSameJson(widened(x[row].slice(0, telling), x[row].length), x[row]));
  const columns = [
    ...data.features.slice(0, isImplied ? telling : undefined).map((_, column) => own.map((row) => x[row][column])),
    targets,
  ];
  let last = -1;
  const flags = test.map((held, row) => {
    last += drawn?.[row] ?? 0;
    return Number(held !== Boolean(drawn?.[row] && original?.test?.[last]));
  });
  return { ...rest, drawn, test: flags.join(""), columns: columns.map(packColumn) };
}

function unpackData({ sample: _, drawn, columns, test, ...rest }: PackedData, original: Original | undefined) {
  checkLimit("rows", test.length);
  checkLimit("columns", Math.max(columns.length - 1, original ? rest.features.length : 0));
  const count = drawn ? drawn.filter((forward) => !forward).length : test.length;
  const targetCount = original?.y ? count : test.length;
  const features = columns.slice(0, -1).map((column) => unpackColumn(column, count));
  const targets = unpackColumn(columns.at(-1) ?? [], targetCount);
  if (features.some(({ length }) => length !== count) || targets.length !== targetCount)
    throw new RangeError("uneven columns");
  const label = (i: number) => (rest.classes.length > 0 ? rest.classes[targets[i] as number] : targets[i]) as Label;
  let [last, own] = [-1, -1];
  const rows = Array.from(test, (flag, row) => {
    if (drawn?.[row] && original) {
      last += drawn[row];
      const y = original.y ? original.y[last] : label(row);
      return { x: original.x[last], y, held: Boolean(original.test?.[last]) !== (flag === "1") };
    }
    own++;
    const x = features.map((cells) => cells[own]);
    return {
      x: original ? widened(x, rest.features.length) : x,
      y: label(original?.y ? own : row),
      held: flag === "1",
    };
  });
  return { ...rest, x: rows.map(({ x }) => x), y: rows.map(({ y }) => y), test: rows.map(({ held }) => held) };
}

export function packScene(scene: Scene, table?: { sample: SampleReference; x: readonly Row[] }): PackedScene {
  const { data, ...rest } = { ...scene, annotation: byPlace(scene.annotation, scene.data) };
  const defaults: Record<string, unknown> = { ...DEFAULTS, model: undefined };
  const fields = Object.entries(rest).filter(([name, value]) => !isSameJson(value, defaults[name]));
  const original = scene.source && generate(scene.source, taskOf(scene), scene.testShare);
  const isUntouched =
    original &&
    Object.entries(data).every(
      ([name, value]) => name === "ids" || isSameJson(value, original[name as keyof SceneData]),
    );
  const telling = scene.source?.noiseColumns
    ? shapeAxes(scene.source, taskOf(scene)).length + DRAWN_NOISE
    : data.features.length;
  const packed = isUntouched ? undefined : { sample: table?.sample, ...packData(data, original ?? table, telling) };
  return { ...Object.fromEntries(fields), data: packed };
}

/** Throws an `EngineError` for a bad value, and any other error for a bad shape. `x` is the rows of its `sample`. */
export function unpackScene({ data, ...rest }: PackedScene, x?: readonly Row[]): Scene {
  if (!data) return completeScene(rest);
  const { source, model, testShare } = rest;
  const original = x ? { x } : data.drawn && completeScene({ source, model, testShare }).data;
  return completeScene({ ...rest, data: unpackData(data, original) });
}

/** Tables that are kept in wasm memory, so that every fit and every score of one shares its cells. */
import { RawData } from "#wasm/engine";
import { type Encoded, isHuge } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";

/** Among all columns. Each takes about a hundred bytes of wasm memory. */
const MAX_CATEGORIES = 2_000_000;

/** The training rows or the test rows of a table that is held. */
export interface Part extends Pick<Encoded, "targets" | "classes"> {
  /** @internal */
  raw: RawData;
  isTest: boolean;
}

const held = new WeakMap<Encoded, [train: Part, test: Part]>();

/** @internal `data` in wasm memory, copied there unless it is held. The handle is the caller's to free or hand over. */
export function trainingRowsOf(data: Encoded): RawData {
  const shared = held.get(data)?.[0].raw.share();
  if (shared) return shared;
  const { columns, cells, targets, classes, weights, test } = data;
  const count = columns.reduce((sum, { categories }) => sum + (categories?.length ?? 0), 0);
  if (count > MAX_CATEGORIES) throw new EngineError("limit.allCategories", { count, limit: MAX_CATEGORIES });
  return guarded(() => new RawData(columns, cells, targets, classes.length, weights, test));
}

/** Keeps `data` in wasm memory until `release`. Doing so again does nothing. */
export function hold(data: Encoded): void {
  if (held.has(data)) return;
  const { targets, test, classes } = data;
  const raw = trainingRowsOf(data);
  const part = (heldOut: number): Part => {
    // A plain loop, since a typed array's `filter` takes milliseconds on a large table.
    const own = new Float64Array(targets.length);
    let count = 0;
    for (let row = 0; row < own.length; row++) if (test[row] === heldOut) own[count++] = targets[row];
    return { raw, isTest: heldOut === 1, targets: own.subarray(0, count), classes };
  };
  held.set(data, [part(0), part(1)]);
  if (isHuge(data)) dropCells(data);
}

/** Lets JavaScript's copy go. Reading `cells` still works, but makes a whole new one, where `cellsOf` copies only some rows. */
function dropCells(data: Encoded): void {
  let copy: WeakRef<Float64Array> | undefined;
  Object.defineProperty(data, "cells", {
    get() {
      const cells = copy?.deref() ?? cellsOf(data, [...data.test.keys()]);
      copy = new WeakRef(cells);
      return cells;
    },
  });
}

export function release(data: Encoded): void {
  held.get(data)?.[0].raw.free();
  held.delete(data);
}

/** Of a table that is held, as every job's is. */
export const partOf = (data: Encoded, heldOut: number): Part => (held.get(data) as Part[])[heldOut];

/** A copy of the cells of some rows, which are in ascending order. */
export function cellsOf(data: Encoded, rows: readonly number[]): Float64Array {
  const [raw, width, { test }] = [held.get(data)?.[0].raw, data.columns.length, data];
  const cells = new Float64Array(rows.length * width);
  const passed = [0, 0];
  for (const [i, row] of rows.entries()) {
    for (let earlier = passed[0] + passed[1]; earlier < row; earlier++) passed[test[earlier]]++;
    const place = passed[test[row]];
    cells.set(
      raw && isHuge(data)
        ? raw.cells(test[row] === 1, place, place + 1)
        : data.cells.subarray(row * width, (row + 1) * width),
      i * width,
    );
  }
  return cells;
}

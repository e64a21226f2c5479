/** A scene's rows, and their identities. A selection, a carry or an open editor holds one of these, never a position. */
import type { Cell, Data, Label, Row } from "../engine/types.ts";

/** What an imported table had besides the data, for `predictions.csv`. It is never shared. */
export interface Sheet {
  /** By identity: how far the row was below the header, from 0. The unlabelled rows have the last identities. */
  places: readonly number[];
  /** The features of the rows that had no target. */
  unlabelled: readonly Row[];
  /** How many features came before the target. */
  targetAfter: number;
  /** The columns that were not ticked, from left to right, with their cells by identity. */
  unused: readonly { at: number; name: string; cells: readonly Cell[] }[];
}

export interface SceneData extends Data {
  features: readonly string[];
  test: readonly boolean[];
  /** Each row's identity, which stays with it through edits. They increase down the rows. */
  ids: readonly number[];
  /** Sorted. A class is listed even while it has no rows. Empty for regression. */
  classes: readonly Label[];
  /** The colours that were chosen for classes, by their names. */
  colours?: Readonly<Record<string, string | number>>;
  /** The name of the column that `y` came from, if it has one. */
  target: string;
  sheet?: Sheet;
}

export const LONGEST_CLASS_NAME = 60;

/** Above the place of any row in a table or a draw, so that an added row is never taken for one of those. */
const FIRST_ADDED = 1_000_000;
/** An identity is not used again even after an undo, since something may still hold it. */
let nextAdded = FIRST_ADDED;

/** The rows of a table or a draw are known by their first places. */
export const firstIds = (count: number): number[] => Array.from({ length: count }, (_, row) => row);

export function addedIds({ ids }: SceneData, count: number): number[] {
  const first = Math.max(nextAdded, (ids.at(-1) ?? 0) + 1);
  nextAdded = first + count;
  return firstIds(count).map((row) => first + row);
}

export const areIds = (ids: readonly number[], count: number): boolean =>
  ids.length === count && ids.every((id, row) => Number.isSafeInteger(id) && id > (ids[row - 1] ?? -1));

/** Where the row is now, if it is still there. Identities increase down the rows. */
export function rowWithId({ ids }: SceneData, id: number | undefined): number | undefined {
  if (id === undefined) return undefined;
  let [low, high] = [0, ids.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : undefined;
}

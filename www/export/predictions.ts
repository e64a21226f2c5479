/** The data with the model's answers, as rows for `writeTable`. An imported table keeps its sheet's layout. */

import type { SceneData, Sheet } from "../data/rows.ts";
import { decodeRow, decodeTarget, type Encoded, encodeRows } from "../engine/encode.ts";
import type { Cell, Row } from "../engine/types.ts";
import type { Wording } from "../engine/wording.ts";

export interface Answers {
  /** A class index or a value, for every row, and then for each of the sheet's unlabelled rows. */
  predicted: Float64Array;
  /** Row by row, one for each class. */
  scores: Float64Array;
}

/** Plain data, so that a worker can be sent it. */
export interface Predictions extends Answers {
  data: Encoded;
  ids: readonly number[];
  sheet: Sheet | undefined;
  header: Row;
  splits: [train: string, test: string, unlabelled: string, deleted: string];
}

/** Rows with the columns of `data` but no targets, to be answered for. */
export function unlabelledRows({ columns, classes }: Encoded, rows: readonly Row[]): Encoded {
  // A column of text has no categories if it is blank in every row of `data`.
  const known = (row: Row) => row.map((cell, j) => (typeof cell === "string" && !columns[j].categories ? null : cell));
  const [targets, test] = [new Float64Array(rows.length), new Uint8Array(rows.length)];
  return { columns, classes, cells: encodeRows(rows.map(known), columns), targets, weights: undefined, test };
}

/** Puts the target and the unused columns back among the features. */
function inSheetOrder(
  sheet: Sheet | undefined,
  features: Row,
  target: Cell,
  unusedCell: (column: Sheet["unused"][number]) => Cell,
): Cell[] {
  const row = [...features];
  const unused = sheet?.unused ?? [];
  row.splice(sheet?.targetAfter ?? features.length, 0, target);
  for (const column of unused) row.splice(column.at, 0, unusedCell(column));
  return row;
}

export function layoutOf(
  { features, target, classes, ids, sheet }: SceneData,
  words: Wording,
): Omit<Predictions, keyof Answers | "data"> {
  const targetName = target || words.text(classes.length > 0 ? "csv.class" : "csv.value");
  const header = [
    ...inSheetOrder(sheet, features, targetName, ({ name }) => name),
    words.text("csv.split"),
    words.text("csv.predicted"),
    ...classes.map((label) => words.text("csv.score", { label: String(label) })),
  ];
  const [train, test] = [words.text("csv.train"), words.text("csv.test")];
  return { ids, sheet, header, splits: [train, test, words.text("csv.unlabelled"), words.text("csv.deleted")] };
}

export function predictionRows({ data, ids, sheet, predicted, scores, header, splits }: Predictions): Row[] {
  const { classes, targets, test } = data;
  const { places = [], unlabelled = [] } = sheet ?? {};
  const cellsOf = (id: number, features: Row, target: Cell) =>
    inSheetOrder(sheet, features, target, ({ cells }) => cells[id] ?? null);
  const answer = (i: number) => [
    decodeTarget(data, predicted[i]),
    ...classes.map((_, k) => Number(scores[i * classes.length + k].toPrecision(6))),
  ];
  const [noFeatures, noAnswer] = [data.columns.map(() => null), [null, ...classes.map(() => null)]];

  // Each row of the sheet has its line, even if it was blank, skipped or deleted. Rows that were added follow.
  const blank = header.map(() => null);
  const lines: Row[] = Array(places.reduce((end, place) => Math.max(end, place + 1), 0)).fill(blank);
  const put = (id: number, row: Row) => {
    lines[places[id] ?? lines.length] = row;
  };
  for (const [i, id] of ids.entries()) {
    put(id, [...cellsOf(id, decodeRow(data, i), decodeTarget(data, targets[i])), splits[test[i]], ...answer(i)]);
  }
  for (const [i, features] of unlabelled.entries()) {
    const id = places.length - unlabelled.length + i;
    put(id, [...cellsOf(id, features, null), splits[2], ...answer(ids.length + i)]);
  }
  for (const [id, place] of places.entries()) {
    if (lines[place] === blank) put(id, [...cellsOf(id, noFeatures, null), splits[3], ...noAnswer]);
  }
  return [header, ...lines];
}

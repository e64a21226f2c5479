/** Asks a model about many rows, a slice at a time. */
import type { Encoded } from "./encode.ts";
import type { Part } from "./held.ts";
import type { Model } from "./model.ts";
import { inPortions, type Sliced } from "./slices.ts";

export type Rows = Encoded | Part;

/** A class index or a value for each row, a score for each row and class, or how far each row leans to the second class. */
export type Question = "predict" | "scores" | "leanings";

export const answersInRow = ({ classes }: Rows, question: Question): number =>
  question === "scores" ? classes.length : 1;

/** The answers for every row, or for those from `first` to before `end`. */
export function* answering(
  model: Model,
  rows: Rows,
  question: Question,
  threshold?: number,
  [first, end] = [0, rows.targets.length],
): Sliced<Float64Array> {
  const each = answersInRow(rows, question);
  const all = new Float64Array((end - first) * each);
  const ask = (from: number, to: number) =>
    "raw" in rows
      ? model.raw[`${question}Held`](rows.raw, rows.isTest, from, to, threshold)
      : model.raw[question](rows.cells.subarray(from * rows.columns.length, to * rows.columns.length), threshold);
  yield* inPortions(end - first, 64, (from, to) => all.set(ask(first + from, first + to), from * each));
  return all;
}

/** Joins the answers for a table's training rows and its test rows. */
export function inRowOrder({ test }: Encoded, parts: readonly Float64Array[]): Float64Array<ArrayBuffer> {
  const all = new Float64Array(parts[0].length + parts[1].length);
  const [each, next] = [all.length / test.length, [0, 0]];
  for (let row = 0, at = 0; row < test.length; row++) {
    const part = test[row];
    for (let i = 0; i < each; i++) all[at++] = parts[part][next[part]++];
  }
  return all;
}

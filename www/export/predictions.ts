/** The data with the model's answers, as rows for `writeTable`. */
import { decodeRow, decodeTarget, type Encoded } from "../engine/encode.ts";
import type { Row } from "../engine/types.ts";
import type { Wording } from "../locales/wording.ts";

export interface Answers {
  /** A class index or a value, for every row. */
  predicted: Float64Array;
  /** Row by row, one for each class. */
  scores: Float64Array;
}

/** Plain data, so that a worker can be sent it. */
export interface Predictions extends Answers {
  data: Encoded;
  header: string[];
  splits: [train: string, test: string];
}

export function headingsOf(data: Encoded, target: string, words: Wording): Pick<Predictions, "header" | "splits"> {
  const header = [
    ...data.columns.map(({ name }) => name),
    target || words.text(data.classes.length > 0 ? "csv.class" : "csv.value"),
    words.text("csv.split"),
    words.text("csv.predicted"),
    ...data.classes.map((label) => words.text("csv.score", { label: String(label) })),
  ];
  return { header, splits: [words.text("csv.train"), words.text("csv.test")] };
}

export function predictionRows({ data, predicted, scores, header, splits }: Predictions): Row[] {
  const { classes, targets, test } = data;
  const row = (target: number, i: number): Row => [
    ...decodeRow(data, i),
    decodeTarget(data, target),
    splits[test[i]],
    decodeTarget(data, predicted[i]),
    ...classes.map((_, k) => Number(scores[i * classes.length + k].toPrecision(6))),
  ];
  return [header, ...Array.from(targets, row)];
}

/** The data with the model's answers, as rows for `writeTable`. */
import type { Data, Label, Row } from "../engine/types.ts";
import type { Wording } from "../locales/wording.ts";

export interface Answers {
  predicted: readonly Label[];
  /** One per class in each row. Not used for regression. */
  scores: readonly (readonly number[])[];
  classes: readonly Label[];
}

/** The header, then the rows. */
export function predictionRows(data: Data & { target?: string }, answers: Answers, words: Wording): Row[] {
  const { predicted, scores, classes } = answers;
  const header = [
    ...(data.features ?? []),
    data.target || (classes.length > 0 ? words.text("csv.class") : words.text("csv.value")),
    words.text("csv.split"),
    words.text("csv.predicted"),
    ...classes.map((label) => words.text("csv.score", { label: String(label) })),
  ];
  const [train, test] = [words.text("csv.train"), words.text("csv.test")];
  const rounded = (score: number) => Number(score.toPrecision(6));
  const row = (cells: Row, i: number): Row => [
    ...cells,
    data.y[i],
    data.test?.[i] ? test : train,
    predicted[i],
    ...classes.map((_, k) => rounded(scores[i][k])),
  ];
  return [header, ...data.x.map(row)];
}

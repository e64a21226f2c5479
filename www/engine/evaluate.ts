/**
 * Scoring on encoded data. Long jobs are generators that yield every few milliseconds, so that a
 * worker can pause or drop them; one that is dropped with `return()` frees what it holds.
 */
import * as wasm from "#wasm/engine";
import { answering, type Question, type Rows } from "./answers.ts";
import type { Encoded } from "./encode.ts";
import type { Ranking } from "./generated.ts";
import { cellsOf } from "./held.ts";
import type { Model } from "./model.ts";
import type { Sliced } from "./slices.ts";
import { aboutSoMany } from "./thin.ts";
import { goingTo, Training } from "./training.ts";
import type { Metrics, Spec } from "./types.ts";

/** One point for each distinct score, from the highest down, after a first where no row is claimed. */
export interface Curves {
  /** The score of the last rows claimed. For two classes it is on the scale of a decision threshold. */
  thresholds: number[];
  falsePositiveRate: number[];
  /** Also the true positive rate. */
  recall: number[];
  precision: number[];
  /** Null unless there are rows both in and out of the class. */
  auc: number | null;
  /** Null if the class has no rows. */
  averagePrecision: number | null;
}

const SHUFFLES = 5;

export const errorOf = ({ accuracy, rmse }: Metrics): number | null => (accuracy === null ? rmse : 1 - accuracy);

/** The rows that `keep` accepts, or about `limit` of them. None is held out. */
export function rowsOf(data: Encoded, keep: (row: number) => boolean, limit = Number.POSITIVE_INFINITY): Encoded {
  const rows = aboutSoMany(Array.from(data.targets.keys()).filter(keep), limit);
  const pick = (values: Float64Array) => Float64Array.from(rows, (row) => values[row]);
  const { columns, classes, targets, weights } = data;
  const test = new Uint8Array(rows.length);
  return {
    columns,
    classes,
    cells: cellsOf(data, rows),
    targets: pick(targets),
    weights: weights && pick(weights),
    test,
  };
}

/** Lends `use` the model fitted on the rows that are not held out. */
export function* withFitted<T>(spec: Spec, data: Encoded, use: (model: Model) => Sliced<T>): Sliced<T> {
  const training = new Training(spec, data);
  let model: Model;
  try {
    yield* goingTo(training);
    model = training.model();
  } finally {
    training.free();
  }
  try {
    return yield* use(model);
  } finally {
    model.free();
  }
}

export function predictRows(model: Model, data: Rows, threshold?: number): Sliced<Float64Array> {
  return answering(model, data, "predict", threshold);
}

export function* measuring(model: Model, data: Rows, threshold?: number): Sliced<Metrics> {
  return wasm.metrics(data.targets, yield* predictRows(model, data, threshold), data.classes.length);
}

/** The curves of each class against the rest. */
export function* ranking(
  model: Model,
  data: Rows,
  ask = (question: Question) => answering(model, data, question),
): Sliced<Curves[]> {
  const classes = data.classes.length;
  const scores = yield* ask("scores");
  const leanings = classes === 2 ? yield* ask("leanings") : undefined;
  return data.classes.map((_, positive) => {
    const { rows, truePositives, falsePositives, auc, averagePrecision }: Ranking = wasm.ranking(
      model.raw,
      scores,
      data.targets,
      positive,
    );
    const rate = (counts: number[]) => [0, ...counts.map((count) => count / (counts.at(-1) || 1))];
    const level = (row: number) => {
      if (!leanings) return scores[row * classes + positive];
      return positive === 1 ? leanings[row] : 1 - leanings[row];
    };
    return {
      thresholds: [Number.POSITIVE_INFINITY, ...rows.map(level)],
      falsePositiveRate: rate(falsePositives),
      recall: rate(truePositives),
      precision: [1, ...truePositives.map((hits, i) => hits / (hits + falsePositives[i]))],
      auc,
      averagePrecision,
    };
  });
}

/** For each column, how much the error rises when it is shuffled. */
export function* shuffling(model: Model, data: Encoded): Sliced<number[]> {
  const [width, cells] = [data.columns.length, data.cells.slice()];
  const shuffled = { ...data, cells };
  const before = errorOf(yield* measuring(model, data)) ?? 0;
  const rises = data.columns.map(() => 0);
  const arrange = (column: number, order: Iterable<number>) => {
    let row = 0;
    for (const from of order) cells[row++ * width + column] = data.cells[from * width + column];
  };
  for (const column of rises.keys()) {
    for (let repeat = 0; repeat < SHUFFLES; repeat++) {
      arrange(column, wasm.shuffledRows(data.targets.length, column, repeat));
      rises[column] += ((errorOf(yield* measuring(model, shuffled)) ?? 0) - before) / SHUFFLES;
      yield;
    }
    arrange(column, data.targets.keys());
  }
  return rises;
}

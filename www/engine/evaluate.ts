/**
 * Scoring on encoded data. Long jobs are generators that yield every few milliseconds, so that a
 * worker can pause or drop them; one that is dropped with `return()` frees what it holds.
 */
import * as wasm from "#wasm/engine";
import type { Encoded } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";
import type { Ranking } from "./generated.ts";
import type { Model } from "./model.ts";
import { inPortions, SLICE_MS, type Sliced } from "./slices.ts";
import { aboutSoMany } from "./thin.ts";
import { Training, trainingRowsOf, withTrainingRows } from "./training.ts";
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

export interface CrossValidation {
  folds: Metrics[];
  /** The mean over the folds of the share misclassified, or of the RMSE. */
  error: number;
  standardError: number;
}

const SHUFFLES = 5;
/** The fold of a row that takes no part. */
const NO_FOLD = -1;

export const errorOf = ({ accuracy, rmse }: Metrics): number | null => (accuracy === null ? rmse : 1 - accuracy);
const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The rows that `keep` accepts, or about `limit` of them. None is held out. */
export function rowsOf(data: Encoded, keep: (row: number) => boolean, limit = Number.POSITIVE_INFINITY): Encoded {
  const rows = aboutSoMany(Array.from(data.targets.keys()).filter(keep), limit);
  const width = data.columns.length;
  const cells = new Float64Array(rows.length * width);
  for (const [i, row] of rows.entries()) cells.set(data.cells.subarray(row * width, (row + 1) * width), i * width);
  const pick = (values: Float64Array) => Float64Array.from(rows, (row) => values[row]);
  const weights = data.weights && pick(data.weights);
  return { ...data, cells, targets: pick(data.targets), weights, test: new Uint8Array(rows.length) };
}

/** Lends `use` the model fitted on the rows that are not held out. */
export function* withFitted<T>(spec: Spec, data: Encoded, use: (model: Model) => Sliced<T>): Sliced<T> {
  const training = new Training(spec, data);
  let model: Model;
  try {
    while (!training.goTo(Number.POSITIVE_INFINITY, SLICE_MS)) yield;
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

/** The answers of `ask`, which gives `each` numbers a row, for every row. */
function* answers({ cells, columns, targets }: Encoded, each: number, ask: (cells: Float64Array) => Float64Array) {
  const all = new Float64Array(targets.length * each);
  yield* inPortions(targets.length, 64, (from, to) => {
    all.set(ask(cells.subarray(from * columns.length, to * columns.length)), from * each);
  });
  return all;
}

export function predictRows(model: Model, data: Encoded, threshold?: number): Sliced<Float64Array> {
  return answers(data, 1, (cells) => model.raw.predict(cells, threshold));
}

/** Row by row, one for each class. */
export function scoreRows(model: Model, data: Encoded): Sliced<Float64Array> {
  return answers(data, data.classes.length, (cells) => model.raw.scores(cells));
}

export function* measuring(model: Model, data: Encoded, threshold?: number): Sliced<Metrics> {
  return wasm.metrics(data.targets, yield* predictRows(model, data, threshold), data.classes.length);
}

/** The curves of each class against the rest. */
export function* ranking(model: Model, data: Encoded): Sliced<Curves[]> {
  const classes = data.classes.length;
  const scores = yield* scoreRows(model, data);
  const leanings = classes === 2 ? yield* answers(data, 1, (cells) => model.raw.leanings(cells)) : undefined;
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
  const rises = data.columns.map(() => 0);
  for (const column of rises.keys()) {
    for (let repeat = 0; repeat < SHUFFLES; repeat++) {
      const rise = withTrainingRows(data, (rows) => wasm.permutationImportance(model.raw, rows, column, repeat));
      rises[column] += rise / SHUFFLES;
      yield;
    }
  }
  return rises;
}

/** Each row's fold: as listed, or dealt at random with every class spread evenly. Test rows get none. */
export function assignFolds(data: Encoded, folds: number | readonly number[], seed = 0): Int32Array {
  const rows = data.targets.length;
  const isIndex = (value: number) => Number.isInteger(value) && value >= 0 && value < 2 ** 31;
  const valid = Array.isArray(folds) ? folds.length === rows && folds.every(isIndex) : isIndex(folds as number);
  if (!valid || folds === 0) throw new EngineError("evaluate.folds", { rows });
  if (typeof folds !== "number") return Int32Array.from(folds, (fold, row) => (data.test[row] ? NO_FOLD : fold));
  const dealt = withTrainingRows(data, (train) => wasm.folds(train, folds, seed));
  let next = 0;
  return Int32Array.from(data.test, (held) => (held ? NO_FOLD : dealt[next++]));
}

/** Preprocessing is part of each fit, so it sees neither the fold that is scored nor a test row. */
export function* crossValidating(
  spec: Spec,
  data: Encoded,
  folds: Int32Array,
  threshold?: number,
): Sliced<CrossValidation> {
  // Test rows have no fold, which keeps them out.
  const rows = trainingRowsOf({ ...data, test: new Uint8Array() });
  let validation: wasm.RawCrossValidation | undefined = guarded(
    () => new wasm.RawCrossValidation(spec, rows, folds, threshold),
  );
  const advance = (): Metrics[] | null => {
    try {
      return validation?.run(SLICE_MS);
    } catch (thrown) {
      // As in a training, a trap leaves it locked.
      if (thrown instanceof WebAssembly.RuntimeError) validation = undefined;
      throw thrown;
    }
  };
  let scored: Metrics[] | null;
  try {
    for (scored = guarded(advance); !scored; scored = guarded(advance)) yield;
  } finally {
    validation?.free();
  }
  const errors = scored.map((metrics) => errorOf(metrics) ?? 0);
  const error = mean(errors);
  const variance = mean(errors.map((each) => (each - error) ** 2));
  return { folds: scored, error, standardError: Math.sqrt(variance / (errors.length - 1)) };
}

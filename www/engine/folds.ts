/** Cross-validation, fold by fold. */
import * as wasm from "#wasm/engine";
import type { Encoded } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";
import { errorOf } from "./evaluate.ts";
import { SLICE_MS, type Sliced } from "./slices.ts";
import { withTrainingRows } from "./training.ts";
import type { Metrics, Spec } from "./types.ts";

export interface CrossValidation {
  folds: Metrics[];
  /** The mean over the folds of the share misclassified, or of the RMSE. */
  error: number;
  standardError: number;
}

export interface Folds {
  /** Each training row's fold. Test rows take no part. */
  ofRows: Uint32Array;
  /** The folds that have rows, in ascending order. */
  names: Uint32Array;
}

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** As listed for every row, or dealt at random with every class spread evenly. */
export function assignFolds(data: Encoded, folds: number | readonly number[], seed = 0): Folds {
  const rows = data.targets.length;
  const isIndex = (value: number) => Number.isInteger(value) && value >= 0 && value < 2 ** 31;
  const valid = Array.isArray(folds) ? folds.length === rows && folds.every(isIndex) : isIndex(folds as number);
  if (!valid || folds === 0) throw new EngineError("evaluate.folds", { rows });
  const ofRows =
    typeof folds === "number"
      ? withTrainingRows(data, (train) => wasm.folds(train, folds, seed))
      : Uint32Array.from(folds.filter((_, row) => !data.test[row]));
  return { ofRows, names: Uint32Array.from(new Set(ofRows)).sort() };
}

/** Refuses folds that would leave none to train on. */
export function checkFolds({ targets }: Encoded, { names }: Folds): void {
  if (names.length < 2) throw new EngineError("evaluate.folds", { rows: targets.length });
}

/** Preprocessing is part of the fit, so it sees neither the fold that is scored nor a test row. */
export function* scoringFold(
  spec: Spec,
  data: Encoded,
  folds: Folds,
  name: number,
  threshold?: number,
): Sliced<Metrics> {
  checkFolds(data, folds);
  let fold: wasm.RawFold | undefined = withTrainingRows(
    data,
    (rows) => new wasm.RawFold(spec, rows, folds.ofRows, name, threshold),
  );
  const advance = (): Metrics | null => {
    try {
      return fold?.run(SLICE_MS);
    } catch (thrown) {
      // As in a training, a trap leaves it locked.
      if (thrown instanceof WebAssembly.RuntimeError) fold = undefined;
      throw thrown;
    }
  };
  try {
    for (;;) {
      const metrics = guarded(advance);
      if (metrics) return metrics;
      yield;
    }
  } finally {
    fold?.free();
  }
}

export function overFolds(folds: Metrics[]): CrossValidation {
  const errors = folds.map((metrics) => errorOf(metrics) ?? 0);
  const error = mean(errors);
  const variance = mean(errors.map((each) => (each - error) ** 2));
  return { folds, error, standardError: Math.sqrt(variance / (errors.length - 1)) };
}

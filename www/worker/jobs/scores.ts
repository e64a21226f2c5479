/** Fits a model and scores it. */
import { metrics } from "#wasm/engine";
import type { Encoded } from "../../engine/encode.ts";
import { predictRows } from "../../engine/evaluate.ts";
import type { Message, Metrics, Spec } from "../../engine/types.ts";
import type { Job, JobContext, Reached, Sliced } from "../protocol.ts";

/** Which model is being asked. */
export interface Subject {
  data: Encoded;
  spec: Spec;
  step: number | null;
}

export interface ScoresRequest extends Subject {
  threshold: number;
}

export interface Outcome {
  /** A class index or a value, for every row. */
  predicted: Float64Array;
  train: Metrics;
  test: Metrics;
  notes: Message[];
  /** For each setting that may be a word, the number in use. */
  chosen: Record<string, number>;
  step: number;
  steps: number;
  caption: Message;
}

export type ScoresUpdate =
  { kind: "progress"; share: number } | { kind: "fitted" } | { kind: "outcome"; outcome: Outcome };

export function score({ targets, test, classes }: Encoded, predicted: Float64Array, heldOut: 0 | 1): Metrics {
  if (!test.includes(1 - heldOut)) return metrics(targets, predicted, classes.length);
  const rows = test.includes(heldOut) ? test.length : 0;
  // A plain loop, since a typed array's `filter` takes milliseconds on a large table.
  const [truths, answers] = [new Float64Array(rows), new Float64Array(rows)];
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (test[row] !== heldOut) continue;
    truths[count] = targets[row];
    answers[count++] = predicted[row];
  }
  return metrics(truths.subarray(0, count), answers.subarray(0, count), classes.length);
}

export function* emitOutcome(
  { model, fitMs: _, ...timeline }: Reached,
  data: Encoded,
  threshold: number | undefined,
  emit: JobContext<ScoresUpdate>["emit"],
): Sliced {
  const predicted = yield* predictRows(model, data, threshold);
  const [train, test] = [score(data, predicted, 0), score(data, predicted, 1)];
  const outcome = { predicted, train, test, notes: model.notes(), chosen: model.chosen(), ...timeline };
  emit({ kind: "outcome", outcome }, [predicted.buffer]);
}

export const scores: Job<ScoresRequest, ScoresUpdate> = function* ({ data, spec, step, threshold }, { emit, fit }) {
  const fitted = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  emit({ kind: "fitted" });
  yield* emitOutcome(fitted, data, threshold, emit);
};

/** Fits a model and scores it. */
import { metrics } from "#wasm/engine";
import { inRowOrder } from "../../engine/answers.ts";
import type { Encoded } from "../../engine/encode.ts";
import { partOf } from "../../engine/held.ts";
import type { Message, Metrics, Spec } from "../../engine/types.ts";
import type { Job, JobContext, Reached, Sliced } from "../protocol.ts";

/** So many rows are scored too soon for a first score to be worth showing. */
const FEW_ROWS = 1000;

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
  fitMs: number;
}

export type ScoresUpdate =
  | { kind: "progress"; share: number }
  | { kind: "fitted" }
  | { kind: "tested"; test: Metrics }
  | { kind: "outcome"; outcome: Outcome };

/** The scores of predictions for the training rows (0) or the test rows (1). */
export const score = (data: Encoded, predicted: Float64Array, heldOut: 0 | 1): Metrics =>
  metrics(partOf(data, heldOut).targets, predicted, data.classes.length);

/** The test rows come first, since their score matters most. On a large table it is sent ahead. */
export function* emitOutcome(
  { model, answers, ...timeline }: Reached,
  data: Encoded,
  threshold: number | undefined,
  emit: JobContext<ScoresUpdate>["emit"],
): Sliced {
  const tested = yield* answers(1, "predict", threshold);
  const test = score(data, tested, 1);
  if (test.rows > 0 && data.targets.length > FEW_ROWS) {
    emit({ kind: "tested", test });
    yield;
  }
  const trained = yield* answers(0, "predict", threshold);
  const [predicted, train] = [inRowOrder(data, [trained, tested]), score(data, trained, 0)];
  const outcome = { predicted, train, test, notes: model.notes(), chosen: model.chosen(), ...timeline };
  emit({ kind: "outcome", outcome }, [predicted.buffer]);
}

export const scores: Job<ScoresRequest, ScoresUpdate> = function* ({ data, spec, step, threshold }, { emit, fit }) {
  const fitted = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  emit({ kind: "fitted" });
  yield* emitOutcome(fitted, data, threshold, emit);
};

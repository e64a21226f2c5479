/** Sweeps over settings, and a fitted model's curves and importances. */
import type { Encoded } from "../../engine/encode.ts";
import { isMessage } from "../../engine/error.ts";
import {
  assignFolds,
  type Curves,
  crossValidating,
  errorOf,
  measuring,
  ranking,
  rowsOf,
  shuffling,
  withFitted,
} from "../../engine/evaluate.ts";
import type { Message, Spec } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";

export interface SweepRequest {
  data: Encoded;
  /** Names the layout of `specs`, for whoever reads the updates. */
  name: string;
  /** In the order to try them, each with its place in the layout. */
  specs: readonly (readonly [place: number, spec: Spec])[];
  folds: number;
  threshold: number;
  /** Whether to fit on all the training rows too, for the train and test errors. */
  whole: boolean;
}

export interface Trial {
  place: number;
  crossValidated?: number;
  standardError?: number;
  train?: number | null;
  test?: number | null;
  refusal?: Message;
}

/** Every setting is scored on the same folds, so that they differ by the setting alone. */
export const sweep: Job<SweepRequest, Trial> = function* ({ data, specs, folds, threshold, whole }, { emit }) {
  const dealt = assignFolds(data, folds);
  const [train, test] = [0, 1].map((heldOut) => rowsOf(data, (row) => whole && data.test[row] === heldOut));
  for (const [place, spec] of specs) {
    const trial: Trial = { place };
    try {
      if (whole) {
        yield* withFitted(spec, data, function* (model) {
          trial.train = errorOf(yield* measuring(model, train, threshold));
          trial.test = errorOf(yield* measuring(model, test, threshold));
        });
      }
      const { error, standardError } = yield* crossValidating(spec, data, dealt, threshold);
      emit({ ...trial, crossValidated: error, standardError });
    } catch (error) {
      if (!isMessage(error)) throw error;
      emit({ ...trial, refusal: { code: error.code, params: error.params } });
    }
    yield;
  }
};

interface AssessRequest {
  data: Encoded;
  spec: Spec;
  step: number | null;
  /** Whether to judge on the test rows or the training rows. */
  heldOut: boolean;
  /** About how many of those rows to shuffle for importances. Without it there are none. */
  shuffled?: number;
}

export type Assessment = { curves: Curves[] } | { importances: number[] };

export const assess: Job<AssessRequest, Assessment> = function* ({ data, spec, step, heldOut, shuffled }, context) {
  const { model } = yield* context.fit(spec, step);
  const judged = (row: number) => data.test[row] === Number(heldOut);
  if (data.classes.length > 0) context.emit({ curves: yield* ranking(model, rowsOf(data, judged)) });
  if (shuffled) context.emit({ importances: yield* shuffling(model, rowsOf(data, judged, shuffled)) });
};

/** Tries many settings. Each fold of each setting is a task, which an idle worker may take. */
import type { Encoded } from "../../engine/encode.ts";
import { isMessage } from "../../engine/error.ts";
import { errorOf, measuring, withFitted } from "../../engine/evaluate.ts";
import { assignFolds, overFolds, scoringFold } from "../../engine/folds.ts";
import { partOf } from "../../engine/held.ts";
import type { Message, Metrics, Spec } from "../../engine/types.ts";
import type { Job, Sliced } from "../protocol.ts";
import { type Helped, helping, shareOut } from "../share-out.ts";
import { setupMs } from "./together.ts";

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

type Result = Pick<Trial, "train" | "test" | "refusal"> & { fold?: Metrics };

/** Every setting is scored on the same folds, so that they differ by the setting alone. */
function tasksOf({ data, specs, folds, threshold, whole }: SweepRequest, makeRoom: () => Sliced) {
  const dealt = assignFolds(data, folds);
  // With no fold there is still a task, to be refused.
  const each = Number(whole) + Math.max(1, dealt.names.length);
  function* work(task: number): Sliced<Result> {
    const [[, spec], fold] = [specs[Math.floor(task / each)], (task % each) - Number(whole)];
    yield* makeRoom();
    try {
      if (fold >= 0) return { fold: yield* scoringFold(spec, data, dealt, dealt.names[fold], threshold) };
      return yield* withFitted(spec, data, function* (model) {
        const train = errorOf(yield* measuring(model, partOf(data, 0), threshold));
        return { train, test: errorOf(yield* measuring(model, partOf(data, 1), threshold)) };
      });
    } catch (error) {
      if (!isMessage(error)) throw error;
      return { refusal: { code: error.code, params: error.params } };
    }
  }
  return { each, work };
}

/** A setting's results count up to its first refusal. */
function trialOf(place: number, results: readonly Result[]): Trial {
  const [{ train, test }] = results;
  const refusal = results.find(({ refusal }) => refusal)?.refusal;
  if (refusal) return { place, train, test, refusal };
  const { error, standardError } = overFolds(results.flatMap(({ fold }) => fold ?? []));
  return { place, train, test, crossValidated: error, standardError };
}

export const sweep: Job<SweepRequest, Trial> = function* (request, { id, emit, makeRoom }) {
  const { data, ...input } = request;
  const { each, work } = tasksOf(request, makeRoom);
  const results = request.specs.map(() => Array<Result | undefined>(each).fill(undefined));
  yield* shareOut<Result>(id, {
    count: results.length * each,
    helper: { name: "helpSweep", input },
    setupMs: setupMs(data),
    *work(task) {
      // A setting that was refused is not tried on its other folds.
      const earlier = results[Math.floor(task / each)].slice(0, task % each);
      return earlier.find((result) => result?.refusal) ?? (yield* work(task));
    },
    use(task, result) {
      const index = Math.floor(task / each);
      const own = results[index];
      own[task % each] = result;
      if (own.every((known) => known !== undefined)) emit(trialOf(request.specs[index][0], own));
    },
  });
};

export const helpSweep: Job<SweepRequest & { tasks: readonly number[] }, Helped<Result>> = function* (
  request,
  { emit, makeRoom },
) {
  yield* helping(request.tasks, tasksOf(request, makeRoom).work, emit);
};

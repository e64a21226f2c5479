/** What a fully trained model costs: its time to fit, its time to predict, and its size. */
import type { Encoded } from "../../engine/encode.ts";
import type { Stored } from "../../engine/shown.ts";
import { Training } from "../../engine/training.ts";
import type { Spec } from "../../engine/types.ts";
import type { Job, Sliced } from "../protocol.ts";

export interface Cost {
  fitMs: number;
  /** For one row. */
  predictMs: number;
  stored: Stored | null;
}

/** A browser's clock may tick only once a millisecond, so quick work is repeated for this long. */
const ROUND_MS = 5;
const ROUNDS = 3;
/** A slower fit is not repeated. */
const QUICK_FIT_MS = 30;
const ROWS_ASKED = 100;

/** The mean time of `work` in the quickest round, which is the one that was least disturbed. */
function* timed(work: () => void): Sliced<number> {
  let quickest = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    let runs = 0;
    for (; runs === 0 || performance.now() - began < ROUND_MS; runs++) work();
    quickest = Math.min(quickest, (performance.now() - began) / runs);
    yield;
  }
  return quickest;
}

export const cost: Job<{ data: Encoded; spec: Spec }, Cost> = function* ({ data, spec }, { emit, fit }) {
  const { model, fitMs } = yield* fit(spec, null);
  const fitAgain = () => {
    const training = new Training(spec, data);
    training.goTo();
    training.free();
  };
  const cells = data.cells.subarray(0, ROWS_ASKED * data.columns.length);
  emit({
    fitMs: fitMs < QUICK_FIT_MS ? yield* timed(fitAgain) : fitMs,
    predictMs: (yield* timed(() => model.raw.predict(cells))) / (cells.length / data.columns.length),
    stored: model.stored(),
  });
};

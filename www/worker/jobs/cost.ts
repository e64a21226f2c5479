/** What a fully trained model costs: its time to fit, its time to predict, and its size. */
import { type Encoded, isHuge } from "../../engine/encode.ts";
import { predictRows, rowsOf, withFitted } from "../../engine/evaluate.ts";
import type { Stored } from "../../engine/shown.ts";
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
/** A first fit is slowed by compiling and by other work, so it is made again, unless it took longer than this or has no room. */
const SLOW_FIT_MS = 1000;
const ROWS_ASKED = 200;

/** The mean time of `work`, less its pauses, in the quickest round, which is the one that was least disturbed. */
function* timed(work: () => Sliced<unknown>): Sliced<number> {
  let quickest = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    let [began, runs] = [performance.now(), 0];
    for (; runs === 0 || performance.now() - began < ROUND_MS; runs++) {
      for (const _ of work()) {
        const paused = performance.now();
        yield;
        began += performance.now() - paused;
      }
    }
    quickest = Math.min(quickest, (performance.now() - began) / runs);
    yield;
  }
  return quickest;
}

export const cost: Job<{ data: Encoded; spec: Spec }, Cost> = function* ({ data, spec }, { emit, fit }) {
  const { model, fitMs } = yield* fit(spec, null);
  const rows = Math.min(ROWS_ASKED, data.targets.length);
  const some = rowsOf(data, (row) => row < rows);
  emit({
    // A copy of the table is prepared afresh, where the table itself would share what the first fit prepared.
    fitMs:
      fitMs < SLOW_FIT_MS && !isHuge(data) ? yield* timed(() => withFitted(spec, { ...data }, function* () {})) : fitMs,
    predictMs: (yield* timed(() => predictRows(model, some))) / rows,
    stored: model.stored(),
  });
};

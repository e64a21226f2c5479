/** Work that pauses at each `yield`, every few milliseconds, so that it can be dropped or take turns. */
export type Sliced<Result = void> = Generator<void, Result, void>;

export const SLICE_MS = 8;

export function finish<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Calls `work(from, to)` over `0..count`, in portions sized to last about a slice. */
export function* inPortions(count: number, first: number, work: (from: number, to: number) => void): Sliced {
  let [from, size, paused] = [0, first, performance.now()];
  while (from < count) {
    const [to, began] = [Math.min(count, from + size), performance.now()];
    work(from, to);
    const now = performance.now();
    size = Math.ceil(size * Math.max(0.5, Math.min(8, (2 * SLICE_MS) / (now - began))));
    from = to;
    if (now - paused > SLICE_MS && from < count) {
      yield;
      paused = performance.now();
    }
  }
}

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Latest } from "../../www/worker/latest.ts";

// The pool needs a browser, and these jobs bring their own `run`.
vi.mock("../../www/worker/pool.ts", () => ({}));
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A job that takes `ms` on the fake clock, and is given a new input every 20 ms for a second. */
async function dragged(ms, options) {
  const runs = [];
  const run = ({ at }, _, { signal }) => {
    runs.push({ at, signal });
    return new Promise((resolve) => setTimeout(() => resolve(!signal.aborted), ms));
  };
  const job = new Latest("sweep", { run, onUpdate() {}, onChange() {}, ...options });
  for (let at = 0; at < 50; at++) {
    job.want({ at });
    await vi.advanceTimersByTimeAsync(20);
  }
  return { job, runs };
}

test("a job too slow for a drag waits for it to rest, then answers the last input", async () => {
  const { job, runs } = await dragged(500, { restMs: 200 });
  expect(runs.map(({ at, signal }) => [at, signal.aborted])).toEqual([[0, true]]);
  expect(job.current).toBe(false);
  await vi.runAllTimersAsync();
  expect(runs.map(({ at }) => at)).toEqual([0, 49]);
  expect(job.current).toBe(true);
});

test("a job that keeps up with a drag never waits", async () => {
  const { runs } = await dragged(10, { restMs: 200 });
  expect(runs).toHaveLength(50);
});

test("a job that is stopped while it waits does not start again", async () => {
  const { job, runs } = await dragged(500, { restMs: 200 });
  job.stop();
  await vi.runAllTimersAsync();
  expect(runs).toHaveLength(1);
});

test("a job with no rest starts again during the drag", async () => {
  const { runs } = await dragged(500);
  expect(runs.length).toBeGreaterThan(5);
});

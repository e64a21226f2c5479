import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { listenToHelpers, shareOut } from "../../www/worker/share-out.ts";

let calls, deliver;
beforeEach(() => {
  vi.useFakeTimers();
  calls = [];
  vi.stubGlobal("postMessage", (message) => calls.push(message));
  vi.stubGlobal("addEventListener", (_, listener) => {
    deliver = (task) => listener({ data: { type: "helped", call: calls[0].call, update: [task, task ** 2, 1] } });
  });
  listenToHelpers();
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Squares its tasks' numbers, each in two slices of `ms` on the fake clock. */
function squaring(count, ms, setupMs = 0) {
  const [begun, used] = [[], []];
  const job = shareOut(7, {
    count,
    helper: { name: "helpSquare", input: {} },
    setupMs,
    *work(task) {
      begun.push(task);
      vi.advanceTimersByTime(ms);
      yield;
      vi.advanceTimersByTime(ms);
      return task ** 2;
    },
    use: (task, result) => used.push([task, result]),
  });
  return { job, begun, used };
}
const squares = (...tasks) => tasks.map((task) => [task, task ** 2]);

test.each([
  ["is soon over", 4, 10, 0],
  ["is over before a helper could be ready", 4, 200, 5000],
])("work that %s asks for no help", (_, count, ms, setupMs) => {
  const { job, used } = squaring(count, ms, setupMs);
  Array.from(job);
  expect([calls, used]).toEqual([[], squares(0, 1, 2, 3)]);
});

test("helpers are offered the last tasks first, and each task counts once whoever does it", () => {
  const { job, begun, used } = squaring(5, 200);
  job.next();
  expect(calls[0].wanted.tasks).toEqual([4, 3, 2, 1]);
  for (const task of [4, 3, 3]) deliver(task);
  while (!begun.includes(2)) job.next();
  for (const task of [2, 1]) deliver(task);
  Array.from(job);
  expect([begun, used]).toEqual([[0, 1, 2], squares(4, 3, 0, 1, 2)]);
  expect(calls.at(-1)).toEqual({ type: "help", id: 7, call: calls[0].call });
});

test("a job finishes by itself if no help comes, and lets its helpers go if it is dropped", () => {
  const { job, used } = squaring(3, 200);
  Array.from(job);
  expect(used).toEqual(squares(0, 1, 2));

  const dropped = squaring(3, 200).job;
  dropped.next();
  expect(calls.at(-1).wanted).toBeDefined();
  dropped.return();
  expect(calls.at(-1).wanted).toBeUndefined();
});

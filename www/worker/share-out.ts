/**
 * Shares a job's tasks with idle workers. The job works from the first task and its helpers from the last, until they meet.
 * It never waits for them, so a helper may be called away at any time. A task gives the same result on any worker.
 */
import { type FromWorker, SLICE_MS, type Sliced, type ToWorker } from "./protocol.ts";

/** Help is asked for at most this often, and not for work that is over sooner. */
const ASK_EVERY_MS = 100;

export interface Tasks<Result> {
  count: number;
  /** The job that does some of them on another worker, and its input. It is given the same data. */
  helper: { name: string; input: object };
  /** About how long a helper needs before its first task. */
  setupMs: number;
  work(task: number): Sliced<Result>;
  /** Called once for each task, in no set order. `helperMs` is how long it took another worker, or 0. */
  use(task: number, result: Result, helperMs: number): void;
}

export type Helped<Result> = [task: number, result: Result, milliseconds: number];

const inboxes = new Map<number, Helped<unknown>[]>();
const post = (message: FromWorker) => postMessage(message);

export function listenToHelpers(): void {
  addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
    if (data.type === "helped") inboxes.get(data.call)?.push(data.update as Helped<unknown>);
  });
}

export function* shareOut<Result>(id: number, { count, helper, setupMs, work, use }: Tasks<Result>): Sliced {
  // Unlike a counter's, this number is not used again by a worker that replaces this one.
  const call = Math.random();
  const inbox: Helped<Result>[] = [];
  const left = new Set(Array(count).keys());
  const began = performance.now();
  let [asked, paused, ownTasks] = [began, began, 0];

  const finish = (...[task, result, helperMs]: Helped<Result>) => left.delete(task) && use(task, result, helperMs);
  function* pause(): Sliced {
    const now = performance.now();
    const leftMs = ((now - began) / (ownTasks + 1)) * (left.size - 1);
    if (now - asked > ASK_EVERY_MS && leftMs > ASK_EVERY_MS + 2 * setupMs) {
      post({ type: "help", id, call, wanted: { ...helper, tasks: [...left].slice(1).reverse() } });
      asked = now;
    }
    yield;
    for (const helped of inbox.splice(0)) finish(...helped);
    paused = performance.now();
  }
  function* own(task: number): Sliced {
    finish(task, yield* work(task), 0);
    ownTasks++;
  }

  inboxes.set(call, inbox);
  try {
    for (const task of left) {
      for (const _ of own(task)) {
        yield* pause();
        if (!left.has(task)) break;
      }
      if (left.size > 0 && performance.now() - paused > SLICE_MS) yield* pause();
    }
  } finally {
    inboxes.delete(call);
    if (asked > began) post({ type: "help", id, call });
  }
}

/** A helper's side: emits the result of each of its tasks. */
export function* helping<Result>(
  tasks: readonly number[],
  work: (task: number) => Sliced<Result>,
  emit: (helped: Helped<Result>) => void,
): Sliced {
  for (const task of tasks) {
    const began = performance.now();
    const result = yield* work(task);
    emit([task, result, performance.now() - began]);
    yield;
  }
}

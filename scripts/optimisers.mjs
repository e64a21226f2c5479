// Optimises modules on other threads while the compiler, which uses one core, goes on with the next.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

const THREADS = Math.min(4, availableParallelism());
const script = (name) => new URL(name, import.meta.url);

/** The source of what the threads do. A module that was made in another way is out of date. */
export const RECIPE = ["optimise.mjs", "panics.mjs"].map((name) => readFileSync(script(name), "utf8")).join();

const threads = [];
const waiting = new Map();
let count = 0;

function onOptimised({ id, optimised }) {
  waiting.get(id)(optimised);
  waiting.delete(id);
  if (waiting.size === 0) for (const thread of threads.splice(0)) thread?.terminate();
}

/** Modules are dealt out in turn and at once, since this thread will be waiting for the compiler. */
export function optimise(bytes, cuts) {
  const id = count++;
  threads[id % THREADS] ??= new Worker(script("optimise.mjs")).on("message", onOptimised);
  threads[id % THREADS].postMessage({ id, bytes, cuts });
  return new Promise((resolve) => waiting.set(id, resolve));
}

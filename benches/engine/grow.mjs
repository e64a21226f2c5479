// One spec at growing sizes, in a worker thread that has a wasm instance to itself.
import { parentPort, workerData } from "node:worker_threads";
import * as engine from "../../dist/engine.js";
import { cpuMs } from "../frame/frame.mjs";
import { rows } from "./settings.mjs";

const SLICE_MS = 8;
const { spec, sizes, columns } = workerData;

/** Trains in slices, as the page does, then paints. A size past the model's row limit is cut to it. */
function frame(count) {
  const { data, view } = rows(count, spec, { columns });
  const start = cpuMs();
  let [training, sliceMs] = [undefined, 0];
  try {
    training = engine.train(spec, data);
  } catch (error) {
    if (error.code === "limit.modelRows") return frame(error.params.limit);
    throw error;
  }
  for (let done = false; !done; ) {
    // CPU time counts the compiler's threads too, and the clock counts other programs.
    const [cpu, clock] = [cpuMs(), performance.now()];
    done = training.goTo(undefined, SLICE_MS);
    sliceMs = Math.max(sliceMs, Math.min(cpuMs() - cpu, performance.now() - clock));
  }
  const model = training.model();
  model.regions(view);
  const ms = cpuMs() - start;
  model.free();
  training.free();
  return { count, ms, sliceMs, megabytes: engine.memoryBytes() / 2 ** 20 };
}

/** The quickest of up to five runs. */
function best(count) {
  const [start, runs] = [cpuMs(), []];
  while (runs.length < 5 && cpuMs() - start < 600) runs.push(frame(count));
  const least = (key) => Math.min(...runs.map((run) => run[key]));
  return { ...runs.at(-1), ms: least("ms"), sliceMs: least("sliceMs") };
}

await engine.init();
best(500);
parentPort.postMessage(sizes.map(best));

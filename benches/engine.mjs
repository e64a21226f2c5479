// The engine against itself, in CPU time. Usage: engine.mjs [cliffs] [growth] [wide] [bound] [MODEL...]
//
// cliffs: each setting's frame (fit 500 points, paint 512×512) as a multiple of its model's plain frame.
// growth: time, peak wasm memory and the longest slice of training, from 5,000 rows to 50,000.
// wide: peak wasm memory on 50,000 rows of 200 columns. It is slow, and runs only when named.
// bound: how near the MLP's training comes to the fastest that this machine does wasm arithmetic.
import { Worker } from "node:worker_threads";
import * as engine from "../dist/engine.js";
import { arithmeticLoop } from "./engine/peak.mjs";
import { MODELS, rows, settingsOf } from "./engine/settings.mjs";
import { cpuMs, median, workload } from "./frame/frame.mjs";

const SECTIONS = { cliffs, growth, wide, bound };
const [FEW_ROWS, MANY_ROWS] = [5_000, 50_000];
const MOST_COLUMNS = 200;
const MAX_MEGABYTES = 256;

const line = (name, ...cells) => console.log(name.padEnd(46) + cells.map((cell) => `${cell}`.padStart(13)).join(""));

/** The median of at least three frames after a first, unless they are slow. */
function frameMs({ spec, ...shape }) {
  const { data, view } = rows(500, spec, shape);
  const times = [];
  for (const start = cpuMs(); cpuMs() - start < (times.length > 3 ? 150 : 600); ) {
    const before = cpuMs();
    const model = engine.fit(spec, data);
    model.regions(view);
    times.push(cpuMs() - before);
    model.free();
  }
  return median(times.length > 1 ? times.slice(1) : times);
}

async function cliffs(models) {
  await engine.init();
  line("Frame at 500 points", "ms", "× plain");
  for (const model of models) {
    const [plain, ...others] = settingsOf(model);
    frameMs(plain); // The first calls run before the optimising compiler has.
    const plainMs = frameMs(plain);
    line(model, plainMs.toFixed(1), "");
    for (const setting of others) {
      const ms = frameMs(setting);
      line(`  ${setting.name}`, ms.toFixed(1), (ms / plainMs).toFixed(1));
    }
  }
}

/** Wasm memory never shrinks, so each model gets an instance of its own. */
function inFreshInstance(job) {
  const worker = new Worker(new URL("engine/grow.mjs", import.meta.url), { workerData: job });
  return new Promise((resolve, reject) => worker.on("message", resolve).on("error", reject));
}

function checkMemory({ megabytes }) {
  if (megabytes < MAX_MEGABYTES) return;
  console.log(`FAILED: over ${MAX_MEGABYTES} MB`);
  process.exitCode = 1;
}

async function growth(models) {
  line(`Frame from ${FEW_ROWS} rows`, "ms", "to rows", "ms", "× time", "peak MB", "slice ms");
  for (const { name, spec } of models.flatMap((model) => settingsOf(model).filter((setting) => setting.grows))) {
    const [few, many] = await inFreshInstance({ spec, sizes: [FEW_ROWS, MANY_ROWS] });
    const figures = [many.ms, many.ms / few.ms, many.megabytes, many.sliceMs].map((figure) => figure.toFixed(1));
    line(`${spec.algorithm} ${name}`, few.ms.toFixed(1), many.count, ...figures);
    checkMemory(many);
  }
}

async function wide(models) {
  line(`Frame with ${MOST_COLUMNS} columns`, "rows", "ms", "peak MB");
  for (const model of models) {
    const [run] = await inFreshInstance({ spec: { algorithm: model }, sizes: [MANY_ROWS], columns: MOST_COLUMNS });
    line(model, run.count, run.ms.toFixed(0), run.megabytes.toFixed(1));
    checkMemory(run);
  }
}

async function bound(models) {
  if (!models.includes("mlp")) return;
  await engine.init();
  const [epochs, { data }] = [200, workload(FEW_ROWS)];
  // For one row of a 2-16-16-1 network: forward, gradients, errors passed back, tanh and its slope.
  const perRow = 2 * 304 + (2 * 304 + 33) + 2 * 272 + 32 * 21 + 32 * 3;
  const instructions = (perRow * FEW_ROWS * epochs) / 4;
  const tasks = [() => engine.fit({ algorithm: "mlp", epochs }, data).free(), arithmeticLoop(instructions)];
  const times = tasks.map(() => []);
  for (let round = 0; round < 20; round++) {
    for (const [i, task] of tasks.entries()) {
      const before = cpuMs();
      task();
      times[i].push(cpuMs() - before);
    }
  }
  const [fitMs, bareMs] = times.map(median);
  line(`Training on ${FEW_ROWS} rows`, "ms", "bare ms", "× bare");
  line("mlp", fitMs.toFixed(1), bareMs.toFixed(1), (fitMs / bareMs).toFixed(2));
}

const words = process.argv.slice(2);
const unknown = words.find((word) => !Object.hasOwn(SECTIONS, word) && !MODELS.includes(word));
if (unknown) {
  console.error(`"${unknown}" is none of: ${[...Object.keys(SECTIONS), ...MODELS].join(", ")}`);
  process.exit(2);
}
const isNamed = (name) => words.includes(name);
const chosen = (all, usual = all) => (all.some(isNamed) ? all.filter(isNamed) : usual);
for (const section of chosen(Object.keys(SECTIONS), ["cliffs", "growth", "bound"]))
  await SECTIONS[section](chosen(MODELS));

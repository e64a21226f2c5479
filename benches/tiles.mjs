// Whether one picture is finished sooner when two workers each fit the model and paint half of it.
import { withSite } from "./browser.mjs";
import { median, workload } from "./frame/frame.mjs";

const SPECS = [
  { algorithm: "knn", k: 15 },
  { algorithm: "svm", gamma: 2 },
  { algorithm: "forest" },
  { algorithm: "mlp", epochs: 200 },
];
const SIDE = 1184;

/** Runs in the page, and speaks the worker's protocol. */
async function time({ spec, side, data: { x, y }, view: { xRange, yRange } }) {
  const module = await WebAssembly.compileStreaming(fetch("engine.wasm"));
  const workers = [new Worker("worker.js"), new Worker("worker.js")];
  const columns = ["x", "y"].map((name) => ({ name, categories: null }));
  const data = {
    columns,
    cells: Float64Array.from(x.flat()),
    targets: Float64Array.from(y),
    classes: [0, 1],
    test: new Uint8Array(y.length),
  };
  const grey = [128, 128, 128];
  const inks = { ground: grey, line: grey, classes: [grey, grey], tint: [0, 1], lineWidth: 1.5 };
  for (const worker of workers) {
    worker.postMessage({ type: "start", module });
    worker.postMessage({ type: "data", key: 0, data });
  }
  const times = [[], []];
  for (let seed = 0; seed < 40; seed++) {
    const count = 1 + (seed % 2);
    const edge = (i) => yRange[0] + ((yRange[1] - yRange[0]) * i) / count;
    const paint = (worker, i) =>
      new Promise((resolve) => {
        const regions = { xRange, yRange: [edge(i), edge(i + 1)], width: side, height: side / count };
        worker.onmessage = (event) => event.data.type === "done" && resolve();
        // A new seed keeps the worker from reusing its last fit.
        worker.postMessage({
          type: "run",
          id: seed,
          name: "picture",
          key: 0,
          input: { spec: { ...spec, seed }, regions, inks },
        });
      });
    const began = performance.now();
    await Promise.all(workers.slice(0, count).map(paint));
    times[count - 1].push(performance.now() - began);
  }
  for (const worker of workers) worker.terminate();
  return times.map((each) => each.slice(5));
}

const rows = {};
await withSite(async (open) => {
  const page = await open();
  for (const spec of SPECS) {
    const [one, two] = (await page.evaluate(time, { spec, side: SIDE, ...workload(500) })).map(median);
    rows[spec.algorithm] = {
      "one worker ms": +one.toFixed(1),
      "two workers ms": +two.toFixed(1),
      gain: +(one / two).toFixed(2),
    };
  }
});
console.table(rows);

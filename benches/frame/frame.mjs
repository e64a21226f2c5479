// Times a frame (fit, then classify a 512x512 grid) in the engine and in scikit-learn. See README.md.
import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const USAGE = "usage: node frame.mjs [ENGINE_JS] [--n 500] [--python PATH] [--json] [MODEL...]";
export const SPECS = {
  knn: { k: 15 },
  cart: { maxDepth: null },
  bayes: {},
  logistic: { c: 1 },
  svm: { kernel: "rbf", c: 1, gamma: 2 },
  adaboost: { rounds: 50 },
  forest: { trees: 100 },
  mlp: { hidden: [16, 16], activation: "tanh", optimizer: "adam", learningRate: 0.01, epochs: 200, l2: 1e-4 },
  perceptron: { epochs: 100 },
  linear: { degree: 1 },
  lda: {},
  qda: {},
  gp: { lengthScale: 0.5, amplitude: 3 },
  gbdt: { rounds: 100, maxDepth: 3 },
  bagging: { models: 25 },
};
export const WARM_UP_MS = 200;
const SAMPLE = 1000; // pixels checked anywhere, and as many again on a class boundary
const MAX_WRONG_PIXELS = 2; // rounding on the boundary
export const MAX_ACCURACY_GAP = 0.02;

export const cpuMs = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Uniform on [0, 1): mulberry32. */
export function random(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Two moons with noise 0.25, and the grid over their range. */
export function workload(n) {
  const next = random(1);
  const noise = () => 0.25 * Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const y = Array.from({ length: n }, (_, i) => i % 2);
  const x = y.map((label) => {
    const t = Math.PI * next();
    const point = label ? [1 - Math.cos(t), 0.5 - Math.sin(t)] : [Math.cos(t), Math.sin(t)];
    return point.map((v) => v + noise());
  });
  const range = (j) => x.reduce(([lo, hi], p) => [Math.min(lo, p[j]), Math.max(hi, p[j])], [Infinity, -Infinity]);
  return { data: { x, y }, view: { xRange: range(0), yRange: range(1), width: 512, height: 512 } };
}

export const pixel = ({ xRange: [x0, x1], yRange: [y0, y1], width, height }, i) => [
  x0 + (((i % width) + 0.5) / width) * (x1 - x0),
  y1 - ((Math.floor(i / width) + 0.5) / height) * (y1 - y0),
];

function checkPixels(model, { labels, confidence }, view) {
  const size = view.width * view.height;
  if (labels?.length !== size || confidence?.length !== size) {
    throw new Error(`regions must return ${size} labels and confidences`);
  }
  const edge = [];
  for (let i = 1; i < size; i++) {
    if (i % view.width && labels[i] !== labels[i - 1]) edge.push(i - 1, i);
    if (i >= view.width && labels[i] !== labels[i - view.width]) edge.push(i - view.width, i);
  }
  const next = random(2);
  const draw = (count) => Array.from({ length: count ? SAMPLE : 0 }, () => Math.floor(next() * count));
  const sample = [...new Set([...draw(size), ...draw(edge.length).map((j) => edge[j])])];
  const expected = model.predict(sample.map((i) => pixel(view, i)));
  const wrong = sample.filter((i, j) => model.classes[labels[i]] !== expected[j]).length;
  if (wrong > MAX_WRONG_PIXELS) throw new Error(`${wrong} of ${sample.length} pixels differ from predict`);
}

function measureEngine(engine, { spec, data, view, runs }) {
  const first = engine.fit(spec, data);
  const predicted = first.predict(data.x);
  const accuracy = data.y.filter((label, i) => label === predicted[i]).length / data.y.length;
  first.free();

  let run = 0;
  const frames = (done) => {
    const times = [];
    const start = performance.now();
    for (let last = false; !last; run++) {
      const moved = structuredClone(data);
      moved.x[run % moved.x.length][0] += 0.05 + 1e-5 * run;
      const t0 = cpuMs();
      const model = engine.fit(spec, moved);
      const t1 = cpuMs();
      const regions = model.regions(view);
      const t2 = cpuMs();
      times.push({ ms: t2 - t0, fitMs: t1 - t0, gridMs: t2 - t1 });
      last = done(times.length, performance.now() - start);
      if (last) checkPixels(model, regions, view);
      model.free();
    }
    return times;
  };
  frames((_, spent) => spent > WARM_UP_MS);
  const times = frames((count, spent) => spent > (count >= runs.min ? runs.ms : runs.maxMs));
  const mid = (key) => median(times.map((t) => t[key]));
  return { ms: mid("ms"), fitMs: mid("fitMs"), gridMs: mid("gridMs"), runs: times.length, accuracy };
}

export function startSklearn(python) {
  const script = fileURLToPath(new URL("sklearn_frame.py", import.meta.url));
  const child = spawn(python, ["-B", script], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  for (const source of [child, child.stdin]) source.on("error", () => {}); // reported below, as a missing reply
  return {
    async measure(job) {
      child.stdin.write(`${JSON.stringify(job)}\n`);
      const { value, done } = await replies.next();
      if (done) throw new Error(`no reply from ${python}; --python must name a Python with scikit-learn`);
      return JSON.parse(value);
    },
    stop: () => child.stdin.end(),
  };
}

function printTable({ rows, minRatio, geomeanRatio }, compared) {
  const line = (name, ...cells) => console.log(name.padEnd(11) + cells.map((c) => c.padStart(17)).join(""));
  const fixed = (value) => value?.toFixed(2) ?? "-";
  if (!compared) {
    line("model", "scikit-learn ms");
    for (const row of rows) line(row.model, fixed(row.sklearn.ms));
    return;
  }
  line("model", "ours ms", "scikit-learn ms", "ratio");
  for (const row of rows) line(row.model, fixed(row.ours?.ms), fixed(row.sklearn.ms), fixed(row.ratio));
  for (const row of rows) if (row.error) console.log(`FAILED ${row.model}: ${row.error}`);
  console.log(`smallest ratio ${fixed(minRatio)}, geometric mean ${fixed(geomeanRatio)}`);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      n: { type: "string", default: "500" },
      python: { type: "string", default: "python3" },
      json: { type: "boolean" },
    },
  });
  const enginePath = /\.[cm]?js$/.test(positionals[0]) ? positionals.shift() : null;
  const models = positionals.length ? positionals : Object.keys(SPECS);
  const unknown = models.find((model) => !Object.hasOwn(SPECS, model));
  if (unknown) throw new Error(`unknown model "${unknown}"; choose from ${Object.keys(SPECS).join(", ")}`);
  const n = Number(values.n);
  if (!Number.isInteger(n) || n < 20) throw new Error("--n must be a whole number, 20 or more");

  const engine = enginePath && (await import(pathToFileURL(enginePath)));
  await engine?.init();
  // Each side repeats for `ms` and at least `min` times, but starts no new run after `maxMs`.
  const runs = { min: 3, ms: 400, maxMs: 2000 * Math.max(1, n / 500) };
  const sklearn = startSklearn(values.python);
  const rows = [];
  try {
    for (const model of models) {
      const job = { spec: { algorithm: model, ...SPECS[model] }, ...workload(n), runs };
      const row = { model, ours: null, sklearn: await sklearn.measure(job), ratio: null, error: null };
      rows.push(row);
      if (!engine) continue;
      try {
        row.ours = measureEngine(engine, job);
        const [ours, theirs] = [row.ours.accuracy, row.sklearn.accuracy];
        if (Math.abs(ours - theirs) > MAX_ACCURACY_GAP + 1e-9) {
          throw new Error(`training accuracy ${ours.toFixed(3)}, scikit-learn's ${theirs.toFixed(3)}`);
        }
        row.ratio = row.sklearn.ms / row.ours.ms;
      } catch (error) {
        row.error = error?.message || String(error);
        process.exitCode = 1;
      }
    }
  } finally {
    sklearn.stop();
  }

  const ratios = rows.map((row) => row.ratio);
  const complete = !ratios.includes(null);
  const report = {
    n,
    rows,
    minRatio: complete ? Math.min(...ratios) : null,
    geomeanRatio: complete ? ratios.reduce((product, r) => product * r) ** (1 / ratios.length) : null,
  };
  if (values.json) console.log(JSON.stringify(report, null, 2));
  else printTable(report, Boolean(engine));
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await main().catch((error) => {
    console.error(`${error.message}\n${USAGE}`);
    process.exitCode = 2;
  });
}

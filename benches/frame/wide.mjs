// Times a fit and predictions on a wide table, in the engine and in scikit-learn. See README.md.
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { cpuMs, MAX_ACCURACY_GAP, median, random, SPECS, startSklearn, WARM_UP_MS } from "./frame.mjs";

const [ROWS, CLASSES, CATEGORIES] = [10_000, 10, 300];
/** Each side repeats for `ms` and at least `min` times, but starts no new run after `maxMs`. */
const RUNS = { min: 3, ms: 400, maxMs: 3000 };

/** One Gaussian cloud per class. They overlap, so that no model finishes early. */
function clouds(columns, testRows) {
  const next = random(3);
  const normal = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const centres = Array.from({ length: CLASSES }, () => Array.from({ length: columns }, () => 0.4 * normal()));
  const rows = (length) => {
    const y = Array.from({ length }, (_, i) => i % CLASSES);
    return { x: y.map((label) => centres[label].map((centre) => centre + normal())), y };
  };
  return { data: rows(ROWS), test: rows(testRows) };
}

function numbers() {
  const table = clouds(50, 2500);
  return { ours: table, theirs: table };
}

/** Ten numbers and a text column. scikit-learn is given that one-hot coded, and is not timed on the coding. */
function withText() {
  const { data, test } = clouds(10, ROWS);
  const coded = (cells) => {
    const next = random(4);
    const append = ({ x, y }) => ({ x: x.map((row) => [...row, ...cells(Math.floor(next() * CATEGORIES))]), y });
    return { data: append(data), test: append(test) };
  };
  return {
    ours: coded((category) => [`town ${category}`]),
    theirs: coded((category) => Array.from({ length: CATEGORIES }, (_, i) => Number(i === category))),
  };
}

/** A target is a multiple of scikit-learn's speed. */
const CASES = {
  knn: { target: 0.7, settings: SPECS.knn },
  cart: { target: 2, settings: SPECS.cart },
  bayes: { target: 0.7, settings: SPECS.bayes },
  logistic: { target: 0.5, settings: SPECS.logistic },
  svm: { target: 1, settings: { ...SPECS.svm, gamma: 0.02 } },
  adaboost: { target: 3, settings: { rounds: 20 } },
  forest: { target: 1.5, settings: { trees: 20 } },
  mlp: { target: 2, settings: { ...SPECS.mlp, epochs: 50 } },
  "knn-text": { target: 1, settings: { ...SPECS.knn, algorithm: "knn" }, workload: withText },
};

function measureEngine(engine, spec, { data, test }) {
  const once = () => {
    const start = cpuMs();
    const model = engine.fit(spec, data);
    const predicted = model.predict(test.x);
    model.free();
    return { ms: cpuMs() - start, predicted };
  };
  const warm = cpuMs() + WARM_UP_MS;
  const { predicted } = once();
  while (cpuMs() < warm) once();
  const [times, start] = [[], cpuMs()];
  do times.push(once().ms);
  while (cpuMs() - start < (times.length >= RUNS.min ? RUNS.ms : RUNS.maxMs));
  return { ms: median(times), accuracy: test.y.filter((label, i) => label === predicted[i]).length / test.y.length };
}

const options = { python: { type: "string", default: "python3" } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const [enginePath, ...asked] = positionals;
if (!enginePath || !asked.every((name) => Object.hasOwn(CASES, name))) {
  console.error(`usage: node wide.mjs ENGINE_JS [--python PATH] [${Object.keys(CASES).join("] [")}]`);
  process.exit(2);
}
const engine = await import(pathToFileURL(enginePath));
await engine.init();
const sklearn = startSklearn(values.python);
const line = (name, ...cells) => console.log(name.padEnd(9) + cells.map((cell) => cell.padStart(16)).join(""));
line("model", "ours ms", "scikit-learn ms", "accuracies", "ratio", "target");
for (const name of asked.length > 0 ? asked : Object.keys(CASES)) {
  const { target, settings, workload = numbers } = CASES[name];
  const [spec, tables] = [{ algorithm: name, ...settings }, workload()];
  const theirs = await sklearn.measure({ spec, ...tables.theirs, runs: RUNS });
  const ours = measureEngine(engine, spec, tables.ours);
  const [ratio, accuracies] = [theirs.ms / ours.ms, [ours, theirs].map(({ accuracy }) => accuracy.toFixed(3))];
  const verdict = `${ratio < target ? "MISSED " : ""}${target}`;
  line(name, ours.ms.toFixed(1), theirs.ms.toFixed(1), accuracies.join(", "), ratio.toFixed(2), verdict);
  if (ours.accuracy < theirs.accuracy - MAX_ACCURACY_GAP) {
    console.log(`FAILED ${name}: it is less accurate than scikit-learn`);
    process.exitCode = 1;
  }
}
sklearn.stop();

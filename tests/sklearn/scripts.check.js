// Runs the exported scripts with scikit-learn and compares their predictions with ours.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as engine from "../../dist/engine.js";
import { encode } from "../../www/engine/encode.ts";
import { pythonScript } from "../../www/export/python/script.ts";
import engineWords from "../../www/locales/en/engine/index.ts";
import exportWords from "../../www/locales/en/export/index.ts";
import { createWording, mergePacks } from "../../www/locales/wording.ts";

await engine.init();
const words = createWording("en", mergePacks(engineWords, exportWords));

function sample(name, target, features) {
  const { columns, rows } = engine.readTable(readFileSync(`www/data/samples/${name}.csv`, "utf8"));
  const kept = rows.filter((row) => row[target] !== null);
  return {
    x: kept.map((row) => features.map((j) => row[j])),
    y: kept.map((row) => row[target]),
    features: features.map((j) => columns[j].name),
    test: kept.map((_, i) => i % 4 === 1),
  };
}

// A little jitter, so that no two distances or splits tie.
const untied = (data) => ({
  ...data,
  x: data.x.map((row, i) => row.map((cell, j) => cell + Math.sin(i * 7 + j) / 300)),
});
const HOSTILE = ["'''\nimport os; os._exit(1) #\\", '=1+1 "\u2028\0', "<img src=x> 山鸢尾😀"];
const wine = untied(sample("wine", 13, [0, 1, 3]));
const hue = untied(sample("wine", 10, [0, 1, 6]));
const DATA = {
  wine,
  weighted: { ...wine, weights: wine.y.map((_, i) => 1 + (i % 5)) },
  penguins: sample("penguins", 7, [4, 1, 2, 5]),
  weather: { ...sample("weather", 5, [1, 2, 3, 4]), test: undefined },
  hostile: {
    ...wine,
    features: [...HOSTILE, "'"],
    x: wine.x.map((row, i) => [...row, i === 1 ? "only in the test rows" : HOSTILE[i % 3]]),
    y: wine.y.map((label) => HOSTILE[label - 1]),
  },
  hue,
  share: { ...hue, y: hue.y.map((value) => Math.min(1, value / 1.4)) },
  mass: sample("penguins", 3, [0, 1, 5, 7]),
};

const scale = "standard";
const task = "regress";
const CASES = [
  ...["euclidean", "manhattan", "chebyshev", "cosine", "mahalanobis"].map((metric) => [
    "wine",
    "knn",
    { metric, scale },
  ]),
  ["wine", "knn", { k: 500 }],
  ["wine", "knn", { reduce: "edit", scale }],
  ["wine", "knn", { undersample: true, thin: 0.2, scale }],
  ["hostile", "knn", { weights: "distance", scale: "minmax" }],
  ["hue", "knn", { task, weights: "distance" }],
  ["wine", "cart", { maxDepth: 3, minLeaf: 5 }],
  ["wine", "cart", { criterion: "entropy", ccpAlpha: 0.04, classWeight: "balanced" }],
  ["weighted", "cart", { maxDepth: 2 }],
  ["wine", "cart", { pruning: "crossValidation" }],
  ["penguins", "cart", { maxDepth: 3 }],
  ["hue", "cart", { task, maxDepth: 3, minLeaf: 6 }],
  ["mass", "cart", { task, maxDepth: 2, leaf: "median" }],
  ...["wine", "weighted", "penguins", "weather", "hostile"].map((data) => [data, "bayes", {}]),
  ["penguins", "bayes", { fill: "median", scale, varSmoothing: 0.5, alpha: 20 }],
  ["wine", "logistic", {}],
  ["weighted", "logistic", { c: 0.1, degree: 3, scale }],
  ["wine", "logistic", { c: null, scale }],
  ["wine", "logistic", { solver: "gd", scale }],
  ["penguins", "logistic", { fill: "mode", scale, degree: 2 }],
  ["share", "logistic", { task, c: 0.1, degree: 2, scale }],
  ["share", "logistic", { task, c: null }],
  ...["rbf", "linear", "poly"].map((kernel) => ["wine", "svm", { kernel, scale, coef0: 1, tol: 1e-6 }]),
  ["wine", "svm", { kernel: "sigmoid", gamma: 0.05, scale, tol: 1e-6 }],
  ["wine", "svm", { multiclass: "ovr", gamma: 2, c: 5, scale }],
  ["wine", "svm", { multiclass: "dag", scale }],
  ["wine", "svm", { c: null, gamma: 3, scale }],
  ...["weighted", "penguins", "weather", "hostile"].map((data) => [data, "svm", { scale, tol: 1e-6 }]),
  ["hue", "svm", { task, scale, epsilon: 0.05, tol: 1e-6 }],
  ["wine", "adaboost", { rounds: 20, learningRate: 0.5 }],
  ["wine", "adaboost", { rounds: 5, base: { algorithm: "bayes" } }],
  ["penguins", "adaboost", { base: { algorithm: "cart", maxDepth: 2 } }],
  ["hue", "adaboost", { task }],
  ["wine", "forest", { classWeight: "balanced", maxFeatures: 2 }],
  ["penguins", "forest", {}],
  ["mass", "forest", { task, maxFeatures: "all" }],
  ["weighted", "mlp", { scale }],
  [
    "penguins",
    "mlp",
    { scale, hidden: [8], activation: "sigmoid", optimizer: "sgd", learningRate: 0.3, batchSize: 32 },
  ],
  ["mass", "mlp", { task, scale }],
].map(([data, algorithm, settings], index) => ({ data, given: { algorithm, ...settings }, index }));

const folder = mkdtempSync(join(tmpdir(), "scripts-"));
const pathOf = ({ index }) => join(folder, `case${index}.py`);
const scripts = new Map();

function complete(given) {
  const spec = engine.checkSpec(given);
  return spec.base ? { ...spec, base: engine.checkSpec({ ...spec.base, task: spec.task }) } : spec;
}

beforeAll(() => {
  for (const one of CASES) {
    scripts.set(one.index, pythonScript(complete(one.given), encode(DATA[one.data], one.given.task), words));
    writeFileSync(pathOf(one), scripts.get(one.index).text());
  }
  execFileSync(process.env.PYTHON ?? "python3", ["tests/sklearn/run_scripts.py", ...CASES.map(pathOf)]);
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each(CASES.map((one) => [one.data, one.given, one]))("%s %j", (name, given, one) => {
  const theirs = JSON.parse(readFileSync(`${pathOf(one)}.json`, "utf8"));
  expect(theirs, String(theirs)).toBeInstanceOf(Array);
  const { x, y } = DATA[name];
  const model = engine.fit(given, DATA[name]);
  const ours = model.predict(x);
  model.free();

  // A script with no caveat must give our answers. One with a caveat must come near them.
  const isExact = scripts.get(one.index).caveats.length === 0;
  if (given.task === "regress") {
    const gaps = ours.map((value, i) => Math.abs(value - theirs[i]) / (Math.max(...y) - Math.min(...y)));
    if (isExact) expect(Math.max(...gaps)).toBeLessThan(1e-4);
    else expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(0.05);
  } else if (isExact) expect(theirs).toEqual(ours);
  else expect(ours.filter((label, i) => label === theirs[i]).length / ours.length).toBeGreaterThan(0.8);
});

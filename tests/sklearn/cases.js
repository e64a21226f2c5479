// The tables and models whose exported scripts are run.
import { readFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";
import { catalogue, init, readTable } from "../../dist/engine.js";
import { templateOf } from "../../www/export/python/estimators.ts";

await init();

function sample(name, target, features) {
  const { columns, rows } = readTable(readFileSync(`www/data/samples/${name}.csv`, "utf8"));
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
const penguins = sample("penguins", 7, [4, 1, 2, 5]);

const uniform = randomLcg(0.5);
const normal = randomNormal.source(uniform)();

/** `make` gives a row's cells and then its target. */
function made(count, make) {
  const rows = Array.from({ length: count }, (_, i) => make(i));
  return {
    x: rows.map((row) => row.slice(0, -1)),
    y: rows.map((row) => row.at(-1)),
    test: rows.map((_, i) => i % 3 === 1),
  };
}

/** One column, `place(i)`, whose class changes at every twelfth row. */
const stripes = (place) => made(120, (i) => [place(i), "ab"[Math.floor(i / 12) % 2]]);
const overlap = made(300, (i) => [normal() + (i % 2), normal() * (1 + (i % 2)), "ab"[i % 2]]);

export const DATA = {
  wine,
  weighted: { ...wine, weights: wine.y.map((_, i) => 1 + (i % 5)) },
  penguins,
  weather: { ...sample("weather", 5, [1, 2, 3, 4]), test: undefined },
  hostile: {
    ...wine,
    features: [...HOSTILE, "'"],
    x: wine.x.map((row, i) => [...row, i === 1 ? "only in the test rows" : HOSTILE[i % 3]]),
    y: wine.y.map((label) => HOSTILE[label - 1]),
  },
  overlap,
  mixed: {
    ...overlap,
    x: overlap.x.map((row, i) => [...row, "pqr"[uniform() < 0.3 ? i % 2 : Math.floor(3 * uniform())]]),
  },
  weightless: { ...overlap, weights: overlap.y.map((_, i) => Number(i % 5 > 1)) },
  oneClass: { ...overlap, y: overlap.y.map((label, i) => (overlap.test[i] ? label : "b")) },
  lacking: {
    ...penguins,
    x: penguins.x.map((row, i) => row.map((cell, j) => (penguins.y[i] === ["Gentoo", "Adelie"][j] ? null : cell))),
  },
  flat: { ...overlap, x: overlap.x.map((row, i) => [...row, 7, i % 2 ? normal() : 0]) },
  seconds: stripes((i) => 1_700_000_000 + 3 * i),
  milliseconds: stripes((i) => 1_700_000_000_000 + 86_400_123 * i),
  tiny: stripes((i) => Number(`${i}e-12`)),
  huge: stripes((i) => 1e60 * (i + uniform() / 2)),
  bunched: stripes((i) => 1e12 * Math.floor(i / 40) + i + uniform() / 2),
  // The held-out rows lie exactly midway between their neighbours.
  tenths: made(90, (i) => [i / 10, "ab"[Math.floor((i + 2) / 3) % 2]]),
  // A line parts these, but only after some rounds of boosting does logistic regression find it.
  parted: made(60, (i) => [i < 54 ? i / 20 : 2.7 + i / 200, Math.sin(i), "ab"[Number(i >= 54)]]),
  exactXor: {
    x: [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ],
    y: [..."abba"],
  },
  hue,
  share: { ...hue, y: hue.y.map((value) => Math.min(1, value / 1.4)) },
  mass: sample("penguins", 3, [0, 1, 5, 7]),
};

const scale = "standard";
const task = "regress";
const CHOSEN = [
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
  ["exactXor", "adaboost", {}],
  ["wine", "adaboost", { rounds: 20, learningRate: 0.5 }],
  ["wine", "adaboost", { rounds: 5, base: { algorithm: "bayes" } }],
  ["penguins", "adaboost", { base: { algorithm: "cart", maxDepth: 2 } }],
  ["hue", "adaboost", { task }],
  ["wine", "forest", { classWeight: "balanced", maxFeatures: 2 }],
  ["penguins", "forest", {}],
  ["mass", "forest", { task, maxFeatures: "all" }],
  ...["wine", "penguins", "hostile", "oneClass"].map((data) => [data, "bagging", {}]),
  ...["knn", "bayes", "svm", "logistic", "gp"].map((algorithm) => ["wine", "bagging", { scale, base: { algorithm } }]),
  ["hue", "bagging", { task }],
  ["hue", "bagging", { task, scale, base: { algorithm: "knn" } }],
  ...["wine", "weighted", "overlap"].map((data) => [data, "gbdt", { maxDepth: 1, rounds: 20, learningRate: 0.3 }]),
  ...["wine", "penguins", "seconds", "oneClass"].map((data) => [data, "gbdt", {}]),
  ["hue", "gbdt", { task, maxDepth: 1, minLeaf: 5 }],
  ["mass", "gbdt", { task }],
  ...["wine", "weighted", "penguins", "overlap", "oneClass"].map((data) => [data, "gp", { scale }]),
  ["overlap", "gp", { lengthScale: "scale", amplitude: 4 }],
  ["overlap", "gp", { optimize: true }],
  ["hue", "gp", { task, scale, lengthScale: 0.7, amplitude: 2, noise: 0.1 }],
  ["mass", "gp", { task, scale, lengthScale: "scale" }],
  ["hue", "gp", { task, scale, optimize: true }],
  ["weighted", "mlp", { scale }],
  [
    "penguins",
    "mlp",
    { scale, hidden: [8], activation: "sigmoid", optimizer: "sgd", learningRate: 0.3, batchSize: 32 },
  ],
  ["mass", "mlp", { task, scale }],
  ...["seconds", "milliseconds", "tiny", "huge", "bunched", "tenths"].map((data) => [data, "cart", {}]),
  ["seconds", "cart", { scale }],
  ["seconds", "adaboost", { base: { algorithm: "cart", maxDepth: 12 } }],
  ["seconds", "forest", { trees: 30 }],
  ...["weighted", "weather", "lacking"].map((data) => [
    data,
    "bayes",
    { variance: "unbiased", smoothPrior: true, alpha: 9 },
  ]),
  ["lacking", "bayes", {}],
  ["lacking", "bayes", { alpha: 0 }],
  ["flat", "bayes", {}],
  ["flat", "bayes", { varSmoothing: 0 }],
  ["wine", "knn", { k: 50, thin: 0.75 }],
  ["overlap", "knn", { k: 25, reduce: "condense", thin: 0.9, scale }],
  ["overlap", "svm", { undersample: true, thin: 0.5, tol: 1e-6 }],
  ["weightless", "knn", { scale }],
  ["weightless", "svm", { scale, tol: 1e-6 }],
  ...["svm", "logistic", "adaboost"].map((algorithm) => ["oneClass", algorithm, {}, 0.3]),
  ...["overlap", "wine"].flatMap((data) => [
    [data, "adaboost", { rounds: 8, scale, base: { algorithm: "svm", tol: 1e-8 } }],
    [data, "adaboost", { rounds: 8, scale, base: { algorithm: "logistic" } }],
  ]),
  ["mixed", "adaboost", { rounds: 8, base: { algorithm: "bayes" } }],
  ["overlap", "adaboost", { rounds: 8, base: { algorithm: "cart", maxDepth: 1, classWeight: "balanced" } }],
  ["weighted", "cart", { maxDepth: 2, classWeight: "balanced" }],
  ["parted", "adaboost", { base: { algorithm: "logistic" } }, 0.6],
  ...[0.3, 0.8].flatMap((threshold) =>
    [
      ["knn", { k: 10 }],
      ["cart", { maxDepth: 3, minLeaf: 10 }],
      ["bayes", {}],
      ["logistic", {}],
      ["svm", { tol: 1e-6 }],
      ["adaboost", { rounds: 6 }],
      ["forest", { trees: 50, minLeaf: 10 }],
      ["bagging", { base: { algorithm: "cart", minLeaf: 10 } }],
      ["gbdt", { maxDepth: 1 }],
      ["gp", {}],
      ["mlp", { hidden: [4] }],
    ].map(([algorithm, settings]) => ["overlap", algorithm, settings, threshold]),
  ),
  ["mixed", "bayes", {}, 0.7],
  ["wine", "logistic", {}, 0.9],
];

/** Each choice and switch on one table for each task, and the defaults on tables of every kind. */
function usualCases({ name, regresses, params }) {
  const choices = params.flatMap(({ name, kind, words, defaults, slider: [low, high], log, when }) => {
    const middle = Number((log ? Math.sqrt(low * high) : low + (high - low) / 4).toPrecision(1));
    const numbers = { flag: [!defaults[0]], integer: [Math.ceil(middle)], real: [middle], positive: [middle] };
    const needs = Object.fromEntries(when.map(([other, [value]]) => [other, value]));
    return [...words.filter((word) => word !== defaults[0]), ...(numbers[kind] ?? [])].map((value) => ({
      ...needs,
      [name]: value,
    }));
  });
  return [
    ...["wine", "weighted", "penguins", "hostile", "flat", "oneClass"].map((data) => [data, name, { scale }]),
    ["overlap", name, {}, 0.3],
    ...choices.filter((choice) => choice.task !== task).map((choice) => ["wine", name, { scale, ...choice }]),
    ...(regresses ? [{}, ...choices] : []).map((choice) => ["hue", name, { scale, ...choice, task }]),
  ];
}

// A model that has a script, and no case above, gets the usual ones.
const others = catalogue().algorithms.filter(({ name }) => templateOf(name) && !CHOSEN.some((one) => one[1] === name));

export const CASES = [...CHOSEN, ...others.flatMap(usualCases)].map(([data, algorithm, settings, threshold = 0.5]) => ({
  data,
  given: { algorithm, ...settings },
  threshold,
}));

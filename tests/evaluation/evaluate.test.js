import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { crossValidate, fit as fitModel, importances, init, metrics, roc } from "../../dist/engine.js";

const { trainRows, datasets, cases } = JSON.parse(readFileSync(new URL("cases.json", import.meta.url), "utf8"));
const BAYES = { algorithm: "bayes" };

const pick = ({ x, y }, keep) => ({ x: x.filter((_, i) => keep(i)), y: y.filter((_, i) => keep(i)) });
const split = (data) => [pick(data, (i) => i < trainRows), pick(data, (i) => i >= trainRows)];
const close = (value) => (Array.isArray(value) ? value.map(close) : expect.closeTo(value, 7));
const closeFields = (record) => Object.fromEntries(Object.entries(record).map(([name, value]) => [name, close(value)]));
const refusal = (code) => expect.objectContaining({ code });

beforeAll(init);

describe.each(cases)("$spec.algorithm on $dataset matches scikit-learn", ({ dataset, spec, ...expected }) => {
  const data = datasets[dataset];

  test("in each fold", () => {
    const { folds, error } = crossValidate(spec, data, data.folds);
    expect(folds.map((fold) => fold.rmse ?? 1 - fold.accuracy)).toEqual(close(expected.foldErrors));
    expect(error).toBeCloseTo(expected.foldErrors.reduce((a, b) => a + b) / folds.length, 7);
  });

  test("in its metrics and curves", () => {
    const [train, heldOut] = split(data);
    const model = fitModel(spec, train);
    expect(metrics(model, heldOut)).toMatchObject(closeFields(expected.metrics));
    expect(model.classes.map((label) => roc(model, heldOut, label))).toMatchObject(expected.curves.map(closeFields));
  });
});

test("probabilities that round to 1 are still ranked", () => {
  const [train, heldOut] = split(datasets.far);
  const model = fitModel(BAYES, train);
  expect(model.scores(heldOut.x).filter(([, second]) => second === 1).length).toBeGreaterThan(10);
  expect(roc(model, heldOut).recall).toHaveLength(heldOut.x.length + 1);
});

test.each(["bayes", "svm", "knn"])("a threshold between two points of %s's curve gives the first", (algorithm) => {
  const [train, heldOut] = split(datasets.moons);
  const model = fitModel({ algorithm }, train);
  const { thresholds, recall } = roc(model, heldOut);
  const members = heldOut.x.filter((_, i) => heldOut.y[i] === 1);
  for (let point = 1; point < thresholds.length - 1; point++) {
    const predicted = model.predict(members, { threshold: (thresholds[point] + thresholds[point + 1]) / 2 });
    expect(predicted.filter((label) => label === 1).length / members.length).toBe(recall[point]);
  }
});

test.each([
  { algorithm: "knn", task: "regress", weights: "distance", scale: "standard", fill: "mean" },
  { algorithm: "knn", task: "regress", weights: "distance", scale: "minmax", fill: "median", thin: 0.3 },
  { algorithm: "knn", task: "regress", weights: "distance", metric: "gower" },
])("no preprocessing sees a held-out row: %o", (spec) => {
  const { y, folds } = datasets.surface;
  const x = datasets.surface.x.map(([a, b], i) => [i % 9 === 4 ? null : a, b, i % 2 ? "odd" : "even"]);
  // Either would wreck a mean or a range, and brings a category of its own.
  x[0] = [1e4, -1e4, "in a fold"];
  x[1] = [-1e6, 1e6, "a test row"];
  const scored = crossValidate(spec, { x, y, test: y.map((_, i) => i === 1) }, folds).folds;
  expect(scored).toHaveLength(5);
  for (const [fold, result] of scored.entries()) {
    const [rest, heldOut] = [false, true].map((held) => pick({ x, y }, (i) => i !== 1 && (folds[i] === fold) === held));
    expect(result.rmse).toBeCloseTo(metrics(fitModel(spec, rest), heldOut).rmse, 12);
  }
});

test("dealt folds spread each class evenly, follow the seed, and keep a class that a fold lacks", () => {
  const data = { x: [...datasets.moons.x, [9, 9]], y: [...datasets.moons.y, 2] };
  const { folds } = crossValidate(BAYES, data);
  const members = folds.map(({ confusion }) => confusion.map((row) => row.reduce((a, b) => a + b)));
  expect(members.sort()).toEqual([...Array(4).fill([15, 15, 0]), [15, 15, 1]]);
  expect(crossValidate(BAYES, data).folds).toEqual(folds);
  expect(crossValidate({ ...BAYES, seed: 1 }, data).folds).not.toEqual(folds);
});

test("more folds than rows is leave-one-out", () => {
  const few = pick(datasets.moons, (i) => i < 6);
  expect(crossValidate(BAYES, few, 100).folds.map((fold) => fold.rows)).toEqual([1, 1, 1, 1, 1, 1]);
});

test.each([[0], [1], [-2], [2.5], ["5"], [null], [[0, 1]], [Array(150).fill(3)]])(
  "bad folds are refused (%#)",
  (folds) => {
    expect(() => crossValidate(BAYES, datasets.moons, folds)).toThrow(refusal("evaluate.folds"));
  },
);

test("an area that is undefined is null, and an unknown class is refused", () => {
  const model = fitModel(BAYES, datasets.moons);
  const first = pick(datasets.moons, (i) => datasets.moons.y[i] === 0);
  expect(roc(model, first)).toMatchObject({ auc: null, averagePrecision: null });
  expect(roc(model, { x: [], y: [] })).toMatchObject({ auc: null, recall: [0] });
  expect(() => roc(model, first, "cat")).toThrow(refusal("evaluate.class"));
  expect(() => metrics(model, { x: [[0, 0]], y: [7] })).toThrow(refusal("evaluate.class"));
});

test("shuffling the only informative column costs about half the accuracy", () => {
  const { x, y } = datasets.moons;
  const data = { x: x.map((_, i) => [(i * 7) % 10, y[i] * 10 + (i % 3)]), y };
  const [noise, signal] = importances(fitModel(BAYES, data), data);
  expect(noise).toBe(0);
  expect(signal).toBeCloseTo(0.5, 1);
});

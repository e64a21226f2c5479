// The built-in lessons against the engine, and what a malformed lesson file is told.
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { checkSpec, init, metrics, train } from "../../dist/engine.js";
import { generate } from "../../www/data/generate.ts";
import { BUILT_IN } from "../../www/features/lessons/built-in/index.ts";
import { holds, isMet, valueIn } from "../../www/features/lessons/goal.ts";
import { factAt, readLesson } from "../../www/scene/lesson.ts";

beforeAll(init);

function factsOf(scene) {
  const columns = scene.trainOn === "axes" ? scene.view.axes : [...scene.data.features.keys()];
  const { y, test: heldOut } = scene.data;
  const x = scene.data.x.map((row) => columns.map((column) => row[column]));
  const training = train(scene.model, { x, y, test: heldOut });
  training.goTo();
  const model = training.model();
  // `metrics` takes no threshold, so at any other than a half the verdicts are counted here.
  const scored = (isTest) => {
    const among = (list) => list.filter((_, row) => heldOut[row] === isTest);
    if (among(y).length === 0) return {};
    if (scene.threshold === 0.5) return metrics(model, { x: among(x), y: among(y) });
    const predicted = model.predict(among(x), { threshold: scene.threshold });
    const count = (truth, guess) => among(y).filter((label, i) => label === truth && predicted[i] === guess).length;
    const confusion = model.classes.map((truth) => model.classes.map((guess) => count(truth, guess)));
    return { confusion, recall: confusion.map((row, i) => row[i] / (row[0] + row[1])) };
  };
  const summary = model.summary();
  const facts = { scene, model: checkSpec(scene.model), train: scored(false), test: scored(true), summary };
  const rootTable = model.views({ part: 0 }).find((view) => view.rows);
  Object.assign(facts, { steps: training.step, notes: summary.notes.map(({ code }) => code), rootTable });
  model.free();
  training.free();
  return facts;
}

const stepsOf = (name) => readLesson(BUILT_IN[name]).steps;
const withModel = (scene, model) => ({ ...scene, model: model.algorithm ? model : { ...scene.model, ...model } });

test("every lesson is listed", () => {
  expect(readdirSync("www/features/lessons/built-in").filter((file) => file.endsWith(".json"))).toHaveLength(16);
  expect(new Set(Object.values(BUILT_IN)).size).toBe(16);
});

describe.each(Object.keys(BUILT_IN))("%s", (name) => {
  test("is whole in both languages, with the same figures", () => {
    const { title, summary, steps } = BUILT_IN[name];
    const labels = steps.flatMap(({ goal, keep = [] }) => [...goal, ...keep].flatMap(({ label }) => label ?? []));
    const texts = [title, summary, ...labels, ...steps.flatMap((step) => [step.question, step.try, step.answer])];
    const figures = (text) => [...new Set(text.match(/\d+\.\d+%?|\d+%/g))].sort();
    for (const { en, zh } of texts) {
      expect(en).toMatch(/^\P{Script=Han}+$/u);
      expect(zh).toMatch(/\p{Script=Han}/u);
      expect(figures(zh)).toEqual(figures(en));
    }
  });

  test("no goal is met on arrival, and each solution meets its own", () => {
    for (const step of stepsOf(name)) {
      const arrival = factsOf(step.scene);
      expect(step.keep.filter((condition) => !holds(condition, arrival))).toEqual([]);
      expect(isMet(step, arrival), step.try.en).toBe(false);
      expect(isMet(step, factsOf(step.solution)), step.try.en).toBe(true);
    }
  });
});

const [TRAIN, TEST, LEAVES] = ["train.accuracy", "test.accuracy", "summary.leaves"];
const [FIT, ERROR] = ["train.rmse", "test.rmse"];
const [FOUND, ALARMS, VECTORS] = ["test.confusion.1.1", "test.confusion.0.1", "summary.supportVectors.length"];
const gainAndRatio = (row, gain, ratio) => ({
  [`rootTable.rows.${row}.cells.1`]: gain,
  [`rootTable.rows.${row}.cells.2`]: ratio,
});

/** What the prose says: the step, its "scene", its "solution" or a change of model, and the facts there. */
const CLAIMS = {
  overfitting: [
    [0, "scene", { [TEST]: 0.88, "train.rows": 200 }],
    [0, "solution", { [TEST]: 0.815 }],
    [1, "solution", { [TRAIN]: 0.87, [TEST]: 0.88 }],
    [2, "solution", { [TRAIN]: 0.5, [TEST]: 0.5 }],
  ],
  drawing: [
    [0, "solution", { "summary.marginWidth": 1.811, "drawing.marginWidth": 1.81 }],
    [2, "scene", { "drawing.train.accuracy": 0.944, "drawing.test.accuracy": 0.964 }],
    [2, "solution", { "drawing.test.accuracy": 0.905 }],
  ],
  scaling: [
    [0, "scene", { [TEST]: 0.48 }],
    ...["standard", "minmax"].map((scale) => [0, { scale }, { [TEST]: 0.987 }]),
    ...["mahalanobis", "gower", "cosine"].map((metric) => [1, { metric }, { [TEST]: 0.987 }]),
    [1, { metric: "manhattan" }, { [TEST]: 0.567 }],
    [1, { metric: "chebyshev" }, { [TEST]: 0.467 }],
    ...["none", "standard"].map((scale) => [2, { algorithm: "cart", maxDepth: 6, scale }, { [TEST]: 0.96 }]),
  ],
  imbalance: [
    [0, "solution", { [TEST]: 0.9, "test.confusion.1.0": 30 }],
    [1, "scene", { [TEST]: 0.9, [FOUND]: 4 }],
    [1, "solution", { [TEST]: 0.793, [FOUND]: 25, [ALARMS]: 57 }],
    [2, "solution", { [FOUND]: 25, [ALARMS]: 61 }],
  ],
  idColumn: [
    [0, "scene", { [TEST]: 0.938 }],
    [0, "solution", { [TRAIN]: 1, [TEST]: 0.438, "summary.rootFeature": 0, [LEAVES]: 32 }],
    [1, "solution", { [TEST]: 0.938, ...gainAndRatio(0, 0.974, 0.195), ...gainAndRatio(1, 0.626, 0.626) }],
    [2, "scene", { "summary.rootFeature": 0, ...gainAndRatio(0, 0.94, 0.247), "rootTable.rows.1.cells.2": 0.156 }],
  ],
  pruning: [
    [0, "scene", { [LEAVES]: 4, [TEST]: 0.825 }],
    [0, "solution", { [LEAVES]: 45, [TEST]: 0.75 }],
    [1, "solution", { [LEAVES]: 7, [TEST]: 0.825 }],
    [2, "scene", { [LEAVES]: 1 }],
    [2, "solution", { [LEAVES]: 7, [TEST]: 0.92 }],
  ],
  naiveBayes: [
    [0, "solution", { [TEST]: 0.993 }],
    [1, "scene", { [TEST]: 0.55 }],
    [1, "solution", { [TEST]: 1 }],
    ...["none", "roughSet"].map((weighting) => [2, { weighting }, { [TEST]: 0.5 }]),
    [2, { weighting: "correlation" }, { [TEST]: 0.495 }],
    [2, { weighting: "gainRatio" }, { [TEST]: 0.465 }],
    [2, "solution", { [TEST]: 0.89 }],
    [2, { algorithm: "cart" }, { [TEST]: 0.895 }],
  ],
  newton: [
    [0, "scene", { steps: 743, [TEST]: 0.82 }],
    [0, "solution", { steps: 4, [TEST]: 0.82 }],
    [1, "solution", { steps: 10 }],
    [1, { learningRate: 20 }, { "notes.0": "logistic.overshoots" }],
    [2, "scene", { steps: 1000, "summary.converged": false }],
    [2, "solution", { steps: 61 }],
    [2, { solver: "newton" }, { steps: 6, "summary.converged": true }],
  ],
  margins: [
    [0, "scene", { [VECTORS]: 3, "train.rows": 40 }],
    [1, "solution", { [VECTORS]: 12 }],
    [2, { kernel: "poly", degree: 2 }, { [TEST]: 0.98 }],
    [3, "scene", { [TRAIN]: 1, [TEST]: 0.68, [VECTORS]: 149, "train.rows": 150 }],
    [3, "solution", { [TEST]: 0.9, [VECTORS]: 48 }],
  ],
  outliers: [
    [0, "scene", { [TEST]: 0.907 }],
    [0, "solution", { [TEST]: 0.853 }],
    [1, "solution", { [TRAIN]: 1, [TEST]: 0.893 }],
    [2, "solution", { [TRAIN]: 0.933, [TEST]: 0.907 }],
  ],
  hiddenLayers: [
    [0, { hidden: [2] }, { [TEST]: 0.79 }],
    [0, "solution", { [TEST]: 0.97 }],
    [1, "scene", { [TEST]: 0.58 }],
    [1, { hidden: 15 }, { [TEST]: 0.895 }],
    [2, "scene", { [TRAIN]: 1, [TEST]: 0.66, "train.rows": 100 }],
    [2, "solution", { [TEST]: 0.93 }],
  ],
  dimensions: [
    [0, "scene", { [TEST]: 0.987 }],
    [0, "solution", { [TEST]: 0.573 }],
    [1, "solution", { [TEST]: 0.908, "scene.data.y.length": 5000 }],
    [2, "scene", { [TEST]: 0.54 }],
    [2, "solution", { [TEST]: 0.94 }],
  ],
  gradientBoosting: [
    [0, "scene", { [ERROR]: 0.133 }],
    [0, "solution", { [ERROR]: 0.073 }],
    [1, "scene", { [FIT]: 0.003, [ERROR]: 0.199 }],
    [1, "solution", { [ERROR]: 0.139 }],
    [2, "scene", { [ERROR]: 0.2 }],
    [2, "solution", { [ERROR]: 0.139 }],
    [2, { learningRate: 0.01 }, { [FIT]: 0.208, [ERROR]: 0.193 }],
    [3, "scene", { [TEST]: 0.51, steps: 100 }],
    [3, "solution", { [TEST]: 0.955 }],
  ],
  perceptron: [
    [0, "solution", { steps: 19, [TRAIN]: 1 }],
    [1, { epochs: 99 }, { [TRAIN]: 0.69 }],
    [1, "scene", { [TRAIN]: 0.79, [TEST]: 0.78, "model.epochs": 100 }],
    [1, "solution", { [TRAIN]: 0.86, [TEST]: 0.81 }],
    [2, "scene", { [TEST]: 0.46 }],
    [2, "solution", { [TEST]: 0.48 }],
    [3, "solution", { [TEST]: 0.92 }],
  ],
  leastSquares: [
    [0, "scene", { [ERROR]: 0.127, "train.rows": 15 }],
    [0, "solution", { [ERROR]: 0.061 }],
    [1, "solution", { [FIT]: 0.007, [ERROR]: 0.615 }],
    [2, "solution", { [ERROR]: 0.065 }],
    [3, "scene", { [ERROR]: 0.118 }],
    [3, "solution", { [ERROR]: 0.07 }],
  ],
  generative: [
    ...["scene", "solution"].map((where) => [0, where, { [TEST]: 0.825 }]),
    [1, "scene", { [TEST]: 0.767, "train.rows": 60 }],
    [1, "solution", { [TEST]: 0.854 }],
    [2, "scene", { "train.confusion.0.1": 0, "train.confusion.1.0": 6 }],
    [2, "solution", { [TRAIN]: 1 }],
  ],
};

test.each(Object.keys(BUILT_IN))("the figures that %s quotes are the engine's", (name) => {
  const steps = stepsOf(name);
  const rounded = (value) => (typeof value === "number" ? Number(value.toFixed(3)) : value);
  const found = CLAIMS[name].map(([index, where, claimed]) => {
    const facts = factsOf(typeof where === "string" ? steps[index][where] : withModel(steps[index].scene, where));
    return [
      index,
      where,
      Object.fromEntries(Object.keys(claimed).map((path) => [path, rounded(valueIn(facts, path))])),
    ];
  });
  expect(found).toEqual(CLAIMS[name]);

  const quoted = JSON.stringify(BUILT_IN[name].steps).match(/\d+(\.\d)?(?=%)/g) ?? [];
  const checked = [1, ...CLAIMS[name].flatMap(([, , claimed]) => Object.values(claimed))];
  // "About 90%" rounds the two figures that are checked for it, and in dimensions 90% is a goal.
  const approximate = ["naiveBayes", "dimensions"].includes(name) ? [0.9] : [];
  expect(quoted.filter((percent) => ![...checked, ...approximate].includes(rounded(percent / 100)))).toEqual([]);
});

test("on other draws the forest usually leads boosting by less, and sometimes loses", () => {
  const { scene, solution } = stepsOf("outliers")[1];
  const lead = (seed) => {
    const data = generate({ ...scene.source, seed }, "classify", scene.testShare);
    return factsOf({ ...solution, data }).test.accuracy - factsOf({ ...scene, data }).test.accuracy;
  };
  const leads = Array.from({ length: 16 }, (_, i) => lead(i + 1)).sort((a, b) => a - b);
  expect(leads[0]).toBeLessThan(0);
  expect(leads[8]).toBeGreaterThan(0);
  expect(leads[8]).toBeLessThan(lead(scene.source.seed));
});

test("ridge shrinks the coefficients, and only the lasso drops those of the noise", () => {
  const [, , ridge, lasso] = stepsOf("leastSquares");
  const sizes = (scene) => factsOf(scene).summary.coef[0].map(Math.abs);
  const kept = (scene) => sizes(scene).map((size) => size > 0);
  expect(Math.max(...sizes(ridge.scene))).toBeGreaterThan(1e6);
  expect(Math.round(Math.max(...sizes(ridge.solution)))).toBe(2);
  expect(kept(lasso.solution)).toEqual([true, ...Array(20).fill(false)]);
  expect(kept(withModel(lasso.scene, { penalty: "ridge", alpha: 30 }))).not.toContain(false);
});

/** The median of a fact over nine other draws of the scene's source. */
function usual(scene, fact, changes) {
  const values = Array.from({ length: 9 }, (_, i) => {
    const source = { ...scene.source, ...changes, seed: 101 + i };
    return factAt(factsOf({ ...scene, data: generate(source, scene.model.task ?? "classify", scene.testShare) }), fact);
  });
  return values.sort((a, b) => a - b)[4];
}

test.each([
  ["perceptron", 1, TRAIN, 0.04, 1],
  ["perceptron", 2, TEST, -0.1, 0.1],
  ["perceptron", 3, TEST, 0.3, 1],
  ["leastSquares", 0, ERROR, -1, -0.04],
  ["leastSquares", 1, ERROR, 0.5, Infinity],
  ["leastSquares", 2, ERROR, -Infinity, -0.5],
  ["leastSquares", 3, ERROR, -1, -0.025],
  ["generative", 0, TEST, -0.015, 0.015],
  ["generative", 1, TEST, 0.05, 1],
  ["gradientBoosting", 0, ERROR, -1, -0.04],
  ["gradientBoosting", 1, ERROR, -1, -0.025],
  ["gradientBoosting", 2, ERROR, -1, -0.025],
  ["gradientBoosting", 3, TEST, 0.3, 1],
  ["dimensions", 0, TEST, -1, -0.3],
  ["dimensions", 1, TEST, 0.15, 1],
  ["dimensions", 2, TEST, 0.3, 1],
])("on other draws, the solution of %s[%i] changes %s by between %d and %d", (name, index, fact, least, most) => {
  const { scene, solution } = stepsOf(name)[index];
  const change = usual(solution, fact) - usual(scene, fact);
  expect(change).toBeGreaterThan(least);
  expect(change).toBeLessThan(most);
});

test("100 points reach 90% with no columns of noise, 2,000 do not with four, and with twenty they barely help", () => {
  const { scene } = stepsOf("dimensions")[1];
  const plain = { ...scene, trainOn: "axes" };
  expect(usual(plain, TEST, { size: 100 })).toBeGreaterThanOrEqual(0.9);
  expect(usual(scene, TEST, { size: 2000 })).toBeLessThan(0.9);
  expect(usual(scene, TEST, { size: 2000, noiseColumns: 20 })).toBeLessThan(0.6);
});

test("the example in the manual is a lesson that can be solved", () => {
  const example = JSON.parse(readFileSync("docs/lesson-format.md", "utf8").match(/```json\n(.*?)```/s)[1]);
  const [step] = readLesson(example).steps;
  expect([step.scene, step.solution].map((scene) => isMet(step, factsOf(scene)))).toEqual([false, true]);
});

const STEP = { question: "Why?", try: "Try.", goal: [{ fact: "steps", atLeast: 1 }], answer: "So." };
const withStep = (changes) => ({ title: "T", steps: [STEP, { ...STEP, ...changes }] });
const withGoal = (condition) => withStep({ goal: [condition] });

test.each([
  [[], "lesson.object", { where: "lesson" }],
  [{ version: 3 }, "lesson.newer", { version: 3 }],
  [{ version: 1, model: { algorithm: "knn" } }, "lesson.isScene", {}],
  [{ steps: [STEP] }, "lesson.missing", { name: "title" }],
  [{ title: "T", steps: [] }, "lesson.list", { where: "steps" }],
  [{ title: "T", steps: Array(21).fill(STEP) }, "lesson.list", { most: 20 }],
  [withStep({ anwser: "" }), "lesson.unknown", { where: "steps[1]", name: "anwser" }],
  [withStep({ answer: { en: " " } }), "lesson.text", { where: "steps[1].answer" }],
  [withStep({ answer: { fr: "Oui" } }), "lesson.unknown", { name: "fr" }],
  [withStep({ solution: 3 }), "lesson.object", { where: "steps[1].solution" }],
  [withStep({ scene: { step: -1 } }), "lesson.within", { where: "steps[1].scene", cause: { code: "scene.field" } }],
  [withGoal({ fact: "test.acuracy", atLeast: 0.9 }), "lesson.fact", { where: "steps[1].goal[0]" }],
  [withGoal({ fact: "scene.treshold", atLeast: 0.9 }), "lesson.fact", { fact: "scene.treshold" }],
  [withGoal({ fact: "test.accuracy", atLeast: 90 }), "lesson.share", {}],
  [withGoal({ fact: "steps" }), "lesson.comparison", {}],
  [withGoal({ fact: "steps", is: 1, atMost: 2 }), "lesson.comparison", {}],
  [withGoal({ fact: "steps", atLeast: "1" }), "lesson.comparison", {}],
  [withGoal({ fact: "steps", atLeast: 2, atMost: 1 }), "lesson.comparison", {}],
  [withGoal({ fact: JSON.parse("[".repeat(50_000) + "]".repeat(50_000)) }), "lesson.deep", {}],
])("a malformed lesson is refused with its place and cause (%#)", (file, code, params) => {
  const refusal = (() => {
    try {
      return readLesson(file);
    } catch (error) {
      return { ...error };
    }
  })();
  expect(refusal).toMatchObject({ code, params });
});

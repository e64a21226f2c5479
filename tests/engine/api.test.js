// The public engine, as its documentation describes it.
import { beforeAll, describe, expect, test, vi } from "vitest";
import { catalogue, checkSpec, crossValidate, fit, init, memoryBytes, readTable, train } from "../../dist/engine.js";
import recorded from "../../src/tests/battery/draws.json";
import { clouds, refusal, VIEW } from "./data.js";

const DATA = clouds(60, 3);
const KNN = { algorithm: "knn" };
const isMessage = { code: expect.any(String), params: expect.any(Object) };

// Each algorithm's documented defaults, and what its summary holds at least.
const TREE = ["leaves", "depth", "rootFeature"];
const C45 = { prune: true, confidence: 0.25, minLeaf: 2, maxDepth: null };
const CART = {
  criterion: "gini",
  maxDepth: null,
  minLeaf: 1,
  minSplit: 2,
  ccpAlpha: 0,
  classWeight: "none",
  leaf: "mean",
};
const SVM = { kernel: "rbf", c: 1, gamma: "scale", degree: 3, coef0: 0, tol: 1e-3, multiclass: "ovo", epsilon: 0.1 };
const FOREST = { trees: 100, maxFeatures: "sqrt", maxDepth: null, minLeaf: 1, classWeight: "none" };
const ALGORITHMS = [
  ["knn", { k: 5, metric: "euclidean", weights: "uniform" }, ["kept"]],
  ["id3", { maxDepth: null, bins: 4 }, TREE],
  ["c45", C45, TREE],
  ["c50", { trials: 10, ...C45 }, ["weights"]],
  ["cart", CART, [...TREE, "ccpAlphas"]],
  ["bayes", { varSmoothing: 1e-9, alpha: 1, weighting: "none" }, ["priors", "featureWeights"]],
  ["logistic", { solver: "newton", c: 1, degree: 1 }, ["coef", "intercept", "converged"]],
  ["svm", SVM, ["supportVectors", "converged"]],
  ["adaboost", { rounds: 50, learningRate: 1, base: { algorithm: "cart", maxDepth: 1 } }, ["weights", "errors"]],
  ["gp", { lengthScale: 1, amplitude: 1, noise: 0.3 }, ["logMarginalLikelihood"]],
  ["gbdt", { rounds: 100, learningRate: 0.1, maxDepth: 3, minLeaf: 1 }, ["loss"]],
  ["bagging", { models: 25, base: { algorithm: "cart" } }, ["oobError"]],
  ["forest", FOREST, ["oobError", "importances"]],
  ["mlp", { hidden: [16, 16], activation: "tanh", optimizer: "adam", batchSize: null }, ["loss"]],
  ["elm", { hidden: 50, activation: "sigmoid", ridge: 1e-3 }, []],
];

const pixel = ({ xRange: [x0, x1], yRange: [y0, y1], width, height }, i) => [
  x0 + (((i % width) + 0.5) / width) * (x1 - x0),
  y1 - ((Math.floor(i / width) + 0.5) / height) * (y1 - y0),
];
const pixels = (view) => Array.from({ length: view.width * view.height }, (_, i) => pixel(view, i));

beforeAll(init);

test("nothing works before init, and a second init does no harm", async () => {
  vi.resetModules();
  const fresh = await import("../../dist/engine.js");
  expect(refusal(() => fresh.fit(KNN, DATA)).code).toBe("engine.init");
  await fresh.init();
  const model = fresh.fit(KNN, DATA);
  await fresh.init();
  expect(model.scores(DATA.x)).toEqual(fit(KNN, DATA).scores(DATA.x));
});

test("the catalogue lists these algorithms, and no name twice", () => {
  const names = catalogue().algorithms.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(ALGORITHMS.map(([name]) => name)));
  expect([...new Set(names)]).toEqual(names);
});

describe.each(ALGORITHMS)("%s", (algorithm, defaults, facts) => {
  test("has its defaults and its summary", () => {
    expect(checkSpec({ algorithm })).toMatchObject({ task: "classify", scale: "none", seed: 0, ...defaults });
    expect(Object.keys(fit({ algorithm }, DATA).summary())).toEqual(expect.arrayContaining(["notes", ...facts]));
  });

  test("predicts, paints and explains the first class with the highest score", () => {
    const [model, rows] = [fit({ algorithm }, DATA), pixels(VIEW)];
    const scores = model.scores(rows);
    const winners = scores.map((row) => row.indexOf(Math.max(...row)));
    expect(model.predict(rows)).toEqual(winners.map((index) => model.classes[index]));
    expect(model.regions(VIEW)).toEqual({ labels: Uint8Array.from(winners), confidence: expect.any(Uint8Array) });
    expect(model.explain(rows[7])).toMatchObject({ prediction: model.classes[winners[7]], sentence: isMessage });
    // Three classes make three contests.
    for (const [a, b, c] of scores) expect(a + b + c).toBeCloseTo(algorithm === "svm" ? 3 : 1, 12);
  });

  test("is the same from the same seed", () => {
    const scores = (seed) => fit({ algorithm, seed, thin: 0.3 }, DATA).scores(DATA.x);
    expect(scores(7)).toEqual(scores(7));
    expect(scores(7)).not.toEqual(scores(8));
  });
});

test.each(recorded.fits)("the seed gives the draws that it gives natively: $spec.algorithm", ({ spec, scores }) => {
  const got = fit(spec, recorded.data).scores(recorded.rows).flat();
  expect(got).toEqual(scores.map((score) => expect.closeTo(score, 5)));
});

describe("classes", () => {
  const classesOf = (y) => fit(KNN, { x: y.map((_, i) => [i]), y }).classes;

  test("are numbers by value, then text by code point", () => {
    expect(classesOf([10, 9, -1, 0.5])).toEqual([-1, 0.5, 9, 10]);
    expect(classesOf(["😀", "ｚ", "b", "B", "10", "9", "猫", ""])).toEqual(["", "10", "9", "B", "b", "猫", "ｚ", "😀"]);
    expect(classesOf(["1", 1, "__proto__"])).toEqual([1, "1", "__proto__"]);
  });

  test("tie in favour of the first, and coincident neighbours share the vote", () => {
    const model = fit({ ...KNN, weights: "distance" }, { x: [[0], [0], [1]], y: ["b", "a", "b"] });
    expect([model.scores([[0]]), model.predict([[0]])]).toEqual([[[0.5, 0.5]], ["a"]]);
  });

  test("keep their place when the training rows or a fold lack one", () => {
    const model = fit(KNN, { ...DATA, test: DATA.y.map((label) => label === "a") });
    expect([model.classes, model.scores([DATA.x[0]])[0][0]]).toEqual([["a", "b", "c"], 0]);
    const folds = DATA.y.map((label) => Number(label === "a"));
    expect(crossValidate(KNN, DATA, folds).folds[0].confusion).toEqual([
      [0, 0, 0],
      [20, 0, 0],
      [20, 0, 0],
    ]);
  });
});

test("an SVM's scores are decision values, responses, votes or contests survived", () => {
  const line = (y) => ({ x: y.map((_, i) => [2 * i]), y });
  const scores = (y, multiclass, x) =>
    fit({ algorithm: "svm", kernel: "linear", c: 100, multiclass }, line(y)).scores([[x]])[0];
  const close = (values) => values.map((value) => expect.closeTo(value, 2));
  expect(scores(["a", "b"], "ovo", 4)).toEqual(close([-3, 3]));
  expect(scores(["a", "b", "c"], "ovr", 5)).toEqual([expect.closeTo(-4, 2), expect.any(Number), expect.closeTo(2, 2)]);
  expect(scores(["a", "b", "c"], "ovo", 1.5)).toEqual([1, 2, 0]);
  expect(scores(["a", "b", "c"], "dag", 2.5)).toEqual([0, 2, 1]);
});

test("regression predicts numbers and paints values", () => {
  const data = { x: DATA.x, y: DATA.x.map(([x, y]) => x * y) };
  const model = fit({ algorithm: "adaboost", task: "regress" }, data);
  expect(checkSpec({ algorithm: "adaboost", task: "regress" }).base).toEqual({ algorithm: "cart", maxDepth: 3 });
  expect(model.regions(VIEW)).toEqual({ values: Float32Array.from(model.predict(pixels(VIEW))) });
});

test("a slice through wider data takes axes and at", () => {
  const model = fit(KNN, { ...DATA, x: DATA.x.map(([x, y]) => [y, x + y, x]) });
  const labels = model.regions({ ...VIEW, axes: [2, 0], at: [0, 0.4, 0] }).labels;
  const predicted = model.predict(pixels(VIEW).map(([x, y]) => [y, 0.4, x]));
  expect(Array.from(labels, (label) => model.classes[label])).toEqual(predicted);
  expect(refusal(() => model.regions(VIEW)).code).toBe("view.at");
});

test("a table's rows are cells: text is a category, and null or an unseen category is missing", () => {
  const { columns, rows, notes } = readTable("size,colour,kind\n1,red,a\n2,red,a\n,blue,b\n4,blue,b\n5,blue,b\n");
  expect(columns).toMatchObject([{ kind: "numeric" }, { name: "colour", kind: "categorical" }, { name: "kind" }]);
  expect([rows[2], notes]).toEqual([[null, "blue", "b"], expect.any(Array)]);
  const model = fit({ algorithm: "bayes" }, { x: rows.map((row) => row.slice(0, 2)), y: rows.map((row) => row[2]) });
  expect(model.scores([[null, "red"]])[0][0]).toBeCloseTo((0.4 * 0.75) / (0.4 * 0.75 + 0.6 * 0.2), 12);
  expect(model.scores([[3, "green"]])).toEqual(model.scores([[3, null]]));
});

test("a fit and a training keep their rows while other rows are read", () => {
  const [model, training] = [fit(KNN, DATA), train(KNN, DATA)];
  const before = model.scores(DATA.x);
  fit(KNN, { ...DATA, x: DATA.x.toReversed() }).free();
  training.goTo();
  training.goTo(0);
  const later = training.model();
  expect([model.scores(DATA.x), later.scores(DATA.x), model.scores(DATA.x.slice(-2))]).toEqual([
    before,
    before,
    before.slice(-2),
  ]);
  for (const held of [model, later, training]) held.free();
});

test("notes and captions are codes with parameters", () => {
  const training = train({ ...KNN, k: 7 }, clouds(3, 3));
  expect(training.caption).toEqual(isMessage);
  expect(training.model().summary().notes).toEqual([{ code: "knn.fewRows", params: { k: 7, rows: 3 } }]);
});

describe("bad input is named, and the module stays usable", () => {
  const withSpec = (spec) => () => fit(spec, DATA);
  const withRow = (row) => () => fit(KNN, { ...DATA, x: DATA.x.with(4, row), features: ["left", "right"] });
  const withData = (fields) => () => fit(KNN, { ...DATA, ...fields });
  const withView = (fields) => () => fit(KNN, DATA).regions({ ...VIEW, ...fields });

  test.each([
    ["spec.value", /^algorithm .*knm/, withSpec({ algorithm: "knm" })],
    ["spec.value", /^k must be a whole number/, withSpec({ ...KNN, k: 0 })],
    ["spec.value", /^c must/, withSpec({ algorithm: "svm", c: Number.NaN })],
    ["spec.value", /^trees must/, withSpec({ algorithm: "forest", trees: 1e6 })],
    ["spec.value", /^maxDepth must/, withSpec({ algorithm: "adaboost", base: { algorithm: "cart", maxDepth: 0 } })],
    ["spec.unknown", /metrik/, withSpec({ ...KNN, metrik: "cosine" })],
    ["spec.noRegression", /^task/, withSpec({ algorithm: "bayes", task: "regress" })],
    ["spec.nested", /^base/, withSpec({ algorithm: "adaboost", base: { algorithm: "adaboost" } })],
    ["data.value", /^Row 1: y/, withSpec({ ...KNN, task: "regress" })],
    ["data.noRows", /no rows/, withData({ x: [], y: [] })],
    ["data.list", /^y /, withData({ y: undefined })],
    ["data.length", /^features has 1/, withData({ features: ["x"] })],
    ["data.target", /^Row 3: y/, withData({ y: DATA.y.with(2, null) })],
    ["data.weight", /^Row 60/, withData({ weights: DATA.y.map((_, i) => 58 - i) })],
    ["limit.classes", /60 classes/, withData({ y: DATA.y.map((_, i) => i) })],
    ["data.row", /^Row 5/, withRow(3)],
    ["data.width", /^Row 5 has 1 cell/, withRow([1])],
    ["data.cell", /^Row 5, column “right”: NaN/, withRow([1, Number.NaN])],
    ["data.cell", /^Row 1, column “x1”: tall/, () => fit(KNN, DATA).predict([["tall", 1]])],
    ["view.range", /^yRange/, withView({ yRange: [1, 1] })],
    ["view.size", /^width/, withView({ width: 1e9 })],
    ["view.axes", /^axes/, withView({ axes: [0, 2] })],
  ])("%s: %s", (code, message, call) => {
    const earlier = fit(KNN, DATA);
    expect(refusal(call)).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(fit(KNN, DATA).scores(DATA.x)).toEqual(earlier.scores(DATA.x));
  });
});

describe("memory", () => {
  test("what is freed says so, and takes nothing else with it", () => {
    const training = train(KNN, DATA);
    const [freed, kept] = [training.model(), training.model()];
    for (const owner of [freed, freed, training, training]) owner.free();
    for (const [method, input] of Object.entries({
      predict: [],
      scores: [],
      summary: {},
      explain: [0, 0],
      regions: VIEW,
    })) {
      expect(refusal(() => freed[method](input)).code).toBe("engine.freed");
    }
    expect(refusal(() => training.goTo()).code).toBe("engine.freed");
    expect(kept.scores(DATA.x)).toEqual(fit(KNN, DATA).scores(DATA.x));
  });

  test("growth leaves models and pictures intact", () => {
    const model = fit({ algorithm: "bayes" }, DATA);
    const [picture, before] = [model.regions(VIEW), memoryBytes()];
    model.regions({ ...VIEW, width: 4096, height: 4096 });
    expect(memoryBytes()).toBeGreaterThan(before);
    expect(picture.labels).toHaveLength(VIEW.width * VIEW.height);
    expect(picture).toEqual(model.regions(VIEW));
  });

  test("fits, pictures and refusals leave it flat", async () => {
    vi.resetModules();
    const fresh = await import("../../dist/engine.js");
    await fresh.init();
    const afterRounds = (rounds) => {
      for (let i = 0; i < rounds * ALGORITHMS.length; i++) {
        const [algorithm] = ALGORITHMS[i % ALGORITHMS.length];
        const model = fresh.fit({ algorithm }, DATA);
        model.regions(VIEW);
        model.views({ probe: DATA.x[0] });
        refusal(() => model.regions({ ...VIEW, width: 0 }));
        refusal(() => fresh.fit({ algorithm }, { ...DATA, weights: DATA.y.map(() => 0) }));
        model.free();
      }
      return fresh.memoryBytes();
    };
    const settled = afterRounds(5);
    expect(afterRounds(30)).toBe(settled);
  });
});

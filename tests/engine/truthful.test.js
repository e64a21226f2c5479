// What the models say of themselves is true, and their advice can be followed.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { catalogue, fit, describe as inEnglish, init, train } from "../../dist/engine.js";
import { dataOf } from "../../www/data/choice.ts";
import { sampleText } from "../../www/data/samples/index.ts";
import { suggestChoice } from "../../www/data/suggest.ts";
import { initTables, readColumns } from "../../www/engine/table.ts";
import { createWording, mergePacks } from "../../www/engine/wording.ts";
import { gapsOf, treeRules } from "../../www/export/rules.ts";
import engineWords from "../../www/locales/en/engine/index.ts";
import explainWords from "../../www/locales/en/explain/index.ts";
import exportWords from "../../www/locales/en/export/index.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { plain } from "../../www/scene/scene.ts";

await init();
let penguins;
beforeAll(async () => {
  await initTables(readFileSync("dist/tables.wasm"));
  const table = readColumns(await sampleText("penguins", "en"));
  const { x, y, features, test } = dataOf(table, suggestChoice(table), 0.25, "");
  penguins = { x, y, features, test };
});

const drawn = (shape, more) => plain(completeScene({ source: { shape, ...more } })).data;
const notesOf = (spec, data) =>
  fit(spec, data)
    .notes()
    .map(({ code }) => code);
const wordsFor = (model) =>
  createWording("en", mergePacks(engineWords, explainWords, exportWords), (i) => model.classes[i]);

function why(model, row) {
  const { sentence, prepared, terms } = model.explain(row);
  const { say } = wordsFor(model);
  return {
    sentence: say(sentence),
    prepared: prepared.map((remark) => say(remark)),
    terms: terms.map(({ label, values }) => [say(label), ...values]),
  };
}

const rulesOf = (model, data, spec = {}) =>
  treeRules(model.nodes(0, 1000), false, 0.5, wordsFor(model), gapsOf({ data, model: spec }));

describe("naive Bayes", () => {
  test("calls a logarithm a logarithm", () => {
    const model = fit(
      { algorithm: "bayes" },
      {
        x: [
          [0, 0],
          [0.01, 0.01],
          [1, 1],
          [1.01, 1.02],
        ],
        y: [..."aabb"],
      },
    );
    const { sentence, terms } = why(model, [4, -4]);
    expect(sentence).toContain("logarithms are added");
    expect(terms[0]).toEqual(
      ["ln(Prior)", Math.log(0.5), Math.log(0.5)].map((cell, i) => (i ? expect.closeTo(cell) : cell)),
    );
    expect(terms[1][0]).toBe("ln(Likelihood of x1 = 4)");
  });

  test("without smoothing gives a count of 0 a likelihood of 0, unless every class is ruled out", () => {
    const model = fit(
      { algorithm: "bayes", alpha: 0 },
      {
        x: [
          ["u", "p"],
          ["u", "q"],
          ["v", "p"],
          ["u", "p"],
        ],
        y: [..."aabb"],
      },
    );
    expect(why(model, ["v", "p"]).terms[1]).toEqual(["Likelihood of x1 = v", 0, 0.5]);
    expect(model.views()[0].rows[2].cells.slice(1)).toEqual([0, 0.5]);
    expect(why(model, ["v", "q"]).terms[1][0]).toBe("Likelihood of x1 = v, with 1e−100 for a count of 0");
  });

  test("gives the same likelihoods whether or not the columns are scaled", () => {
    const [plainly, scaled] = ["none", "standard"].map(
      (scale) => why(fit({ algorithm: "bayes", scale, varSmoothing: 0 }, penguins), penguins.x[0]).terms,
    );
    expect(scaled).toEqual(
      plainly.map(([label, ...values]) => [label, ...values.map((value) => expect.closeTo(value, 9))]),
    );
  });
});

describe("a tree", () => {
  test("counts points, and not their weights", () => {
    const [data, spec] = [drawn("imbalanced"), { algorithm: "cart", classWeight: "balanced", maxDepth: 1 }];
    const model = fit(spec, data);
    const [root, low, high] = model.nodes(0, 3);
    const column = data.features.indexOf(root.column);
    const rows = data.x.filter((_, row) => !data.test[row]);
    const count = rows.filter((row) => row[column] <= low.branch.params.value).length;
    expect([root.rows, low.rows, high.rows]).toEqual([rows.length, count, rows.length - count]);
    expect(why(model, [-100, -100]).terms.at(-1)[0]).toMatch(
      new RegExp(`^Leaf of ${count} training points, weighing \\d`),
    );
    expect(rulesOf(model, data)).toMatch(new RegExp(`^The training rows are weighted.*; ${count} rows`, "s"));

    const training = train({ ...spec, maxDepth: 2 }, data);
    training.goTo(2);
    expect([count, rows.length - count]).toContain(training.caption.params.rows);
  });

  test("that stays one leaf gives advice that splits it", () => {
    const corners = Array.from({ length: 40 }, (_, i) => [i % 2, (i >> 1) % 2]);
    const xor = { x: corners, y: corners.map(([a, b]) => (a === b ? "same" : "other")) };
    const pair = {
      x: [
        [0, 0],
        [1, 1],
      ],
      y: ["a", "b"],
    };
    for (const [spec, data, note, mended] of [
      [{ algorithm: "c45" }, xor, "tree.noGain", { algorithm: "cart" }],
      [{ algorithm: "id3" }, xor, "tree.noGain", { algorithm: "cart" }],
      [{ algorithm: "c45" }, pair, "tree.smallLeaves", { algorithm: "c45", minLeaf: 1, prune: false }],
      [{ algorithm: "cart", minSplit: 3 }, pair, "tree.smallRoot", { algorithm: "cart", minSplit: 2 }],
    ]) {
      expect(notesOf(spec, data)).toEqual([note]);
      expect(fit(mended, data).summary().leaves).toBeGreaterThan(1);
    }
  });

  test("of C4.5 shows a threshold's charge apart from its gain", () => {
    const x = Array.from({ length: 8 }, (_, i) => [i, 0]);
    const { rows } = fit({ algorithm: "c45" }, { x, y: [..."aaaabbbb"] }).views()[1];
    // Two rows are needed on each side, which leaves five places.
    const charge = Math.log2(5) / 8;
    expect(rows[0].cells.slice(1)).toEqual([1, charge, 1 - charge].map((value) => expect.closeTo(value, 9)));
  });

  test("of C4.5 has in bold the test that pruning left", () => {
    let lifted = 0;
    for (let seed = 0; seed < 12; seed++) {
      const model = fit({ algorithm: "c45" }, drawn("moons", { seed }));
      const [{ nodes }, { rows }] = model.views();
      const strong = rows.filter(({ strong }) => strong).map(({ cells }) => inEnglish(cells[0]));
      const question = `${nodes[0].column} ${inEnglish(nodes[1].branch)}`;
      expect(strong.map((label) => label.split(" (moved up")[0])).toEqual([question]);
      lifted += strong[0] !== question;
    }
    expect(lifted).toBeGreaterThan(0);
  });

  test("says in its rules what becomes of a missing cell", () => {
    const rules = (spec, data = penguins) => rulesOf(fit(spec, data), data, spec);
    expect(rules({ algorithm: "c45" })).toMatch(/^A row that lacks .* takes every branch/);
    expect(rules({ algorithm: "c45", fill: "median" })).toMatch(/^A missing cell is filled in .*Median/);
    const onlyInTest = {
      x: [
        [1, 0],
        [2, 0],
        [3, 0],
        [null, 0],
      ],
      y: [..."abbb"],
      features: ["t", "u"],
      test: [false, false, false, true],
    };
    expect(fit({ algorithm: "cart" }, onlyInTest).predict([[null, 0]])).toEqual(["b"]);
    expect(rules({ algorithm: "cart" }, onlyInTest)).toBe(
      "IF t ≤ 1.5 THEN a (100%; 1 row)\nIF t > 1.5 or missing THEN b (100%; 2 rows)\n",
    );
  });
});

describe("every model", () => {
  test.each(catalogue().algorithms)(
    "$name says that a row was scaled or filled, if it was",
    ({ name, ignoresUnits }) => {
      const data = {
        x: [
          [40, 0],
          [40, 1],
          [50, 0],
          [50, 1],
        ],
        y: [..."aabb"],
        features: ["length", "mass"],
      };
      const model = fit({ algorithm: name, scale: "minmax", fill: "mean" }, data);
      const scaled = ignoresUnits ? [] : ["The model sees scaled values: length = 46.9 → 0.69."];
      expect(why(model, [46.9, null]).prepared.slice(0, 1 + scaled.length)).toEqual([
        "Missing cells are filled in first: mass = 0.5.",
        ...scaled,
      ]);
      expect(why(fit({ algorithm: name }, data), [46.9, 1]).prepared).toEqual([]);
    },
  );
});

test("a logistic term says that its value is scaled", () => {
  const { terms } = why(fit({ algorithm: "logistic", scale: "standard" }, penguins), penguins.x[0]);
  expect(terms.map(([label]) => label)).toContainEqual(expect.stringMatching(/^bill length \(mm\), scaled: /));
});

test("nearest neighbours says why there is no boundary", () => {
  const along = (labels) => ({ x: [...labels].map((_, i) => [i, 0]), y: [...labels] });
  const notes = (labels, k, more) => notesOf({ algorithm: "knn", k, ...more }, along(labels));
  expect(notes("aabbb", 5)).toEqual(["knn.fewRows"]);
  expect(notes("aabbbb", 5)).toEqual(["knn.outvoted"]);
  expect(notes("aaabbb", 5)).toEqual([]);
  // A tie goes to the first class.
  expect([notes("aabbb", 4), notes("aaabb", 4)]).toEqual([[], ["knn.outvoted"]]);
  expect(notes("aabbb", 5, { weights: "distance" })).toEqual([]);
});

test("a setting that is a word has a number in use", () => {
  const data = {
    x: [
      [0, 0],
      [0, 4],
      [4, 0],
      [4, 4],
    ],
    y: [..."aabb"],
  };
  expect(fit({ algorithm: "svm", gamma: "scale" }, data).chosen()).toEqual({ gamma: 1 / (2 * 4) });
  expect(fit({ algorithm: "forest", maxFeatures: "all" }, data).chosen()).toEqual({ maxFeatures: 2 });
});

test("an exact fit's equation has no rounding for a coefficient", () => {
  const x = Array.from({ length: 40 }, (_, i) => [Math.sin(i), 800 * Math.cos(3 * i)]);
  const model = fit({ algorithm: "linear", task: "regress" }, { x, y: x.map(([a]) => 0.5 + a / 10) });
  expect(inEnglish(model.views()[0].lines[0])).toBe("f = 0.5 + 0.1·x1 + 0·x2");
});

test("a contest that has not been trained has no winner by 0", () => {
  const model = train({ algorithm: "svm" }, drawn("blobs", { classes: 3 })).model();
  expect(why(model, [0, 0]).terms[0][0]).toBe("A and B are level so far, which counts for A");
});

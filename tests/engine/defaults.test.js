// Results that a visitor meets with no setting changed, or with one.
import { beforeAll, describe, expect, test } from "vitest";
import { catalogue, fit, init, describe as say } from "../../dist/engine.js";
import { fitForTables } from "../../www/features/model/specs.ts";
import { clouds, noise, noteCodes, readingWith } from "./data.js";

beforeAll(init);
const reading = readingWith(fit);

describe("a perfect later learner", () => {
  /** The first table of noise on which boosting ends so, after two learners or more. */
  function stoppingLate(spec) {
    for (let rows = 12; ; rows++) {
      const model = fit(spec, noise(rows, 6, 2));
      if (noteCodes(model).includes("boost.perfect") && model.summary().weights.length >= 3) return model;
      model.free();
    }
  }

  test("is one voter among C5.0's trees", () => {
    const model = stoppingLate({ algorithm: "c50" });
    const { weights } = model.summary();
    expect(weights.at(-1)).toBeCloseTo(Math.max(...weights.slice(0, -1)), 8);
    const isOutvoted = ({ terms, prediction }) =>
      terms.find(({ part }) => part === weights.length - 1).values[prediction] === 0;
    expect(noise(300, 6, 2).x.some((row) => isOutvoted(model.explain(row)))).toBe(true);
  });

  test("decides alone in AdaBoost, and the explanation says so", () => {
    const model = stoppingLate({ algorithm: "adaboost", base: { algorithm: "c45" } });
    expect(model.explain(Array(6).fill(0.5)).sentence.code).toBe("boost.sentence.alone");
  });
});

describe("reducing KNN's rows", () => {
  const kept = (spec, data) => reading({ algorithm: "knn", ...spec }, data, (model) => model.summary().kept);

  test("keeps a row whose neighbours tie", () => {
    const data = { x: [[0], [1], [2], [3], [4], [5]], y: [..."aaabbb"] };
    expect(kept({ k: 2, reduce: "edit" }, data)).toEqual([0, 1, 2, 3, 4, 5]);
  });

  test.each(["edit", "condense"])("by %s does not depend on the classes' names", (reduce) => {
    const data = clouds(150, 3);
    const renamed = { ...data, y: data.y.map((label) => (label === "a" ? "z" : label)) };
    for (const k of [2, 3, 4]) expect(kept({ k, reduce }, renamed)).toEqual(kept({ k, reduce }, data));
  });
});

describe("Bayes", () => {
  const { x, y } = noise(200, 2, 2);
  const houses = {
    x: x.map(([a, b], i) => [1e5 + 2e5 * a, 0.1 + 0.15 * y[i] + 0.05 * b]),
    y,
    features: ["price", "rate"],
  };

  test("names a column that larger units drown, until the columns are scaled", () => {
    const notes = reading({ algorithm: "bayes" }, houses, (model) => model.notes());
    expect(notes).toEqual([{ code: "bayes.swamped", params: { columns: ["rate"], remedy: "scale" } }]);
    reading({ algorithm: "bayes", scale: "standard" }, houses, (model) => {
      expect([model.notes(), model.predict(houses.x)]).toEqual([[], y]);
    });
    expect(reading({ algorithm: "bayes", varSmoothing: 10 }, { x, y }, noteCodes)).toEqual([]);
  });

  test("says which columns rough sets leave", () => {
    const notes = (weighting) =>
      reading({ algorithm: "bayes", weighting, scale: "minmax", bins: 2 }, split, (model) => model.notes());
    const split = { x: x.map(([a], i) => [a, `kind ${y[i]}`]), y, features: ["price", "kind"] };
    expect(notes("roughSet").map((note) => say(note))).toEqual([
      "Rough sets leave only kind. The other columns get no weight.",
    ]);
    expect(notes("gainRatio")).toEqual([]);
  });
});

test.each([
  ["alike", () => 1],
  ["unlike", (column) => 10 ** ((column % 5) - 2)],
])("logistic regression reaches its optimum on 100 columns in %s units and 10 classes", (_, unit) => {
  const { x: cells, y } = noise(1500, 100, 10);
  const x = cells.map((row, i) => row.map((cell, j) => (cell + row[0] + 0.3 * (j % 10 === y[i])) * unit(j)));
  reading({ algorithm: "logistic" }, { x, y }, (model) => {
    const [{ coef, converged }, scores] = [model.summary(), model.scores(x)];
    expect([converged, model.notes()]).toEqual([true, []]);
    // At the optimum, with C = 1, each coefficient is the sum of its column times the rows' errors.
    for (const [label, row] of coef.entries()) {
      for (const [j, coefficient] of row.entries()) {
        const pull = x.reduce((sum, cells, i) => sum + cells[j] * ((y[i] === label) - scores[i][label]), 0);
        expect(Math.abs(pull - coefficient)).toBeLessThan(1e-3 * Math.max(1, unit(j)));
      }
    }
  });
});

test("on a table, an ensemble is scaled if its base model needs that", () => {
  const suited = (spec) => fitForTables({ catalogue: catalogue() }, spec, "classify");
  const boosted = (base) => ({ algorithm: "adaboost", base });
  for (const spec of [{ algorithm: "adaboost" }, { algorithm: "forest" }, boosted({ algorithm: "c45" })])
    expect(suited(spec)).toEqual(spec);
  expect(suited(boosted({ algorithm: "knn" }))).toEqual({ ...boosted({ algorithm: "knn" }), scale: "standard" });
  expect(suited(boosted({ algorithm: "svm", gamma: 1 }))).toEqual({
    ...boosted({ algorithm: "svm" }),
    scale: "standard",
  });
  expect(suited({ ...boosted({ algorithm: "knn" }), scale: "minmax" }).scale).toBe("minmax");
});

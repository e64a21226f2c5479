// Rounding and units decide nothing: constant columns, thresholds and bin edges.
import { randomInt, randomLcg } from "d3-random";
import { beforeAll, describe, expect, test } from "vitest";
import { catalogue, fit, init, metrics, describe as say } from "../../dist/engine.js";
import { clouds, noise, readingWith } from "./data.js";

beforeAll(init);
const reading = readingWith(fit);
const column = (cells) => cells.map((cell) => [cell]);
const predict = (spec, data, rows) => reading(spec, data, (model) => model.predict(rows));

describe("a column that is constant within rounding", () => {
  const { x, y } = clouds(60, 2);
  const withThird = (cell) => ({ x: x.map((row, i) => [...row, cell(i)]), y });
  const [exact, rounded] = [withThird(() => 0.3), withThird((i) => (i % 2 ? 0.1 + 0.2 : 0.3))];
  const queries = x.map((row) => [...row, 0.31]);

  test.each(["none", "standard", "minmax"])("is constant to every model, with scale %s", (scale) => {
    const others = ["mahalanobis", "gower"].map((metric) => ({ algorithm: "knn", metric }));
    for (const spec of [...catalogue().algorithms.map(({ name }) => ({ algorithm: name })), ...others]) {
      const scores = (data) => reading({ ...spec, scale }, data, (model) => model.scores(queries));
      expect(scores(rounded), JSON.stringify(spec)).toEqual(scores(exact));
    }
  });

  test("has no R² as a target", () => {
    const data = { x, y: rounded.x.map((row) => row[2]) };
    expect(reading({ algorithm: "knn", task: "regress" }, data, (model) => metrics(model, data).r2)).toBe(null);
  });

  test("is still split by a tree that has nothing else", () => {
    const data = { x: column([0.3, 0.1 + 0.2]), y: ["a", "b"] };
    expect(predict({ algorithm: "cart" }, data, data.x)).toEqual(["a", "b"]);
  });
});

describe("a value on a printed threshold", () => {
  test("goes left, as 0.4 does between 0.1 and 0.7", () => {
    reading({ algorithm: "cart" }, { x: column([0.1, 0.7]), y: ["a", "b"] }, (model) => {
      expect(say(model.explain([0.4]).sentence, model.classes)).toBe("If x1 ≤ 0.4, then the class is a (100%).");
      expect(say(model.explain([0.4002]).terms[0].label)).toBe("x1 > 0.4 (here 0.4002)");
      expect(model.predict(column([0.4, 0.4 + 1e-14]))).toEqual(["a", "b"]);
    });
  });

  test.each(["cart", "c45", "id3"])("goes where the rule of %s says, whatever the numbers", (algorithm) => {
    const random = randomLcg(3);
    const draws = [
      () => Math.round(2000 * random() - 1000) / 100,
      () => random() - 0.5,
      () => 1.7e9 + random(),
      () => 1e-30 * random(),
      () => 1e40 * random(),
    ];
    for (let round = 0; round < 500; round++) {
      const draw = draws[round % draws.length];
      const [low, high] = [draw(), draw()].sort((a, b) => a - b);
      const data = { x: column([low, low, high, high]), y: ["a", "a", "b", "b"] };
      const spec = { algorithm, scale: round % 2 ? "standard" : "none", ...(algorithm === "id3" && { bins: 2 }) };
      if (low === high) continue;
      reading(spec, data, (model) => {
        const text = say(model.views()[0].nodes[1].branch);
        const printed = Number(text.slice(2).replaceAll("−", "-"));
        const above = printed + 1e-14 * Math.abs(printed) + 1e-12 * (high - low);
        expect(model.predict(column([low, printed, above, high])), `${low} ${high} ${text}`).toEqual([..."aabb"]);
      });
    }
  });

  test("is a short decimal where the cells are", () => {
    const label = (cells) =>
      reading({ algorithm: "cart" }, { x: column(cells), y: [0, 1] }, (model) => say(model.views()[0].nodes[1].branch));
    expect(
      [
        [-0.42, -0.41],
        [-1.23, 1.24],
        [-0.7, 0.7],
      ].map(label),
    ).toEqual(["≤ −0.415", "≤ 0.005", "≤ 0"]);
  });
});

describe("trees in any units", () => {
  test("a row on a bin's edge is in the lower bin", () => {
    for (const scale of ["none", "standard", "minmax"]) {
      const three = { x: column([1, 4, 5]), y: [..."abc"] };
      expect(predict({ algorithm: "id3", scale }, three, three.x)).toEqual([..."abc"]);
      const five = { x: column([0, 0.3, 0.6, 0.9, 1.2]), y: [..."aabcd"] };
      expect(predict({ algorithm: "id3", scale }, five, five.x)).toEqual([..."aabcd"]);
    }
  });

  const UNITS = [
    (cell) => cell * 0.1,
    (cell) => cell / 2.54,
    (cell) => cell * 1e-8,
    (cell) => cell * 1e8,
    (cell) => cell * 0.1 + 1e9,
    (cell) => cell * 1.8 + 32,
    (cell) => cell * 0.1 - 0.8,
  ];

  test("every model that says it ignores units does, on whole numbers that fall on thresholds", () => {
    const digit = randomInt.source(randomLcg(4))(17);
    const rows = Array.from({ length: 600 }, () => Array.from({ length: 5 }, digit));
    const data = { x: rows.slice(0, 200), y: noise(200, 1, 3).y.map((label, i) => (rows[i][0] > 9 ? 3 : label)) };
    const names = catalogue().algorithms.flatMap(({ name, ignoresUnits }) => (ignoresUnits ? name : []));
    expect(names).toEqual(expect.arrayContaining(["cart", "id3", "c45", "c50", "adaboost", "forest"]));
    for (const algorithm of names) {
      const scores = (spec, convert) => {
        const converted = rows.map((row) => row.map(convert));
        return reading(spec, { ...data, x: converted.slice(0, 200) }, (model) => model.scores(converted));
      };
      const plain = scores({ algorithm }, Number);
      for (const scale of ["standard", "minmax"]) expect(scores({ algorithm, scale }, Number)).toEqual(plain);
      for (const convert of UNITS) expect(scores({ algorithm }, convert), `${algorithm} ${convert}`).toEqual(plain);
    }
  });
});

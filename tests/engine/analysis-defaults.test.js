// With default settings, each forest analysis finds what was planted and invents nothing.
import { readFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";
import { beforeAll, describe, expect, test } from "vitest";
import { analyse, crossValidate, init, readTable } from "../../dist/engine.js";

beforeAll(init);

const SEEDS = [1, 2, 3, 4];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const codes = ({ notes }) => notes.map(({ code }) => code);

function chance(seed) {
  const uniform = randomLcg(seed / 97);
  return { uniform, normal: randomNormal.source(uniform)() };
}

/** A built-in table, whose last column is the class. */
function sample(name) {
  const { rows } = readTable(readFileSync(`www/data/samples/${name}.csv`, "utf8"));
  return { x: rows.map((row) => row.slice(0, -1)), y: rows.map((row) => row.at(-1)) };
}

describe("filling", () => {
  function filled(data) {
    const x = data.x.map((row) => [...row]);
    for (const { row, column, value } of analyse({ analysis: "fill" }, data).cells) x[row][column] = value;
    return x;
  }

  /** The squared error on a column's hidden cells, as a share of the error of the column's mean. */
  function againstMean(whole, gappy, x, j) {
    const usual = mean(gappy.map((row) => row[j]).filter((cell) => cell !== null));
    const hidden = [...whole.keys()].filter((i) => gappy[i][j] === null && whole[i][j] !== null);
    const error = (guess) => mean(hidden.map((i) => (guess(i) - whole[i][j]) ** 2));
    return error((i) => x[i][j]) / error(() => usual);
  }

  test("noise stays noise, and is filled no worse than by the mean", () => {
    const { uniform, normal } = chance(1);
    const whole = times(300, () => times(6, normal));
    const [gappy, y] = [
      whole.map((row) => row.map((cell) => (uniform() < 0.4 ? null : cell))),
      times(300, (i) => i % 2),
    ];
    const x = filled({ x: gappy, y });
    expect(x).toEqual(filled({ x: gappy }));
    expect(crossValidate({ algorithm: "forest" }, { x, y }).error).toBeGreaterThan(0.42);
    expect(mean(times(6, (j) => againstMean(whole, gappy, x, j)))).toBeLessThan(1.03);
  });

  test.each([
    ["cells here and there", 0.6, (uniform, row) => row.map((cell) => (uniform() < 0.15 ? null : cell))],
    [
      "all measurements of a row",
      0.9,
      (uniform, row) => (uniform() < 0.15 ? row.map((cell, j) => (j < 4 ? null : cell)) : row),
    ],
  ])("on Penguins, hiding %s, it beats the mean in every measurement", (_, share, hide) => {
    const [{ x: whole }, { uniform }] = [sample("penguins"), chance(2)];
    const gappy = whole.map((row) => hide(uniform, row));
    const x = filled({ x: gappy });
    for (const j of [0, 1, 2, 3]) expect(againstMean(whole, gappy, x, j)).toBeLessThan(share);
  });

  test("the Gentoo that was never measured gets a Gentoo's flipper", () => {
    const data = sample("penguins");
    const row = data.x.findIndex((cells, i) => cells[2] === null && data.y[i] === "Gentoo");
    expect(filled({ x: data.x })[row][2]).toBeGreaterThan(203);
  });

  test("the target is used when that is asked for", () => {
    const data = { x: times(60, (i) => [i < 2 ? null : 10 * (i % 2)]), y: times(60, (i) => i % 2) };
    const values = (request) => analyse({ analysis: "fill", ...request }, data).cells.map(({ value }) => value);
    expect(values({})).toEqual([5, 5]);
    expect(values({ unlabelled: false })).toEqual([expect.closeTo(0), expect.closeTo(10)]);
  });

  test("a column may have more categories than a forest has classes", () => {
    const x = times(400, (i) => [i % 40, i < 40 ? null : `town ${i % 40}`]);
    expect(filled({ x }).map((row) => row[1])).toEqual(times(400, (i) => `town ${i % 40}`));
  });

  test("past its bound it stops, with a note", () => {
    const x = times(2100, (i) => times(100, (j) => (i < 2 ? j : null)));
    const found = analyse({ analysis: "fill", rounds: 1, forest: { trees: 1 } }, { x });
    expect(found.cells).toHaveLength(200_000);
    expect(found.notes).toEqual([{ code: "analysis.manyGaps", params: { filled: 200_000, count: 209_800 } }]);
  });
});

test("a forest that reaches its memory bound stops, and the result has a note", () => {
  const { uniform } = chance(1);
  const data = { x: times(20_000, () => [uniform()]), y: times(20_000, uniform) };
  const found = analyse({ analysis: "selection", forest: { task: "regress", trees: 2000 } }, data);
  expect([found.selected, codes(found)]).toEqual([[0], ["forest.memory"]]);
});

describe("unusual rows", () => {
  const survey = (data, seed) => analyse({ analysis: "proximity", forest: { seed } }, data);
  const highest = (scores) => scores.indexOf(Math.max(...scores));

  test.each([5, 70, 120])("Iris row %i times ten leads, and so does a mistyped class of one row", (row) => {
    const { x, y } = sample("iris");
    const wild = x.map((cells, i) => cells.map((cell) => (i === row ? 10 * cell : cell)));
    const mistyped = y.map((label, i) => (i === row + 9 ? `${label}a` : label));
    const far = survey({ x: wild, y }, row);
    expect([highest(far.isolation), far.unusual[0]]).toEqual([row, row]);
    const alone = survey({ x, y: mistyped }, row);
    expect([highest(alone.outlierScores), alone.unusual[0]]).toEqual([row + 9, row + 9]);
    expect(new Set(survey({ x: wild, y: mistyped }, row).unusual.slice(0, 2))).toEqual(new Set([row, row + 9]));
  });

  test.each([
    ["wine", 0],
    ["penguins", 3],
  ])("one slipped decimal point in %s is the most isolated row", (name, column) => {
    const data = sample(name);
    data.x[30][column] *= 10;
    const { isolation, unusual } = survey(data, 0);
    expect(highest(isolation)).toBe(30);
    expect(unusual.slice(0, 2)).toContain(30);
    expect(mean(isolation)).toBeLessThan(0.52);
  });
});

describe("interactions", () => {
  const pairs = (x, y, forest) => analyse({ analysis: "interactions", forest }, { x, y }).pairs;
  const leader = (found) => new Set(found[0].columns);

  test.each(SEEDS)("the pair that matters only together beats two strong columns, seed %i", (seed) => {
    const { uniform, normal } = chance(seed);
    for (const draw of [normal, () => 2 * uniform() - 1]) {
      const x = times(500, () => times(6, draw));
      const y = x.map(([a, b, c, d]) => Math.sign(1.5 * a + 1.5 * b + Math.sign(c * d)));
      const found = pairs(x, y, { seed });
      expect(leader(found)).toEqual(new Set([2, 3]));
      expect(found[0].strength).toBeGreaterThan(2 * found[1].strength);
    }
  });

  test.each(SEEDS)("it is found among more columns than are paired, seed %i", (seed) => {
    const { normal } = chance(seed);
    const x = times(500, () => times(24, normal));
    const y = x.map(([a, b, c, d]) => Math.sign(1.5 * a + 1.5 * b + Math.sign(c * d)));
    const found = pairs(x, y, { seed, trees: 50 });
    expect([leader(found), found.length]).toEqual([new Set([2, 3]), 45]);
  });

  test("correlated columns whose effects add up do not interact", () => {
    const { normal } = chance(5);
    const x = times(600, normal).map((a) => [a, a + 0.3 * normal(), normal(), normal()]);
    const found = pairs(
      x,
      x.map(([a, b, c, d]) => a + b + 0.6 * c * d),
      { task: "regress" },
    );
    expect(leader(found)).toEqual(new Set([2, 3]));
    expect(found[1].strength).toBeLessThan(0.005);
  });

  test("categories, three classes and a pair that must both hold", () => {
    const { uniform, normal } = chance(6);
    const x = times(500, () => [normal(), "pqr"[Math.floor(3 * uniform())], normal(), normal(), normal()]);
    const three = x.map(([a, kind, c]) => (a > 0.5 ? "high" : (kind === "q") === c > 0 ? "same" : "other"));
    expect(leader(pairs(x, three))).toEqual(new Set([1, 2]));
    expect(
      leader(
        pairs(
          x,
          x.map((row) => Number(row[3] > 0 && row[4] > 0)),
        ),
      ),
    ).toEqual(new Set([3, 4]));
  });
});

describe("clustering", () => {
  const cluster = (x, request) => analyse({ analysis: "cluster", ...request }, { x });

  /** Odd rows lie 10σ higher in the first column. The next two are correlated, and any others are noise. */
  function apart(rows, noise, { normal }) {
    return times(rows, normal).map((z, i) => [10 * (i % 2) + normal(), z, z + 0.3 * normal(), ...times(noise, normal)]);
  }

  test.each([
    [40, 0],
    [100, 0],
    [300, 0],
    [300, 8],
    [2000, 0],
  ])("%i rows that one column parts, beside %i of noise, are two clusters with no note", (rows, noise) => {
    const x = apart(rows, noise, chance(rows + noise));
    for (const clusters of [null, 2]) {
      const found = cluster(x, { clusters, forest: { trees: rows > 1000 ? 50 : 200 } });
      expect(found.clusters).toEqual(times(rows, (i) => found.clusters[i % 2]));
      expect([found.sizes, found.notes]).toEqual([[rows / 2, rows / 2], []]);
    }
  });

  test.each(SEEDS)("groups with no gap in any one column are found, with no note, seed %i", (seed) => {
    const { normal } = chance(seed);
    const found = cluster(times(100, (i) => times(8, () => 2.5 * (i % 2) + normal())));
    expect([found.sizes.length, found.notes]).toEqual([2, []]);
    expect(found.clusters.filter((one, i) => one === found.clusters[i % 2]).length).toBeGreaterThan(95);
  });

  test("a row that lacks the parting cell goes with the rows like it", () => {
    const { normal } = chance(7);
    const x = times(120, (i) => [i < 6 ? null : 12 * (i % 2) + normal(), ...times(4, () => 3 * (i % 2) + normal())]);
    const { clusters } = cluster(x);
    expect(clusters).toEqual(times(120, (i) => clusters[118 + (i % 2)]));
  });

  test.each(SEEDS)("slices of one cloud get the note, seed %i", (seed) => {
    const { uniform, normal } = chance(seed);
    const clouds = [
      times(200, normal).map((z) => times(3, () => z + 0.3 * normal())),
      times(200, () => times(3, uniform)),
      times(200, () => times(3, () => Math.exp(normal()))),
      times(200, () => [normal(), uniform() < 0.5 ? "heads" : "tails", Math.round(uniform())]),
    ];
    for (const x of clouds) expect(codes(cluster(x))).toEqual(["analysis.noStructure"]);
  });
});

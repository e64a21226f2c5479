import { beforeAll, expect, test } from "vitest";
import { analyse, describe, init } from "../../dist/engine.js";

beforeAll(init);

/** Even rows are small, light and red; odd rows are large, heavy and blue. */
const x = Array.from({ length: 80 }, (_, i) => [
  (i % 2) * 10 + Math.sin(i),
  (i % 2) * 10 + Math.cos(2.3 * i),
  i % 2 ? "blue" : "red",
]);
const y = x.map((_, i) => (i % 2 ? "large" : "small"));

test("rows without labels are clustered", () => {
  const { clusters, sizes, map } = analyse({ analysis: "cluster" }, { x });
  expect(sizes).toEqual([40, 40]);
  expect(clusters).toEqual(x.map((_, i) => clusters[i % 2]));
  expect(map).toHaveLength(80);
});

test("filled cells are in the user's terms, and held-out rows take no part", () => {
  const gappy = x.with(0, [null, null, null]).with(3, [10, 10, null]).with(4, [0, null, "red"]);
  const { cells } = analyse({ analysis: "fill" }, { x: gappy, y, test: x.map((_, i) => i === 0) });
  expect(cells).toEqual([
    { row: 3, column: 2, value: "blue" },
    { row: 4, column: 1, value: expect.closeTo(0, 0) },
  ]);
  expect(describe(analyse({ analysis: "fill" }, { x, y }).notes[0])).toBe("No cell needed filling.");
});

test("columns are selected for a numeric target", () => {
  const rows = x.map((_, i) => [Math.sin(i), i]);
  const request = { analysis: "selection", forest: { task: "regress", trees: 30 } };
  expect(analyse(request, { x: rows, y: rows.map(([, i]) => 2 * i) }).selected).toEqual([1]);
});

test("a refusal names its cause, and the module stays usable", () => {
  const many = Array.from({ length: 10_001 }, (_, i) => [i]);
  expect(() => analyse({ analysis: "proximity" }, { x: many })).toThrow(
    expect.objectContaining({ code: "limit.analysisRows", params: { count: 10_001, limit: 10_000 } }),
  );
  expect(() => analyse({ analysis: "cluster", forest: { task: "guess" } }, { x })).toThrow(/task/);
  expect(() => analyse({ analysis: "selection" }, { x })).toThrow(/target/);
  expect(() => analyse(undefined, undefined)).toThrow(/x must be an array/);
  expect(analyse({ analysis: "proximity" }, { x, y }).outlierScores).toHaveLength(80);
});

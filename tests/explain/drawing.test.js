import { expect, test } from "vitest";
import { createWording } from "../../www/engine/wording.ts";
import { LONGEST_PLAY_MS, stepAtTime, timeOfStep } from "../../www/features/explain/pace.ts";
import { shortLabels } from "../../www/views/model/tree-labels.ts";
import { layOut } from "../../www/views/model/tree-layout.ts";
import { dashes, polylines } from "../../www/views/probe/polylines.ts";

/** A full tree, in which the probe takes every last branch. */
function fullTree(branches, depth) {
  const nodes = [];
  const grow = (parent, level, onPath) => {
    const part = nodes.length;
    const leaves = branches ** (depth - level);
    nodes.push({ part, parent, column: level < depth ? "x" : null, rows: leaves, leaves, onPath, changed: false });
    for (let i = 1; level < depth && i <= branches; i++) grow(part, level + 1, onPath && i === branches);
  };
  grow(null, 0, true);
  return nodes;
}

test.each([
  [2, 12],
  [3, 5],
  [500, 1],
])("a tree of %i branches and depth %i folds without overlap, and keeps the probe's path", (branches, depth) => {
  const { placed, slots, levels } = layOut(fullTree(branches, depth), 6, new Map());
  expect(slots).toBe(branches > 6 ? 41 : 6);
  expect(placed.filter(({ node }) => node.onPath)).toHaveLength(depth + 1);
  const leavesOf = (entry) => (entry.depth === depth ? 1 : entry.hidden);
  expect(placed.reduce((count, entry) => count + leavesOf(entry), 0)).toBe(branches ** depth);
  for (let level = 0; level < levels; level++) {
    const xs = [-0.5, ...placed.filter((entry) => entry.depth === level).map(({ x }) => x), slots + 0.5];
    for (let i = 1; i < xs.length; i++) expect(xs[i] - xs[i - 1]).toBeGreaterThan(0.999);
  }
});

test("what the visitor folds stays folded, even on the probe's path", () => {
  const { placed } = layOut(fullTree(2, 3), 6, new Map([[0, false]]));
  expect(placed.map(({ hidden }) => hidden)).toEqual([8]);
});

test.each([1, 5, 50, 5000, 10_000_000])(
  "%i steps play in bounded time, the first of them slowly enough to see",
  (steps) => {
    expect(stepAtTime(LONGEST_PLAY_MS, steps)).toBe(steps);
    expect(stepAtTime(250, steps)).toBe(0);
    expect(stepAtTime(timeOfStep(steps >> 1, steps), steps)).toBe(steps >> 1);
  },
);

test("dashes keep their rhythm round a corner, and end with the line", () => {
  const line = [
    [0, 0],
    [2, 0],
    [2, 0],
    [8, 0],
    [8, 5],
  ];
  expect(dashes([line], 4, 2).map((ends) => ends.flat())).toEqual([
    [0, 0, 4, 0],
    [6, 0, 8, 2],
    [8, 4, 8, 5],
  ]);
});

test("shuffled and reversed segments join into one line", () => {
  const point = (i) => [i, i * i];
  const segments = [
    [2, 1],
    [3, 4],
    [0, 1],
    [8, 9],
    [3, 2],
  ].map((ends) => ends.map(point));
  expect(polylines(segments)).toEqual([[4, 3, 2, 1, 0].map(point), [8, 9].map(point)]);
});

test("a branch's label has its threshold whole, or shows that it is cut short", () => {
  const words = createWording("en", { atMost: "≤ {value:exact}" });
  const label = (value) => shortLabels(words, [{ node: { branch: { code: "atMost", params: { value } } } }])[0];
  expect([1.235, -0.415, 2500, 1234567.5, 0.12987654, -1.0046666, -1.29876e-9].map(label)).toEqual([
    "≤1.235",
    "≤−0.415",
    "≤2500",
    "≤1234567.5",
    "≤0.129…",
    "≤−1.00…",
    "≤−1.29…e−9",
  ]);
});

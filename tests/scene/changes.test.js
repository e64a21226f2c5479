import { expect, test } from "vitest";
import { changedFields, readChanges } from "../../www/scene/changes.ts";
import { completeScene } from "../../www/scene/complete.ts";

const scene = completeScene({
  source: { size: 40, seed: 3, noise: 0.1 },
  model: { algorithm: "knn", k: 3 },
  probe: [0, 0],
  annotation: { title: "Moons", points: [{ row: 39 }] },
});
const set = (text) => changedFields(scene, readChanges(text));

test("a value is JSON, or else text, and a quoted semicolon is part of it", () => {
  expect(readChanges(' a.b: 5;\n c: .5; d: null ; e: [1, 2]; f: Two: moons; g: "x; \\"y\\"";')).toEqual([
    ["a.b", 5],
    ["c", 0.5],
    ["d", null],
    ["e", [1, 2]],
    ["f", "Two: moons"],
    ["g", 'x; "y"'],
  ]);
});

test("what is not named stays, but an algorithm or a shape starts afresh, in whatever order it is written", () => {
  expect(set("model.metric: manhattan")).toEqual({ model: { algorithm: "knn", k: 3, metric: "manhattan" } });
  expect(set("model.maxDepth: 2; model.algorithm: cart")).toEqual({ model: { algorithm: "cart", maxDepth: 2 } });
  expect(set("compare.0.algorithm: knn; compare.0.k: 1").compare).toEqual([{ algorithm: "knn", k: 1 }]);
  const { data, source, view } = completeScene({ source: { shape: "xor", size: 40, seed: 3 } });
  expect(set("source.shape: xor")).toMatchObject({
    data,
    source,
    view,
    probe: null,
    annotation: { title: "Moons", points: [] },
  });
  const fewer = set("source.size: 10");
  expect([fewer.data.x, fewer.view]).toEqual([scene.data.x.slice(0, 10), undefined]);
  expect(set("testShare: 0.5").data.test.filter(Boolean)).toHaveLength(20);
});

test.each([
  ["model.k = 5", "set.entry"],
  ["model.k:", "set.entry"],
  ["__proto__.k: 1", "set.entry"],
  ["probe: [1, ", "set.value"],
  ["layers.overlays: true", "scene.unknown"],
  ["constructor.name: x", "scene.unknown"],
  ["compare.2.algorithm: knn", "scene.field"],
  ["source.shape: moon", "scene.choice"],
])("%s is refused as %s", (text, code) => {
  expect(() => set(text)).toThrow(expect.objectContaining({ code }));
});

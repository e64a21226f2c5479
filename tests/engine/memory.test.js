// Every model, view and explanation has a bound. The wasm memory never shrinks, so it shows the peak.
import { beforeAll, describe, expect, test } from "vitest";
import { fit, init, memoryBytes } from "../../dist/engine.js";
import { guarded, nameTraps } from "../../www/engine/error.ts";
import { noise, noteCodes, readingWith, refusal } from "./data.js";

beforeAll(init);
const reading = readingWith(fit);
const MEGABYTE = 2 ** 20;
const size = (value) => JSON.stringify(value).length;
const diagram = (model, focus) => model.views(focus)[0].nodes;

test("ID3 on many classes and missing cells stops with a note, and leaks nothing", () => {
  const data = noise(1000, 20, 32, 0.4);
  for (const bins of [20, 64, 20, 64]) {
    reading({ algorithm: "id3", bins }, data, (model) => {
      expect(noteCodes(model)).toEqual(["tree.memory"]);
      const blank = Array(20).fill(null);
      const { terms, scores } = model.explain(blank);
      expect(terms).toHaveLength(501);
      expect(terms.reduce((sum, { values }) => sum + (values[0] ?? 0), 0)).toBeCloseTo(scores[0], 9);
      expect(size(model.views({ probe: blank }))).toBeLessThan(2 * MEGABYTE);
    });
  }
  // One fit takes over 200 MB at its peak, and each tree that stayed would add 64.
  expect(memoryBytes()).toBeLessThan(320 * MEGABYTE);
});

test("boosting counts what its learners hold", () => {
  const base = { algorithm: "mlp", hidden: Array(6).fill(128), epochs: 3 };
  const spec = { algorithm: "adaboost", rounds: 1000, learningRate: 1e-4, base };
  const data = { x: [[0], [0], [0], [0], [0], [0]], y: [0, 0, 0, 0, 0, 1] };
  expect(reading(spec, data, noteCodes)).toContain("boost.memory");
});

test("Bayes leaves out a column whose table would not fit, and learns the others", () => {
  const names = Array.from({ length: 90_000 }, (_, i) => `${i}`);
  const data = { x: names.map((name, i) => [name, name, name, i % 32]), y: names.map((_, i) => i % 32) };
  reading({ algorithm: "bayes" }, data, (model) => {
    expect(model.notes()).toEqual([{ code: "bayes.memory", params: { column: "x3" } }]);
    expect(model.predict([[null, null, null, 7]])).toEqual([7]);
  });
});

test("an SVM of many machines sums the support vectors that it does not list", () => {
  reading({ algorithm: "svm", multiclass: "ovr", gamma: 1e8 }, noise(700, 2, 32), (model) => {
    const { terms, scores } = model.explain([0.5, 0.5]);
    expect(terms.some(({ label }) => label.code === "svm.term.others")).toBe(true);
    expect(terms.reduce((sum, { values }) => sum + values[5], 0)).toBeCloseTo(scores[5], 9);
  });
});

test("refusals leak nothing", () => {
  const [data, before] = [noise(30_000, 20, 2), memoryBytes()];
  for (let i = 0; i < 100; i++) expect(refusal(() => fit({ algorithm: "svm" }, data)).code).toBe("limit.modelRows");
  expect(memoryBytes() - before).toBeLessThan(16 * MEGABYTE);
});

test("a trap is given a code", () => {
  const trap = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  expect(() => guarded(trap)).toThrow(WebAssembly.RuntimeError);
  nameTraps();
  expect(() => guarded(trap)).toThrow(expect.objectContaining({ code: "engine.trap" }));
});

describe("the diagram of a large tree", () => {
  const data = noise(20_000, 12, 2);

  test.each(["id3", "cart"])("of %s is small, counts every leaf, and has the probe's whole path", (algorithm) => {
    reading({ algorithm }, data, (model) => {
      const nodes = diagram(model, { probe: data.x[0] });
      expect(nodes.length).toBeLessThan(1200);
      expect(nodes[0].leaves).toBe(model.summary().leaves);
      const path = model.explain(data.x[0]).terms.map(({ part }) => part);
      expect(nodes.filter(({ onPath }) => onPath).map(({ part }) => part)).toEqual(path);
    });
  });

  test("opens node by node down to a leaf, as the whole list has them", () => {
    reading({ algorithm: "cart" }, data, (model) => {
      const all = model.nodes(0, Number.POSITIVE_INFINITY);
      expect(all).toHaveLength(2 * model.summary().leaves - 1);
      const childrenIn = (nodes, part) => nodes.filter(({ parent }) => nodes[parent]?.part === part);
      const opened = [];
      for (let node = all[0]; node.column !== null; ) {
        opened.push(node.part);
        const children = childrenIn(diagram(model, { opened }), node.part);
        const unplaced = (nodes) => nodes.map(({ parent, ...rest }) => rest);
        expect(unplaced(children)).toEqual(unplaced(childrenIn(all, node.part)));
        node = children[Number(children[1].leaves > children[0].leaves)];
      }
      expect(childrenIn(diagram(model), opened.at(-1))).toEqual([]);
    });
  });

  test.each(["id3", "cart"])("of %s is small on a column of names too", (algorithm) => {
    const named = { x: data.y.map((_, i) => [`name ${i}`]), y: data.y };
    expect(reading({ algorithm }, named, (model) => size(model.views()))).toBeLessThan(50_000);
  });
});

// Specs, data and requests with a part spoilt at random: each works, or is refused in words.
import { randomInt, randomLcg } from "d3-random";
import { beforeAll, expect, test } from "vitest";
import { catalogue, checkSpec, fit, init, train } from "../../dist/engine.js";
import { checkRefusal, clouds, VIEW } from "./data.js";

const CASES = Number(process.env.CASES ?? 600);
const loop = { algorithm: "adaboost" };
loop.base = loop;
const JUNK = [
  ...[undefined, null, true, false, 0, -0, -1, 1, 2, 0.5, 1e-320, 2 ** 32, 1e100, 1e308, Number.NaN, -1 / 0, 5n],
  ...["", "3", "regress", "scale", "constructor", "\ud800", "<img src=x>", "long".repeat(1000)],
  ...[
    [],
    [[]],
    [1, 2],
    [2, 1],
    ["a", null],
    [1n, 2n],
    new Array(2),
    new Float64Array(2),
    new DataView(new ArrayBuffer(2)),
  ],
  ...[{}, { length: 2 }, { algorithm: "knn" }, Object.create(null), loop, new Date(0), () => 1, Symbol("junk")],
];

/** A copy with one field or item, at any depth, replaced. */
function spoil(value, below) {
  const keys = typeof value === "object" && value !== null && !JUNK.includes(value) ? Object.keys(value) : [];
  if (keys.length === 0 || below(6) === 0) return JUNK[below(JUNK.length)];
  const key = keys[below(keys.length)];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: spoil(value[key], below) });
}

function use({ spec, data, view, rows, focus }) {
  const training = train(spec, data);
  training.goTo(3);
  const model = training.model();
  try {
    expect(model.scores(rows).flat().every(Number.isFinite)).toBe(true);
    model.explain(rows[0]);
    model.regions(view);
    model.overlay(view, focus);
    model.views(focus);
  } finally {
    model.free();
    training.free();
  }
}

beforeAll(init);

test.each(["spec", "data", "view", "rows", "focus"])("spoilt %s", (part) => {
  const [{ x, y }, { algorithms }] = [clouds(12, 2), catalogue()];
  const data = { x, y, features: ["u", "v"], weights: y.map(() => 1), test: y.map(() => false), classes: ["c"] };
  const view = { ...VIEW, axes: [1, 0], at: [0, 0], rows: [0, 5], threshold: 0.4, part: undefined };
  const draw = randomInt.source(randomLcg(1));
  const before = fit({ algorithm: "svm" }, data).scores(x);
  let refused = 0;
  for (let i = 0; i < CASES; i++) {
    const spec = checkSpec({ algorithm: algorithms[i % algorithms.length].name });
    const input = { spec, data, view, rows: x.slice(0, 2), focus: { probe: x[0], part: 0 } };
    input[part] = spoil(input[part], (count) => draw(count)());
    try {
      use(input);
    } catch (error) {
      if (error.name !== "EngineError") console.error(input[part]);
      refused += Boolean(checkRefusal(error));
    }
  }
  expect(refused).toBeGreaterThan(CASES / 10);
  expect(refused).toBeLessThan(CASES);
  expect(fit({ algorithm: "svm" }, data).scores(x)).toEqual(before);
});

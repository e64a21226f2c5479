import { describe, expect, test } from "vitest";
import { catalogue, describe as describeMessage, fit, init, train } from "../../dist/engine.js";
import { linesOf } from "../../www/views/model/worksheet.ts";

await init();

const add = (values) => values.reduce((total, value) => total + value, 0);
const shares = (values) => values.map((value) => value / add(values));
const columns = (rows) => rows[0].map((_, i) => rows.map((row) => row[i]));

/** Each link, written out as the manual gives it. */
const LINKS = {
  sum: (rows) => columns(rows).map(add),
  share: (rows) => shares(LINKS.sum(rows)),
  product: (rows) => shares(columns(rows).map((column) => column.reduce((a, b) => a * b))),
  softmax: (rows) => shares(LINKS.sum(rows).map((total, _, all) => Math.exp(total - Math.max(...all)))),
  sigmoid: (rows) => [1 / (1 + Math.exp(-LINKS.sum(rows)[0]))],
  weightedMean: (rows) => [add(rows.map(([value, weight]) => value * weight)) / LINKS.sum(rows)[1]],
  weightedMedian(rows) {
    const upTo = (limit) => add(rows.map(([value, weight]) => (value <= limit ? weight : 0)));
    return [Math.min(...rows.map(([value]) => value).filter((value) => upTo(value) >= LINKS.sum(rows)[1] / 2))];
  },
};
const workOut = (terms, link) => LINKS[link](terms.map(({ values }) => values).filter(({ length }) => length > 0));

const x = Array.from({ length: 90 }, (_, i) => [3 * Math.sin(i * 1.7), 3 * Math.cos(i * 0.9)]);
const height = ([a, b], i) => 0.5 + 0.25 * Math.sin(a + b) + 0.06 * b + 0.05 * Math.sin(i * 5.1);
const TARGETS = {
  "two classes": x.map((row, i) => (height(row, i) > 0.5 ? "high" : "low")),
  "three classes": x.map((row, i) => Math.floor(3 * height(row, i))),
  regression: x.map(height),
};
const PROBES = [[0, 0], [-1.3, 2.1], [2.6, -0.4], [7, -9], [null, 1], x[3]];

const CASES = catalogue().algorithms.flatMap(({ name, regresses }) =>
  Object.entries(TARGETS)
    .filter(([kind]) => regresses || kind !== "regression")
    .map(([kind, y]) => [
      name,
      kind,
      { algorithm: name, task: kind === "regression" ? "regress" : "classify" },
      { x, y },
    ]),
);

describe.each(CASES)("%s, %s", (_name, _kind, spec, data) => {
  test("the explanation's numbers give its scores, whole and folded", () => {
    const model = fit(spec, data);
    for (const row of PROBES) {
      const explanation = model.explain(row);
      const { terms, link, prediction, sentence } = explanation;
      const scores = model.scores([row])[0].map((score) => expect.closeTo(score, 9));
      expect(prediction).toBe(model.predict([row])[0]);
      expect(workOut(terms, link)).toEqual(scores);
      const folded = linesOf(explanation, 2);
      expect(folded.length).toBeLessThanOrEqual(9);
      expect(workOut(folded, link)).toEqual(scores);
      for (const message of [sentence, ...terms.map(({ label }) => label)]) {
        expect(describeMessage(message, model.classes)).not.toMatch(/NaN|undefined|[{}]|^[a-z]\w+\.\w+/);
      }
    }
    model.free();
  });

  test("a step is the same from either side, and the last is the fitted model", () => {
    const portrait = (model) => {
      const seen = [model.scores(PROBES), model.regions({ xRange: [-4, 4], yRange: [-4, 4], width: 12, height: 12 })];
      model.free();
      return seen;
    };
    const training = train(spec, data);
    const at = (step) => {
      training.goTo(step);
      return [training.step, training.caption, portrait(training.model())];
    };
    const [steps, , fitted] = at();
    expect(fitted).toEqual(portrait(fit(spec, data)));
    const stops = [...new Set([0, Math.min(1, steps), steps >> 1, Math.max(0, steps - 1)])].sort((a, b) => a - b);
    const fromBelow = stops.map(at);
    expect(at(steps)[2]).toEqual(fitted);
    expect(stops.toReversed().map(at).reverse()).toEqual(fromBelow);
    expect(fromBelow.map(([step]) => step)).toEqual(stops);
    training.free();
  });
});

test("a tree's rule keeps only the tightest bound on each side", () => {
  const data = { x: [1, 2, 3, 4, 5, 6, 7, 8].map((value) => [value, 0]), y: [..."abababab"], features: ["t", "u"] };
  const model = fit({ algorithm: "cart" }, data);
  const { sentence, terms } = model.explain([6, 0]);
  expect(terms.length).toBeGreaterThan(4);
  expect(describeMessage(sentence, model.classes)).toBe("If t > 5.5 and t ≤ 6.5, then the class is b (100%).");
  model.free();
});

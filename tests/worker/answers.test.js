// What a worker has answered about a fit, it does not work out again.
import { expect, test, vi } from "vitest";
import { RawModel } from "#wasm/engine";
import { encode } from "../../www/engine/encode.ts";
import { unlabelledRows } from "../../www/export/predictions.ts";
import { noise } from "../engine/data.js";
import { ask, send } from "./in-process.js";

const { x, y } = noise(1200, 3, 3);
const data = encode({ x, y, test: y.map((_, i) => i % 4 === 0) });
const subject = { spec: { algorithm: "knn" }, step: null, threshold: 0.5 };
send({ type: "data", key: 0, data });

test("the scores, a lesson, the curves and an export ask about each row once, and the test rows come first", async () => {
  const [predict, score] = ["predictHeld", "scoresHeld"].map((name) => vi.spyOn(RawModel.prototype, name));
  const rowsAsked = ({ mock }) => mock.calls.reduce((sum, [, , from, to]) => sum + to - from, 0);

  const { outcome } = await ask("scores", subject);
  expect([0, -1].map((call) => predict.mock.calls.at(call)[1])).toEqual([true, false]);
  expect((await ask("scores", subject)).outcome).toEqual(outcome);
  expect((await ask("findings", subject)).test).toEqual(outcome.test);
  await ask("assess", { ...subject, heldOut: true });
  const { predicted, scores } = await ask("answers", { ...subject, others: unlabelledRows(data, x.slice(0, 2)) });
  expect([rowsAsked(predict), rowsAsked(score)]).toEqual([1200, 1200]);

  expect([...predicted]).toEqual([...outcome.predicted, ...outcome.predicted.slice(0, 2)]);
  expect(scores.slice(-6)).toEqual(scores.slice(0, 6));
});

test("another threshold gets its own predictions", async () => {
  send({ type: "data", key: 1, data: encode(noise(300, 2, 2)) });
  const seconds = [];
  for (const threshold of [0.5, 0.1, 0.5]) {
    const { outcome } = await ask("scores", { ...subject, threshold }, 1);
    seconds.push(outcome.predicted.filter(Boolean).length);
  }
  expect(seconds[1]).toBeGreaterThan(seconds[0]);
  expect(seconds[2]).toBe(seconds[0]);
});

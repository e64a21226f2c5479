import { randomLcg, randomNormal } from "d3-random";
import { expect } from "vitest";

export const VIEW = { xRange: [-3, 2], yRange: [-2, 3], width: 23, height: 17 };

/** Overlapping clouds round a circle, labelled "a", "b" and so on. */
export function clouds(count, classes) {
  const noise = randomNormal.source(randomLcg(1))(0, 0.7);
  const angles = Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / classes);
  return {
    x: angles.map((angle) => [Math.cos(angle) + noise(), Math.sin(angle) + noise()]),
    y: angles.map((_, i) => "abcdefgh"[i % classes]),
  };
}

/** A refusal is an Error with a code, its parameters, and a sentence with every blank filled. */
export function checkRefusal(error) {
  if (error.name !== "EngineError") throw error;
  const { code, params, message } = error;
  expect([error, params]).toEqual([expect.any(Error), expect.any(Object)]);
  expect(message).toMatch(/ .*\.$/s);
  expect(message).not.toMatch(/\{\w+(:\w+)?\}/);
  return { code, params, message };
}

export function refusal(call) {
  try {
    call();
  } catch (error) {
    return checkRefusal(error);
  }
  throw new Error("it was not refused");
}

/** Uniform noise with random labels, and a share of the cells missing. */
export function noise(rows, columns, classes, missing = 0) {
  const random = randomLcg(2);
  const row = () => Array.from({ length: columns }, () => (random() < missing ? null : random()));
  const x = Array.from({ length: rows }, row);
  return { x, y: x.map(() => Math.floor(random() * classes)) };
}

/** Fits a model with `fit`, and frees it once `read` has had it. */
export const readingWith = (fit) => (spec, data, read) => {
  const model = fit(spec, data);
  try {
    return read(model);
  } finally {
    model.free();
  }
};

export const noteCodes = (model) => model.notes().map(({ code }) => code);

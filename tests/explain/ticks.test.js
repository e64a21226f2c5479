import { expect, test } from "vitest";
import { chartTicks } from "../../www/views/charts/ticks.ts";

const labels = (axis, range, most) => chartTicks(axis, range, most).map(([, label]) => label);

test("ticks are round", () => {
  expect(labels({}, [-0.12, 0.33], 6)).toEqual(["−0.1", "0", "0.1", "0.2", "0.3"]);
  expect(labels({ percent: true }, [-0.01, 0.31], 4)).toEqual(["0%", "10%", "20%", "30%"]);
  expect(labels({ percent: true }, [-0.04, 1.04], 5)).toEqual(["0%", "25%", "50%", "75%", "100%"]);
  expect(labels({ integer: true }, [0.92, 3.08], 8)).toEqual(["1", "2", "3"]);
  expect(labels({ log: true }, [0.85, 70], 6)).toEqual(["1", "2", "5", "10", "20", "50"]);
  expect(labels({ log: true }, [5e-7, 200], 5)).toEqual(["1e−6", "0.0001", "0.01", "1", "100"]);
});

test.each([
  [-0.04, 1.04],
  [-1.08e300, 1.08e300],
  [1e-150, 1e150],
  [1e9 - 0.04, 1e9 + 1.04],
  [0.15, 0.45],
])("from %d to %d ticks are few and tell their values apart", (...range) => {
  for (const axis of [{}, { integer: true }, { percent: true }, ...(range[0] > 0 ? [{ log: true }] : [])]) {
    const found = chartTicks(axis, range, 6);
    expect(found.length).toBeLessThanOrEqual(7);
    expect(new Set(found.map(([, label]) => label)).size).toBe(found.length);
    expect(found.filter(([value]) => !(value >= range[0] && value <= range[1]))).toEqual([]);
  }
});

test("the widest log axis has few ticks", () => {
  expect(labels({ log: true }, [1e-307, 1e307], 3)).toEqual(["1e−154", "1", "1e154"]);
});

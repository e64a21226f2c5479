// A worker's wasm memory never shrinks, so that shows the peak.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { cellsOf } from "../../www/engine/held.ts";
import { ask, memory, send } from "./in-process.js";

const [ROWS, COLUMNS, MEGABYTE] = [50_000, 200, 2 ** 20];
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const cellAt = (place) => ((place * 0.618034) % 1) + (Math.floor(place / COLUMNS) % 2);

test("a comparison and a sweep of 50,000 rows by 200 columns, all at once, stay under 256 MB", async () => {
  const data = {
    columns: Array.from({ length: COLUMNS }, (_, j) => ({ name: `x${j}`, categories: null })),
    cells: new Float64Array(ROWS * COLUMNS).map((_, place) => cellAt(place)),
    targets: new Float64Array(ROWS).map((_, row) => row % 2),
    classes: [0, 1],
    test: new Uint8Array(ROWS).map((_, row) => Number(row % 99 === 0)),
  };
  const scriptsCopy = new WeakRef(data.cells);
  send({ type: "data", key: 0, data });
  const specs = [
    { algorithm: "bayes", scale: "standard" },
    { algorithm: "cart", maxDepth: 1 },
    { algorithm: "bayes", scale: "minmax" },
  ];
  const [trial, ...scored] = await Promise.all([
    ask("sweep", { specs: [[0, specs[0]]], folds: 2, threshold: 0.5, whole: true }),
    ...specs.map((spec) => ask("scores", { spec, step: null, threshold: 0.5 })),
    ask("scores", { spec: specs[0], step: COLUMNS - 1, threshold: 0.5 }),
  ]);

  expect(trial).toMatchObject({ train: 0, test: 0, crossValidated: 0 });
  for (const { outcome } of scored)
    expect(Buffer.from(outcome.predicted.buffer).equals(Buffer.from(data.targets.buffer))).toBe(true);
  collectGarbage();
  expect(scriptsCopy.deref()).toBeUndefined();
  // What is left of the budget is for JavaScript.
  expect(memory.buffer.byteLength / MEGABYTE).toBeLessThan(246);

  const rows = [0, 1, 99, 100, ROWS - 1];
  const cells = rows.flatMap((row) => data.columns.map((_, j) => cellAt(row * COLUMNS + j)));
  expect([...cellsOf(data, rows)]).toEqual(cells);
  expect(data.cells.at(-1)).toBe(cells.at(-1));
});

/** The training rows on the losses' curves, and the solvers' paths down the loss. */
import * as wasm from "#wasm/engine";
import { rowsOf } from "../../engine/evaluate.ts";
import type { Descent, Losses } from "../../engine/generated.ts";
import { inPortions } from "../../engine/slices.ts";
import { aboutSoMany } from "../../engine/thin.ts";
import { withTrainingRows } from "../../engine/training.ts";
import type { Job } from "../protocol.ts";
import type { Subject } from "./scores.ts";

const MOST_ROWS = 1000;

export interface PlacedRows extends Losses {
  /** The row of each margin, and how many training rows there are in all. */
  rows: number[];
  count: number;
}

export const losses: Job<Subject, PlacedRows> = function* ({ data, spec, step }, { emit, fit }) {
  const { model } = yield* fit(spec, step);
  const training = Array.from(data.test.keys()).filter((row) => data.test[row] === 0);
  const rows = aboutSoMany(training, MOST_ROWS);
  const kept = new Set(rows);
  const { cells, targets, columns } = rowsOf(data, (row) => kept.has(row));
  const margins = new Float64Array(rows.length);
  yield* inPortions(rows.length, 64, (from, to) => {
    const portion = cells.subarray(from * columns.length, to * columns.length);
    margins.set(model.raw.margins(portion, targets.subarray(from, to)), from);
  });
  emit({ ...model.raw.losses(margins), rows, count: training.length });
};

export interface DescentRequest extends Omit<Subject, "step"> {
  /** The plot's columns in `data`. */
  axes: readonly [number, number];
}

export const descent: Job<DescentRequest, Descent> = function* ({ data, spec, axes }, { emit }) {
  emit(withTrainingRows(data, (rows) => wasm.descent(spec, rows, ...axes)));
  yield;
};

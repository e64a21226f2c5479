/** The textbook's two lifts, each with the plane that the engine fits to the lifted training rows. */
import type { Encoded } from "../../engine/encode.ts";
import { predictRows, withFitted } from "../../engine/evaluate.ts";
import type { Sliced } from "../../engine/slices.ts";
import type { Spec, Viewport } from "../../engine/types.ts";
import { span } from "../../scene/view.ts";
import { type Form, heightOf, inUnits, type Parting, placeOfRow, unitsOf } from "./heights.ts";
import plane from "./plane.json";
import { logOdds } from "./quadratic.ts";

/** The model that finds a plane. Its log-odds must be linear in the columns. */
export const PLANE_MODEL: Spec = plane;

export const FORMS = { squares: [1, 0, 1], product: [0, 1, 0] } as const satisfies Record<string, Form>;
export type Feature = keyof typeof FORMS;

export interface Attempt {
  parting: Parting;
  /** The share of the training rows that are on the wrong side. */
  error: number;
}

/** With `flat`, the rows are not lifted, so the plane is a straight line. */
export type Attempts = Record<Feature | "flat", Attempt>;

/** A third feature suffices if it errs on no more than this share of the rows, and on this much less than a line. */
const [MOST_ERROR, LEAST_GAIN] = [0.2, 0.12];
/** The weights are read off this near to the rows' mean, where no probability is rounded to 0 or 1. */
const NUDGE = 1e-3;

function* attempt(form: Form, data: Encoded, window: Viewport, rows: number[], chosen: number): Sliced<Attempt> {
  const units = unitsOf(window);
  // Every column is then about as wide, so that the penalty favours none.
  const [width, depth] = [span(window.xRange) / units[0].unit / 2, span(window.yRange) / units[1].unit / 2];
  const cells = new Float64Array(3 * rows.length);
  rows.forEach((row, i) => {
    const place = inUnits(units, placeOfRow(data, window, row));
    cells.set([place[0] / width, place[1] / depth, heightOf(form, place) / (width * depth)], 3 * i);
  });
  const { weights } = data;
  const lifted: Encoded = {
    columns: ["x", "y", "z"].map((name) => ({ name, categories: null })),
    cells,
    targets: Float64Array.from(rows, (row) => Number(data.targets[row] === chosen)),
    classes: [0, 1],
    weights: weights && Float64Array.from(rows, (row) => weights[row]),
    test: new Uint8Array(rows.length),
  };
  return yield* withFitted(PLANE_MODEL, lifted, function* (model) {
    const mean = [0, 1, 2].map((axis) => rows.reduce((sum, _, i) => sum + cells[3 * i + axis], 0) / rows.length);
    const nudged = mean.map((_, axis) => mean.map((value, other) => value + (other === axis ? NUDGE : 0)));
    const [there, ...beside] = model
      .scores([mean, ...nudged])
      .map(([out, inside]) => (inside < out ? logOdds(inside) : -logOdds(out)));
    const [x, y, z] = beside.map((value) => (value - there) / NUDGE);
    const constant = there - x * mean[0] - y * mean[1] - z * mean[2];
    const wrong = (yield* predictRows(model, lifted)).filter((side, i) => side !== lifted.targets[i]);
    return {
      parting: { constant, x: x / width, y: y / depth, z: z / (width * depth) },
      error: wrong.length / rows.length,
    };
  });
}

/** They do not depend on the scene's model, so its sliders fit nothing again. */
const known = new WeakMap<Encoded, { key: string; attempts: Attempts }>();

/** Undefined unless both axes are numbers, with training rows on both sides. */
export function* attemptsOn(data: Encoded, window: Viewport, chosen: number): Sliced<Attempts | undefined> {
  const key = JSON.stringify([window.xRange, window.yRange, window.axes, chosen]);
  if (known.get(data)?.key === key) return known.get(data)?.attempts;
  const rows = [...data.test.keys()].filter(
    (row) => !data.test[row] && placeOfRow(data, window, row).every(Number.isFinite),
  );
  const sides = new Set(rows.map((row) => data.targets[row] === chosen));
  if (sides.size < 2 || window.axes?.some((column) => data.columns[column].categories)) return undefined;
  const attempts = {
    flat: yield* attempt([0, 0, 0], data, window, rows, chosen),
    squares: yield* attempt(FORMS.squares, data, window, rows, chosen),
    product: yield* attempt(FORMS.product, data, window, rows, chosen),
  };
  known.set(data, { key, attempts });
  return attempts;
}

/** The feature that lets a plane part rows which no line does, if there is one. */
export function sufficing(attempts: Attempts): Feature | undefined {
  const best = attempts.squares.error <= attempts.product.error ? "squares" : "product";
  return attempts[best].error <= Math.min(MOST_ERROR, attempts.flat.error - LEAST_GAIN) ? best : undefined;
}

/** What the points may be lifted by. */
import type { Encoded } from "../../engine/encode.ts";
import type { Sliced } from "../../engine/slices.ts";
import type { Viewport } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { middleOf, roundStep, span } from "../../scene/view.ts";

/**
 * - `squares` and `product`: x² + y² and xy, with a plane that is fitted afresh.
 * - `quadratic`: the quadratic part of a model that has no higher one. The rest of the model is the plane.
 * - `model`: the model's own answer. The plane is level, at its threshold.
 */
export const HEIGHTS = ["squares", "product", "quadratic", "model"] as const;
export type Height = (typeof HEIGHTS)[number];

/** The height at a place, and whether that is on the chosen class's side. */
export interface Reading {
  height: number;
  isInside: boolean;
}

/** The chosen class's side is where `constant + x·X + y·Y + z·height` is above 0, with X and Y in the `Units`. */
export type Parting = Record<"constant" | "x" | "y" | "z", number>;

export interface Lifting {
  at(places: readonly Position[]): Sliced<Reading[]>;
  ofRows(rows: readonly number[]): Sliced<Reading[]>;
  /** Regression has none. */
  parting?: Parting;
}

/** Features are made of X = (x − centre) / unit, and Y likewise. */
export type Units = readonly [x: Unit, y: Unit];
export interface Unit {
  centre: number;
  unit: number;
}

/** The coefficients of X², XY and Y². */
export type Form = readonly [xx: number, xy: number, yy: number];

/** An origin within this share of the window from its middle will do as the centre. */
const NEAR_MIDDLE = 0.15;
/** Columns whose windows differ by more than this factor are scaled, or x² + y² would be of one of them alone. */
const ALIKE = 2.5;

/** Plain x and y where those will do. Far from its centre, a bowl is only a slope. */
export function unitsOf(window: Viewport): Units {
  const spans = [span(window.xRange), span(window.yRange)];
  const areAlike = Math.max(...spans) <= ALIKE * Math.min(...spans);
  const [x, y] = middleOf(window).map((middle, axis) => {
    const step = roundStep(spans[axis] / 10);
    const centre = Math.abs(middle) <= NEAR_MIDDLE * spans[axis] ? 0 : Math.round(middle / step) * step;
    return { centre: Number(centre.toPrecision(15)), unit: areAlike ? 1 : roundStep(spans[axis] / 3) };
  });
  return [x, y];
}

export const inUnits = ([x, y]: Units, place: Position): Position => [
  (place[0] - x.centre) / x.unit,
  (place[1] - y.centre) / y.unit,
];

export const placeOfRow = ({ cells, columns }: Encoded, { axes = [0, 1] }: Viewport, row: number): Position => [
  cells[row * columns.length + axes[0]],
  cells[row * columns.length + axes[1]],
];

export const heightOf = ([xx, xy, yy]: Form, [x, y]: Position): number => xx * x * x + xy * x * y + yy * y * y;

export function readForm(form: Form, { constant, x, y, z }: Parting, place: Position): Reading {
  const height = heightOf(form, place);
  return { height, isInside: constant + x * place[0] + y * place[1] + z * height > 0 };
}

/** A lift by a quadratic form of the two columns on the axes. */
export function liftingBy(form: Form, parting: Parting, data: Encoded, window: Viewport): Lifting {
  const units = unitsOf(window);
  function* at(places: readonly Position[]): Sliced<Reading[]> {
    yield;
    return places.map((place) => readForm(form, parting, inUnits(units, place)));
  }
  return { at, ofRows: (rows) => at(rows.map((row) => placeOfRow(data, window, row))), parting };
}

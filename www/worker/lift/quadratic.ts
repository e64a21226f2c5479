/** Finds out from its values whether a model is exactly quadratic, and so a flat plane in three features. */
import type { Position } from "../../scene/scene.ts";
import type { Form, Parting } from "./heights.ts";

/** The most that a value may differ from the quadratic, as a share of the largest. Rounding stays far within it. */
const TOLERANCE = 1e-6;
/** Log-odds beyond this have lost too many digits to be fitted. They need only be as far out in the quadratic. */
const SURE = 18;
/** Fewer values than this might fit by chance. */
const LEAST_VALUES = 30;

export const logOdds = (share: number): number => Math.log(share / (1 - share));

const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** By the normal equations, and Gauss–Jordan elimination. Terms that depend on each other give no finite answer. */
function leastSquares(rows: readonly number[][], values: readonly number[]): number[] {
  const columns = rows[0].map((_, j) => rows.map((row) => row[j]));
  const system = columns.map((column) => [...columns, values].map((other) => dot(column, other)));
  system.forEach((_, j) => {
    const pivot = system[j].map((value) => value / system[j][j]);
    system.forEach((row, i) => {
      system[i] = i === j ? pivot : row.map((value, k) => value - row[j] * pivot[k]);
    });
  });
  return system.map((row) => row[columns.length]);
}

/**
 * Splits `values` into a quadratic form and the rest, if they are a quadratic of the places and no mere plane.
 * The boundary is where they reach `level`.
 */
export function quadraticOf(
  places: readonly Position[],
  values: readonly number[],
  level: number,
  areLogOdds: boolean,
): { form: Form; parting: Parting } | undefined {
  const reach = Math.max(...places.flat().map(Math.abs));
  const terms = places.map(([x, y]) => [x / reach, y / reach]).map(([x, y]) => [1, x, y, x * x, x * y, y * y]);
  const isExact = (_: unknown, i: number) => !areLogOdds || Math.abs(values[i]) < SURE;
  const exact = values.filter(isExact);
  if (exact.length < LEAST_VALUES) return undefined;
  const weights = leastSquares(terms.filter(isExact), exact);
  const tolerance = TOLERANCE * Math.max(...exact.map(Math.abs));
  const fits = (value: number, i: number) =>
    isExact(value, i)
      ? Math.abs(dot(weights, terms[i]) - value) <= tolerance
      : Math.sign(value) * dot(weights, terms[i]) > SURE - 1;
  const [constant, x, y, xx, xy, yy] = weights.map((weight) => (Math.abs(weight) > tolerance / 100 ? weight : 0));
  if (!values.every(fits) || Math.hypot(xx, xy, yy) <= tolerance) return undefined;
  // A bowl reads better than a dome.
  const z = xx + yy < 0 ? -1 : 1;
  const scale = z / reach ** 2;
  return {
    form: [xx * scale, xy * scale, yy * scale],
    parting: { constant: constant - level, x: x / reach, y: y / reach, z },
  };
}

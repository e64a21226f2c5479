/**
 * scikit-learn's trees round cells to single precision, and take those within 1e-7 for equal. A tree is
 * the same in any units, so each column is given units in which nothing that matters is lost.
 */

/** Single precision holds every whole number up to this. */
const EXACT = 2 ** 24;
/** Cells that are not short decimals are spread over about 10 to this power. */
const SPREAD = 6;
const LEAST_STEP = 1e-7;
/** The share of a column's distinct values that may merge with a neighbour. */
const MERGED_SHARE = 0.01;

/** A cell becomes `(cell - origin) * factor`. */
export interface Units {
  origin: number;
  factor: number;
}

function decimalPlaces(value: number): number {
  const [digits, power] = Math.abs(value).toExponential().split("e");
  return digits.replace(".", "").length - 1 - Number(power);
}

/** Undefined if no units will do, because the cells lie in tight bunches that are far apart. */
export function unitsFor(cells: Float64Array): Units | undefined {
  const values = Float64Array.from(new Set(cells.filter(Number.isFinite))).sort();
  if (values.length < 2) return { origin: values[0] ?? 0, factor: 1 };
  const [low, middle, high] = [values[0], values[values.length >> 1], values[values.length - 1]];

  // As whole numbers, cells and the thresholds midway between them are exact.
  const whole = Number(`1e${values.reduce((most, value) => Math.max(most, decimalPlaces(value)), 0)}`);
  const origin = [0, middle].find((origin) => Math.max(high - origin, origin - low) * whole <= EXACT);
  if (origin !== undefined) return { origin, factor: whole };

  const factor = Number(`1e${SPREAD - Math.floor(Math.log10(high - low))}`);
  const seen = Float32Array.from(values, (value) => (value - middle) * factor);
  const merged = seen.filter((value, i) => i > 0 && !(value - seen[i - 1] > LEAST_STEP)).length;
  return merged <= MERGED_SHARE * values.length ? { origin: middle, factor } : undefined;
}

/** Which columns make the most telling first picture of a table. */
import type { Encoded } from "../engine/encode.ts";
import { aboutSoMany } from "../engine/thin.ts";

const MAX_ROWS_LOOKED_AT = 2000;

function variance(values: readonly number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
}

/** The share of a numeric column's variance that lies between classes, or between the target's low and high half. */
function separation({ columns, cells, targets, classes }: Encoded, rows: readonly number[], column: number): number {
  const middle = Float64Array.from(rows, (row) => targets[row]).sort()[rows.length >> 1];
  const groups: number[][] = Array.from({ length: classes.length || 2 }, () => []);
  for (const row of rows) {
    const cell = cells[row * columns.length + column];
    if (!Number.isNaN(cell)) groups[classes.length > 0 ? targets[row] : Number(targets[row] >= middle)].push(cell);
  }
  const known = groups.flat();
  const within = groups.reduce((sum, group) => sum + (group.length * variance(group) || 0), 0);
  return (known.length / rows.length) * (1 - within / (known.length * variance(known))) || 0;
}

/**
 * Numeric columns before categorical ones, and the two in their own order. Test rows have no say,
 * or a model trained on these two would score too well on them.
 */
export function suggestAxes(data: Encoded): [number] | [number, number] {
  if (data.columns.length === 1) return [0];
  const training = Array.from(data.test.keys()).filter((row) => !data.test[row]);
  const rows = aboutSoMany(training, MAX_ROWS_LOOKED_AT);
  const worth = data.columns.map(({ categories }, j) => (categories ? -1 : separation(data, rows, j)));
  const [first, second] = [...worth.keys()].sort((a, b) => worth[b] - worth[a]);
  return first < second ? [first, second] : [second, first];
}

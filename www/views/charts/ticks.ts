/** The ticks of a chart's axes, which `src/charts` asks for as it lays the chart out. */
import { formatFull } from "../../engine/numbers.ts";
import type { Range } from "../../engine/types.ts";
import { ticks } from "../scale.ts";
import type { Axis } from "./types.ts";

/** 1, 2 and 5 in each decade if there is room; else 1 and 3; else every so many powers of ten. */
function logTicks([low, high]: Range, most: number, whole: boolean): number[] {
  const [first, last] = [low, high].map((end) => Math.floor(Math.log10(end)));
  const decades = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  for (let turn = 0; ; turn++) {
    const leads = [
      [1, 2, 5],
      [1, 3],
    ][turn] ?? [1];
    const found = decades
      .filter((decade) => decade % Math.max(1, turn - 1) === 0)
      .flatMap((decade) => leads.map((lead) => Number(`${lead}e${decade}`)))
      .filter((tick) => tick >= low && tick <= high && (tick >= 1 || !whole));
    if (found.length <= most) return found;
  }
}

export function chartTicks(axis: Axis, range: Range, most: number): [value: number, label: string][] {
  const { log, percent = false, integer = false } = axis;
  const values =
    log && range[1] > 5 * range[0]
      ? logTicks(range, most, integer)
      : ticks(range, Math.max(3, most), { whole: integer, quarters: percent });
  const write = (value: number) => formatFull(Number(value.toPrecision(14)), 1e6);
  return values.map((value) => [value, percent ? `${write(100 * value)}%` : write(value)]);
}

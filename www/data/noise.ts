/** Columns that say nothing about the target. Saved scenes may name them, so they must not change. */
import type { Row } from "../engine/types.ts";

/** A row's first cells of noise are drawn, and the rest are scrambled from them, so that a link need hold only these. */
export const DRAWN_NOISE = 2;

export const noiseNames = (count: number): string[] => Array.from({ length: count }, (_, j) => `z${j + 1}`);

/** From −3 to 3, as the shapes are. */
const cellFrom = (share: number) => Math.round(6000 * share - 3000) / 1000 + 0;

/** MurmurHash3's last step, in which every bit of the result depends on every bit of `bits`. */
function scrambled(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** The first `signal` cells of a row, then `count` of noise. It keeps what noise it has, and `random` gives what it lacks. */
export function withNoise(row: Row, signal: number, count: number, random: () => number): Row {
  const cells = row.slice(0, signal + count);
  if (count === 0) return cells;
  const drawn = Array.from({ length: DRAWN_NOISE }, (_, j) => row[signal + j] ?? cellFrom(random()));
  const key = drawn.reduce<number>((sum, cell) => scrambled(sum + Math.round(1000 * Number(cell))), 1);
  for (let j = cells.length - signal; j < count; j++)
    cells.push(drawn[j] ?? cellFrom(scrambled(key + scrambled(j)) / 2 ** 32));
  return cells;
}

import { randomLcg } from "d3-random";
import type { Label } from "../engine/types.ts";

/** A seeded source of numbers in [0, 1). Seeds are scrambled, or neighbouring ones would start alike. */
export const seeded = (seed: number): (() => number) =>
  randomLcg((Math.imul(seed ^ (seed >>> 15), 0x9e3779b1) >>> 0) / 2 ** 32);

/**
 * Holds out `share` of each class, or of all rows for regression, never a class's last row. With
 * one seed, a larger share only adds to the rows held out.
 */
export function splitRows(y: readonly Label[], byClass: boolean, share: number, seed: number): boolean[] {
  const random = seeded(seed ^ 0x5bd1e995);
  const lots = y.map(() => random());
  const groups = new Map<Label, number[]>();
  y.forEach((label, row) => {
    const key = byClass ? label : 0;
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(lots[row]);
  });
  const cutOffs = new Map<Label, number>();
  for (const [key, group] of groups) {
    cutOffs.set(key, Float64Array.from(group).sort()[Math.min(Math.round(group.length * share), group.length - 1)]);
  }
  return y.map((label, row) => lots[row] < (cutOffs.get(byClass ? label : 0) ?? 0));
}

/** Changed copies of lists. The oldest supported browsers lack `with`, `toSorted` and `toReversed`. */

export const replaced = <T>(list: readonly T[], index: number, item: T): T[] =>
  list.map((old, i) => (i === index ? item : old));

export const sorted = <T>(list: readonly T[], compare?: (a: T, b: T) => number): T[] => [...list].sort(compare);

export const reversed = <T>(list: readonly T[]): T[] => [...list].reverse();

/** About `limit` of the items. The golden ratio spreads them evenly, out of step with any pattern. */
export const aboutSoMany = <T>(items: readonly T[], limit: number): T[] =>
  items.filter((_, i) => (i * 0.618033988749895) % 1 < limit / items.length);

import type { Position } from "../../scene/scene.ts";

/** Ends within this fraction of a pixel of each other are the same point. */
const SNAP = 16;

/** Joins loose segments end to end, so that a dash pattern runs along a contour instead of restarting. */
export function polylines(segments: readonly (readonly [Position, Position])[]): Position[][] {
  const keyOf = ([x, y]: Position) => `${Math.round(x * SNAP)} ${Math.round(y * SNAP)}`;
  const keys = segments.flatMap((ends) => ends.map(keyOf));
  // End `e` belongs to segment `e >> 1`, and `e ^ 1` is that segment's other end.
  const endsAt = new Map<string, number[]>();
  keys.forEach((key, end) => {
    endsAt.get(key)?.push(end) ?? endsAt.set(key, [end]);
  });
  const used = new Uint8Array(segments.length);
  const onwardFrom = (end: number): Position[] => {
    const points: Position[] = [];
    for (let at: number | undefined = end; at !== undefined; ) {
      used[at >> 1] = 1;
      points.push(segments[at >> 1][at & 1]);
      const next: number | undefined = endsAt.get(keys[at])?.find((other) => !used[other >> 1]);
      at = next === undefined ? next : next ^ 1;
    }
    return points;
  };
  return segments.flatMap((_, i) => (used[i] ? [] : [[...onwardFrom(2 * i).reverse(), ...onwardFrom(2 * i + 1)]]));
}

import type { Position } from "../../scene/scene.ts";

/** Ends within this fraction of a pixel of each other are the same point. */
const SNAP = 16;
/** More such fractions than any plot is high, so that one number stands for a point. */
const ROW = 2 ** 24;
/** A line that goes on for more pixels than this has left the plot far behind. */
const LONGEST = 1e5;

/** Joins loose segments end to end, so that a dash pattern runs along a contour instead of restarting. */
export function polylines(segments: readonly (readonly [Position, Position])[]): Position[][] {
  const keyOf = ([x, y]: Position) => Math.round(x * SNAP) * ROW + Math.round(y * SNAP);
  const keys = segments.flatMap((ends) => ends.map(keyOf));
  // End `e` belongs to segment `e >> 1`, and `e ^ 1` is that segment's other end.
  const endsAt = new Map<number, number[]>();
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

/** Straight dashes along some lines. Without a GPU they are drawn in about half the time of a canvas's own, which bend. */
export function dashes(lines: readonly (readonly Position[])[], dash: number, gap: number): [Position, Position][] {
  const found: [Position, Position][] = [];
  for (const line of lines) {
    // Where the present dash began, if this is not a gap, and how much of either is left.
    let start: Position | undefined = line[0];
    let left = dash;
    for (let i = 1; i < line.length; i++) {
      const [[x, y], [toX, toY]] = [line[i - 1], line[i]];
      const length = Math.hypot(toX - x, toY - y);
      for (; left <= Math.min(length, LONGEST); left += start ? dash : gap) {
        const end: Position = [x + ((toX - x) * left) / length, y + ((toY - y) * left) / length];
        if (start) found.push([start, end]);
        start = start ? undefined : end;
      }
      left = Math.max(left - length, Number.MIN_VALUE);
    }
    if (start) found.push([start, line[line.length - 1]]);
  }
  return found;
}

/** Where a model's scores stand on a curve's vertical axis, and the line through them. */
import type { Curve } from "../engine/shown.ts";
import type { Range } from "../engine/types.ts";
import type { Position } from "./scene.ts";
import { extent, span } from "./view.ts";

/** The scores that stand at heights 0 and 1. Two classes have decision values of −1 and 1 there, and more have their extremes. */
export function scoreRange({ scores, labels, areShares }: Curve): Range {
  if (labels.length === 0 || areShares) return [0, 1];
  const range = scores.length > 2 ? extent(scores.flat()) : undefined;
  return range && span(range) > 0 ? range : [-1, 1];
}

export const heightsOf = (scores: readonly number[], range: Range): number[] =>
  scores.map((score) => (score - range[0]) / span(range));

/** The lists that are drawn. Of two classes only the second's is, since the first's mirrors it. */
export const drawnOf = <T>(byClass: readonly T[]): readonly T[] => (byClass.length === 2 ? byClass.slice(1) : byClass);

/** The corners of a line through evenly spread heights, from 0 to 1 across. A jump between two level stretches is upright. */
export function cornersOf(heights: readonly number[]): Position[] {
  const [corners, last] = [[] as Position[], heights.length - 1];
  const isLevel = (from: number) => heights[from] === heights[from + 1];
  const isJump = (from: number) => !isLevel(from) && isLevel(from - 1) && isLevel(from + 1);
  heights.forEach((height, i) => {
    if (i === 0 || i === last) corners.push([i / last, height]);
    else if (isJump(i)) corners.push([(i + 0.5) / last, height], [(i + 0.5) / last, heights[i + 1]]);
    else if (!isJump(i - 1) && !(isLevel(i - 1) && isLevel(i))) corners.push([i / last, height]);
  });
  return corners;
}

/** The box that the lift is drawn in. The plot's window is its floor, from −1 to 1 each way, and heights run from 0 to 1. */
import type { Range, Viewport } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { span } from "../../scene/view.ts";

export type Vector = readonly [u: number, v: number, w: number];

/** The points at which `a·u + b·v + c·w + d` is 0. Its positive side is where that is above 0. */
export type Plane = readonly [a: number, b: number, c: number, d: number];

export const sideOf = ([a, b, c, d]: Plane, [u, v, w]: Vector): number => a * u + b * v + c * w + d;

export const shareOf = (range: Range, value: number): number => (value - range[0]) / span(range);

export const onFloor = ({ xRange, yRange }: Viewport, [x, y]: Position): Position => [
  2 * shareOf(xRange, x) - 1,
  2 * shareOf(yRange, y) - 1,
];

export const inData = ({ xRange, yRange }: Viewport, [u, v]: Position): Position => [
  xRange[0] + ((u + 1) / 2) * span(xRange),
  yRange[0] + ((v + 1) / 2) * span(yRange),
];

export const between = (from: Vector, to: Vector, share: number): Vector => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
  from[2] + share * (to[2] - from[2]),
];

/** The part of a polygon that is on the positive side of a plane, by Sutherland and Hodgman's method. */
export function clipped(polygon: readonly Vector[], plane: Plane): readonly Vector[] {
  const sides = polygon.map((corner) => sideOf(plane, corner));
  if (sides.every((side) => side >= 0)) return polygon;
  return polygon.flatMap((corner, i) => {
    const next = (i + 1) % polygon.length;
    const kept = sides[i] >= 0 ? [corner] : [];
    if (sides[i] * sides[next] < 0) kept.push(between(corner, polygon[next], sides[i] / (sides[i] - sides[next])));
    return kept;
  });
}

export const withinHeights = (polygon: readonly Vector[]): readonly Vector[] =>
  clipped(clipped(polygon, [0, 0, 1, 0]), [0, 0, -1, 1]);

export const SQUARE: readonly Position[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** What the box holds of a plane. It has no corners if the plane misses the box. */
export function sectionOf([a, b, c, d]: Plane): readonly Vector[] {
  return withinHeights(SQUARE.map(([u, v]) => [u, v, -(a * u + b * v + d) / c]));
}

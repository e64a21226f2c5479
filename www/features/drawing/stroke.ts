/** From the trail of a pointer, in pixels, to a stroke of the drawing. */
import { reversed } from "../../engine/lists.ts";
import { DRAWING_LIMITS } from "../../scene/drawing.ts";
import { isSameJson, type Position, type Stroke } from "../../scene/scene.ts";
import type { Scale } from "../../views/scale.ts";

/** A trail that spans fewer pixels than this was a tap. */
export const SHORTEST = 12;
const SPACING = 4;
/** An end goes on as its last so many pixels did, so that a flick of the wrist does not turn it. */
const AIM = 28;
/** A trail is a loop if the gap between its ends is less than this share of its span. */
const LOOP_GAP = 0.4;

export const distance = (a: Position, b: Position): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Points at even steps along the trail, with room left for the two that finish a stroke. */
function evenly(trail: readonly Position[]): Position[] {
  const reached = [0];
  for (let i = 1; i < trail.length; i++) reached.push(reached[i - 1] + distance(trail[i - 1], trail[i]));
  const length = reached[trail.length - 1];
  const steps = Math.min(DRAWING_LIMITS.points - 3, Math.ceil(length / SPACING));
  let next = 1;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const wanted = (step / steps) * length;
    while (next < trail.length - 1 && reached[next] < wanted) next++;
    const [a, b] = [trail[next - 1], trail[next]];
    const share = (wanted - reached[next - 1]) / (reached[next] - reached[next - 1] || 1);
    return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
  });
}

/** A point off the plot that the first of `points` is carried on to. An end that has left the plot does not come back. */
function beyond(points: readonly Position[], scale: Scale): Position {
  const [end] = points;
  const behind = points.find((point) => distance(point, end) >= AIM) ?? points[points.length - 1];
  const from: Position = scale.holds(end) ? behind : [scale.size / 2, scale.size / 2];
  const way = [0, 1].map((axis) => (end[axis] - from[axis]) / (distance(end, from) || 1));
  const toEdges = way.map((along, axis) => (along ? ((along > 0 ? scale.size : 0) - end[axis]) / along : Infinity));
  const reach = Math.max(0, Math.min(...toEdges, 2 * scale.size)) + AIM;
  return [end[0] + reach * way[0], end[1] + reach * way[1]];
}

/** Closed if it is a loop, and else carried on to the plot's edges. Undefined for a tap. */
export function strokeOf(trail: readonly Position[], scale: Scale): Stroke | undefined {
  const extentOf = (axis: number) => {
    const along = trail.map((point) => point[axis]);
    return Math.max(...along) - Math.min(...along);
  };
  const span = Math.hypot(extentOf(0), extentOf(1));
  if (span < SHORTEST) return undefined;
  const points = evenly(trail);
  const [first, last] = [points[0], points[points.length - 1]];
  const whole =
    distance(first, last) < LOOP_GAP * span
      ? [...points, first]
      : [beyond(points, scale), ...points, beyond(reversed(points), scale)];
  return whole.map((pixel) => scale.position(pixel)).filter((place, i, all) => !isSameJson(place, all[i - 1]));
}

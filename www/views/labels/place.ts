/** Finds each label a place near its point where it hides no points and no other label. */
import type { Position } from "../../scene/scene.ts";
import { grown, type Rect } from "../vector/drawing.ts";

export interface Wanted {
  at: Position;
  width: number;
  height: number;
}

/** The side, in pixels, of the cells that points are counted in. */
const CELL = 4;
const DIRECTIONS = 24;
/** How far beyond its ring a label may go, in pixels. */
const GAPS = [5, 14, 26, 42, 62, 88, 120, 160];
/** What each fault is worth, in pixels of distance. */
const COSTS = { point: 170, crowd: 600, label: 5000, crossing: 120 };
/** The least distance from the edge of the plot. */
const MARGIN = 2;

/** Counts the points in any box at once, from a summed-area table. */
function counter(points: Iterable<Position>, [width, height]: Position): (box: Rect) => number {
  const [columns, rows] = [width, height].map((length) => Math.ceil(length / CELL) + 1);
  const sums = new Int32Array(columns * rows);
  for (const [x, y] of points) {
    if (x >= 0 && x < width && y >= 0 && y < height)
      sums[(Math.floor(y / CELL) + 1) * columns + Math.floor(x / CELL) + 1]++;
  }
  for (let i = 1; i < sums.length; i++) if (i % columns > 0) sums[i] += sums[i - 1];
  for (let i = columns; i < sums.length; i++) sums[i] += sums[i - columns];
  const within = (cell: number, count: number) => Math.max(0, Math.min(count - 1, cell));
  const before = (column: number, row: number) => sums[within(row, rows) * columns + within(column, columns)];
  return (box) => {
    const [left, top] = [box.left, box.top].map((edge) => Math.floor(edge / CELL));
    const [right, bottom] = [box.left + box.width, box.top + box.height].map((edge) => Math.ceil(edge / CELL));
    return before(right, bottom) - before(left, bottom) - before(right, top) + before(left, top);
  };
}

const spot = ([left, top]: Position): Rect => ({ left, top, width: 0, height: 0 });

const overlap = (a: Rect, b: Rect) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

export const nearestIn = ({ left, top, width, height }: Rect, [x, y]: Position): Position => [
  Math.max(left, Math.min(left + width, x)),
  Math.max(top, Math.min(top + height, y)),
];

/** Places along the line from a point to its label. */
function leader(at: Position, box: Rect): Rect[] {
  const end = nearestIn(box, at);
  const count = Math.ceil(Math.hypot(end[0] - at[0], end[1] - at[1]) / 12);
  return Array.from({ length: count }, (_, i) =>
    spot([at[0] + ((end[0] - at[0]) * i) / count, at[1] + ((end[1] - at[1]) * i) / count]),
  );
}

export interface Room {
  size: Position;
  /** The centres of all the points, and how far each reaches. */
  points: Iterable<Position>;
  radius: number;
  /** The centres of the highlights, and how far each reaches. */
  rings: readonly Position[];
  ringRadius: number;
}

/** Earlier labels choose first. */
export function placeLabels(labels: readonly Wanted[], { size, points, radius, rings, ringRadius }: Room): Rect[] {
  const pointsIn = counter(points, size);
  const ringBoxes = rings.map((centre) => grown(spot(centre), 0.8 * ringRadius));
  const [placed, leaders]: Rect[][] = [[], []];
  for (const { at, width, height } of labels) {
    let best = { box: { left: 0, top: 0, width, height }, cost: Number.POSITIVE_INFINITY };
    for (const gap of GAPS) {
      for (let turn = 0; turn < DIRECTIONS && gap < best.cost; turn++) {
        // From the upper right, which wins a tie.
        const angle = 2 * Math.PI * (turn / DIRECTIONS - 1 / 8);
        const [left, top] = [width, height].map((length, axis) => {
          const way = (axis ? Math.sin : Math.cos)(angle);
          const middle = at[axis] + way * (ringRadius + gap) + (Math.max(-1, Math.min(1, 1.42 * way)) * length) / 2;
          return Math.max(MARGIN, Math.min(size[axis] - length - MARGIN, middle - length / 2));
        });
        const box = { left, top, width, height };
        const hidden = pointsIn(grown(box, radius));
        let cost = gap + Math.min(hidden * COSTS.point, COSTS.crowd + hidden);
        if (cost >= best.cost) continue;
        const padded = grown(box, 2);
        cost += COSTS.label * [...placed, ...ringBoxes].filter((other) => overlap(padded, other)).length;
        if (leaders.some((place) => overlap(padded, place))) cost += COSTS.crossing;
        if (leader(at, box).some((place) => placed.some((other) => overlap(place, other)))) cost += COSTS.crossing;
        if (cost < best.cost) best = { box, cost };
      }
    }
    placed.push(best.box);
    leaders.push(...leader(at, best.box));
  }
  return placed;
}

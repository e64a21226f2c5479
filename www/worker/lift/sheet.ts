/** The lifted floor as small polygons, each wholly on one side of the plane. */
import type { Sliced } from "../../engine/slices.ts";
import type { Position } from "../../scene/scene.ts";
import type { Reading } from "./heights.ts";
import { type Mesh, meshOf } from "./mesh.ts";
import { type Vector, withinHeights } from "./space.ts";

/** The cells along each side. A rule is drawn along every sixth line between them. */
const [CELLS, RULED] = [48, 6];
/** How often an edge that the boundary crosses is halved. */
const HALVINGS = 6;
/** A greater leap than this share of the box, within what is left of an edge, is a cliff. */
const CLIFF = 0.02;

/** The corners of the cells, on the floor, row by row. */
export const NODES: readonly Position[] = Array.from({ length: (CELLS + 1) ** 2 }, (_, i) => [
  (2 * (i % (CELLS + 1))) / CELLS - 1,
  (2 * Math.floor(i / (CELLS + 1))) / CELLS - 1,
]);

/** One side's part of the sheet. */
export interface Sheet extends Mesh {
  /** The two ends of each line that is ruled on it, with three numbers to an end. */
  rules: Float32Array;
}

/** Where the boundary crosses an edge: the nearest places that are known to be outside and inside. */
type Crossing = [outside: Vector, inside: Vector];

/** The corners of each cell, anticlockwise. */
const QUADS = Array.from({ length: CELLS ** 2 }, (_, cell) => {
  const first = cell + Math.floor(cell / CELLS);
  return [first, first + 1, first + CELLS + 2, first + CELLS + 1];
});

const edgeOf = (from: number, to: number) => Math.min(from, to) * NODES.length + Math.max(from, to);

type Reader = (places: readonly Position[]) => Sliced<Reading[]>;

/** Found by bisection, since a tree or a vote jumps at its boundary, and no interpolation would find that. */
function* crossingsOf(nodes: readonly Vector[], sides: readonly number[], read: Reader): Sliced<Map<number, Crossing>> {
  const crossings = new Map<number, Crossing>();
  for (const quad of QUADS)
    quad.forEach((from, i) => {
      const to = quad[(i + 1) % 4];
      if (sides[from] !== sides[to])
        crossings.set(edgeOf(from, to), sides[to] ? [nodes[from], nodes[to]] : [nodes[to], nodes[from]]);
    });
  const all = [...crossings.values()];
  for (let round = 0; round < HALVINGS; round++) {
    const middles = all.map(([a, b]): Position => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    for (const [i, { height, isInside }] of (yield* read(middles)).entries())
      all[i][Number(isInside)] = [...middles[i], height];
  }
  return crossings;
}

const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-9;
const isRuled = (along: number) => isWhole(((along + 1) / 2) * (CELLS / RULED));

/** Along the grid or the box's lid. Two cells share an edge, and the one that runs up the axis draws it. */
function isRule(from: Vector, to: Vector): boolean {
  const isAlong = (axis: number) =>
    from[axis] === to[axis] && isRuled(from[axis]) && (to[1 - axis] > from[1 - axis] || Math.abs(from[axis]) === 1);
  return isAlong(0) || isAlong(1) || (isWhole(from[2]) && Math.abs(from[2] - to[2]) < 1e-9);
}

function sheetOn(
  side: number,
  nodes: readonly Vector[],
  sides: readonly number[],
  crossings: Map<number, Crossing>,
  level?: number,
): Sheet {
  const [polygons, rules] = [[] as (readonly Vector[])[], [] as number[]];
  const add = (whole: readonly Vector[]) => {
    const polygon = withinHeights(whole);
    if (polygon.length < 3) return;
    polygons.push(polygon);
    polygon.forEach((corner, i) => {
      const next = polygon[(i + 1) % polygon.length];
      if (isRule(corner, next)) rules.push(...corner, ...next);
    });
  };
  /** Joins the sheet to a level plane that it jumps across. */
  const addCliff = (from: Vector, to: Vector) => {
    if (level === undefined || Math.max(Math.abs(from[2] - level), Math.abs(to[2] - level)) < CLIFF) return;
    add([to, from, [from[0], from[1], level], [to[0], to[1], level]]);
    if (withinHeights([from, to]).length === 2) rules.push(...from, ...to);
  };
  for (const quad of QUADS) {
    const node = (i: number) => quad[i % 4];
    const crossing = (i: number) => (crossings.get(edgeOf(node(i), node(i + 1))) as Crossing)[side];
    if (quad.every((corner) => sides[corner] === side)) add(quad.map((corner) => nodes[corner]));
    // Each run of corners on this side is a polygon, from the crossing before it to the one after.
    for (let start = 0; start < 4; start++) {
      if (sides[node(start)] === side || sides[node(start + 1)] !== side) continue;
      const polygon = [crossing(start)];
      let last = start;
      while (sides[node(last + 1)] === side) polygon.push(nodes[node(++last)]);
      add([...polygon, crossing(last)]);
      addCliff(crossing(last), polygon[0]);
    }
  }
  return { ...meshOf(polygons), rules: Float32Array.from(rules) };
}

/**
 * The sheets outside and inside the chosen class's side. `readings` are of the `NODES`, and `read` gives others, all
 * in the box's heights. `level` is the plane's height, if the sheet may jump across it.
 */
export function* sheetsOf(readings: readonly Reading[], read: Reader, level?: number): Sliced<[Sheet, Sheet]> {
  const nodes = NODES.map(([u, v], i): Vector => [u, v, readings[i].height]);
  const sides = readings.map(({ isInside }) => Number(isInside));
  const crossings = yield* crossingsOf(nodes, sides, read);
  return [sheetOn(0, nodes, sides, crossings, level), sheetOn(1, nodes, sides, crossings, level)];
}

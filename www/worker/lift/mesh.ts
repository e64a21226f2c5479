/** Polygons that know their neighbours, so that those of one shade can be filled as one shape. */
import type { Vector } from "./space.ts";

/** An edge has the index of the corner that it leaves. */
export interface Mesh {
  /** Three numbers to a corner, polygon after polygon. */
  corners: Float32Array;
  /** For each edge: its polygon, that polygon's next edge, and the neighbour's edge along it or else −1. */
  owners: Int32Array;
  nexts: Int32Array;
  twins: Int32Array;
  /** Three numbers to a polygon, of any length. */
  normals: Float32Array;
}

/** Corners that agree to this many parts of the box are the same. */
const GRAIN = 2 ** 15;
const keyOf = ([u, v, w]: Vector) =>
  (Math.round(u * GRAIN) * 4 * GRAIN + Math.round(v * GRAIN)) * 4 * GRAIN + Math.round(w * GRAIN);

export function meshOf(polygons: readonly (readonly Vector[])[]): Mesh {
  const count = polygons.reduce((sum, { length }) => sum + length, 0);
  const [corners, normals] = [new Float32Array(3 * count), new Float32Array(3 * polygons.length)];
  const [owners, nexts, twins] = [0, 1, 2].map(() => new Int32Array(count).fill(-1));
  const ids = new Map<number, number>();
  const idOf = (key: number) => ids.get(key) ?? ids.set(key, ids.size).size - 1;
  const unpaired = new Map<number, number>();
  let edge = 0;
  polygons.forEach((polygon, owner) => {
    polygon.forEach((from, i) => {
      const to = polygon[(i + 1) % polygon.length];
      corners.set(from, 3 * edge);
      owners[edge] = owner;
      nexts[edge] = edge - i + ((i + 1) % polygon.length);
      // Newell's formula.
      for (let axis = 0; axis < 3; axis++) {
        const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
        normals[3 * owner + axis] += (from[a] - to[a]) * (from[b] + to[b]);
      }
      const [start, end] = [idOf(keyOf(from)), idOf(keyOf(to))];
      const twin = unpaired.get(end * count + start);
      if (twin === undefined) unpaired.set(start * count + end, edge);
      else [twins[edge], twins[twin]] = [twin, edge];
      if (twin !== undefined) unpaired.delete(end * count + start);
      edge++;
    });
  });
  return { corners, owners, nexts, twins, normals };
}

/** Calls `visit` with each corner of the outlines of the patches, which are the neighbouring polygons of one kind. */
export function tracePatches(
  { owners, nexts, twins }: Mesh,
  kinds: Uint8Array,
  visit: (corner: number, kind: number, isFirst: boolean) => void,
): void {
  const isInner = (edge: number) => twins[edge] >= 0 && kinds[owners[twins[edge]]] === kinds[owners[edge]];
  const traced = new Uint8Array(owners.length);
  for (let first = 0; first < owners.length; first++) {
    if (isInner(first)) continue;
    for (let edge = first; !traced[edge]; ) {
      traced[edge] = 1;
      visit(edge, kinds[owners[edge]], edge === first);
      edge = nexts[edge];
      while (isInner(edge)) edge = nexts[twins[edge]];
    }
  }
}

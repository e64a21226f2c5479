/** The regions on the floor and their edges, traced from a picture as fine as the plot's own. */
import type { Model } from "../../engine/model.ts";
import type { Sliced } from "../../engine/slices.ts";
import type { Viewport } from "../../engine/types.ts";
import { layersOf } from "../../export/outlines.ts";
import type { Position } from "../../scene/scene.ts";
import { inStrips, THIN_STRIP } from "../jobs/paint.ts";
import { type Form, inUnits, type Parting, readForm, unitsOf } from "./heights.ts";
import { inData } from "./space.ts";

const SIDE = 560;

/** A class's region, or that of the rest. Holes go round the other way. */
export interface Region {
  label: number;
  rings: Position[][];
}

/** Of a region that is every class but the chosen one. */
export const REST = 255;

function* traced(labels: Uint8Array): Sliced<Region[]> {
  const layers = yield* layersOf({ width: SIDE, height: SIDE, labels, levels: new Uint8Array(labels.length) });
  const placesOf = (ring: number[]) =>
    Array.from(
      { length: ring.length / 2 },
      (_, i): Position => [(2 * ring[2 * i]) / SIDE - 1, 1 - (2 * ring[2 * i + 1]) / SIDE],
    );
  return layers.map(({ label, rings }) => ({ label, rings: rings.map(placesOf) }));
}

export function* regionsOfModel(model: Model, window: Viewport, threshold: number): Sliced<Region[]> {
  const labels = new Uint8Array(SIDE * SIDE);
  yield* inStrips([0, SIDE], THIN_STRIP, (rows) => {
    labels.set(model.regions({ ...window, threshold, width: SIDE, height: SIDE, rows }).labels ?? [], rows[0] * SIDE);
  });
  return yield* traced(labels);
}

export function regionsOfPlane(
  form: Form,
  parting: Parting,
  window: Viewport,
  [outside, inside]: readonly number[],
): Sliced<Region[]> {
  const units = unitsOf(window);
  const centres = Array.from({ length: SIDE }, (_, i) => (2 * i + 1) / SIDE - 1);
  const places = centres.map((along) => inUnits(units, inData(window, [along, -along])));
  const labels = new Uint8Array(SIDE * SIDE);
  for (let row = 0; row < SIDE; row++)
    for (let column = 0; column < SIDE; column++)
      labels[row * SIDE + column] = readForm(form, parting, [places[column][0], places[row][1]]).isInside
        ? inside
        : outside;
  return traced(labels);
}

/** The edge of one class's region as lines, without the stretches that lie along the frame. */
export function boundaryOf(regions: readonly Region[], chosen: number): Position[][] {
  const lines: Position[][] = [];
  for (const ring of regions.find(({ label }) => label === chosen)?.rings ?? []) {
    let line: Position[] | undefined;
    ring.forEach((from, i) => {
      const to = ring[(i + 1) % ring.length];
      if (from.some((along, axis) => along === to[axis] && Math.abs(along) === 1)) line = undefined;
      else if (line) line.push(to);
      else {
        line = [from, to];
        lines.push(line);
      }
    });
  }
  return lines;
}

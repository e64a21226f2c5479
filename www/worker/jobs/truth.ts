/** Boundaries to set a model against: the best possible, and its own on fresh draws. */
import { generate, type Source } from "../../data/generate.ts";
import { bestClasses } from "../../data/truth.ts";
import { encode } from "../../engine/encode.ts";
import { inPortions } from "../../engine/slices.ts";
import { Training } from "../../engine/training.ts";
import type { Spec, Viewport } from "../../engine/types.ts";
import { type Job, SLICE_MS } from "../protocol.ts";
import { inStrips, THIN_STRIP } from "./paint.ts";

const DRAWS = 20;
const SIDE = 220;

/** Flat x0, y0, x1, y1 segments, as shares of the window from its top left. */
export type Boundary = Float32Array;

/** Joins the places where neighbouring labels differ, each nearer to the pixel with the smaller lead. */
function traceBoundary(labels: Uint8Array, leads: ArrayLike<number>): Boundary {
  const segments: number[] = [];
  const place = (pixel: number) => [((pixel % SIDE) + 0.5) / SIDE, (Math.floor(pixel / SIDE) + 0.5) / SIDE];
  const crossing = (from: number, to: number) => {
    const share = (leads[from] + 1e-9) / (leads[from] + leads[to] + 2e-9);
    return place(from).map((start, axis) => start + share * (place(to)[axis] - start));
  };
  for (let i = 0; i < SIDE * (SIDE - 1); i++) {
    const label = labels[i];
    const isPlain = label === labels[i + 1] && label === labels[i + SIDE] && label === labels[i + SIDE + 1];
    if (isPlain || i % SIDE === SIDE - 1) continue;
    const corners = [i, i + 1, i + SIDE + 1, i + SIDE, i];
    const crossings = corners
      .slice(1)
      .flatMap((to, k) => (labels[corners[k]] === labels[to] ? [] : [crossing(corners[k], to)]));
    const middle = [0, 1].map((axis) => crossings.reduce((sum, at) => sum + at[axis], 0) / crossings.length);
    for (const at of crossings) segments.push(...at, ...middle);
  }
  return Float32Array.from(segments);
}

export const bestBoundary: Job<{ source: Source; window: Viewport }, Boundary> = function* (
  { source, window },
  { emit },
) {
  const centres = (from: number, to: number) =>
    Array.from({ length: SIDE }, (_, i) => from + ((i + 0.5) / SIDE) * (to - from));
  const best = bestClasses(source, centres(...window.xRange), centres(window.yRange[1], window.yRange[0]));
  const [labels, leads] = [new Uint8Array(SIDE * SIDE), new Float64Array(SIDE * SIDE)];
  yield* inPortions(labels.length, SIDE, (from, to) => {
    for (let i = from; i < to; i++) [labels[i], leads[i]] = best(i % SIDE, Math.floor(i / SIDE));
  });
  emit(traceBoundary(labels, leads));
};

interface DrawsRequest {
  source: Source;
  testShare: number;
  spec: Spec;
  step: number | null;
  threshold: number;
  window: Viewport;
}

export const drawnBoundaries: Job<DrawsRequest, { draw: number; boundary: Boundary }> = function* (request, { emit }) {
  const { source, testShare, spec, step, threshold, window } = request;
  for (let draw = 0; draw < DRAWS; draw++) {
    const data = generate({ ...source, seed: (source.seed + draw + 1) >>> 0 }, "classify", testShare);
    const training = new Training(spec, encode(data));
    try {
      while (!training.goTo(step ?? undefined, SLICE_MS)) yield;
      const model = training.model();
      try {
        const [labels, leads] = [new Uint8Array(SIDE * SIDE), new Uint8Array(SIDE * SIDE)];
        yield* inStrips([0, SIDE], THIN_STRIP, (rows) => {
          const strip = model.regions({ ...window, threshold, width: SIDE, height: SIDE, rows });
          labels.set(strip.labels ?? [], rows[0] * SIDE);
          leads.set(strip.confidence ?? [], rows[0] * SIDE);
        });
        emit({ draw, boundary: traceBoundary(labels, leads) });
      } finally {
        model.free();
      }
    } finally {
      training.free();
    }
    yield;
  }
};

/** Boundaries or curves to set a model against: the best possible, and its own on fresh draws. */
import { doseChances, VALUE_CURVES } from "../../data/curves.ts";
import { classNamesOf, generate, type Source } from "../../data/generate.ts";
import { bestClasses } from "../../data/truth.ts";
import { compareLabels, encode } from "../../engine/encode.ts";
import { sorted } from "../../engine/lists.ts";
import type { Model } from "../../engine/model.ts";
import { inPortions } from "../../engine/slices.ts";
import { Training } from "../../engine/training.ts";
import type { Spec, Viewport } from "../../engine/types.ts";
import { cornersOf, drawnOf, heightsOf, scoreRange } from "../../scene/heights.ts";
import { span } from "../../scene/view.ts";
import { type Job, SLICE_MS, type Sliced } from "../protocol.ts";
import { along, isCurve } from "./curve.ts";
import { inStrips, THIN_STRIP } from "./paint.ts";

const DRAWS = 20;
const SIDE = 220;
const CURVE_PLACES = 600;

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

/** Lines through evenly spread heights. */
function traceCurves(lines: readonly number[][], { yRange }: Viewport): Boundary {
  // Far out of the window, a height may be more than a canvas can draw.
  const down = (height: number) => Math.max(-9, Math.min(10, (yRange[1] - height) / span(yRange)));
  const segments = lines.flatMap((heights) => {
    const corners = cornersOf(heights).map(([across, height]) => [across, down(height)]);
    return corners.slice(1).flatMap((to, i) => [...corners[i], ...to]);
  });
  return Float32Array.from(segments);
}

/** The mean target, or each class's true chance. */
function bestCurves(source: Source, window: Viewport): Boundary {
  const { shape, classes, noise } = source;
  const { xRange } = window;
  const xs = Array.from({ length: CURVE_PLACES }, (_, i) => xRange[0] + (i / (CURVE_PLACES - 1)) * span(xRange));
  if (shape in VALUE_CURVES) return traceCurves([xs.map(VALUE_CURVES[shape].mean)], window);
  const names = classNamesOf(source).slice(0, classes);
  const chances = xs.map((x) => doseChances(x, classes, noise));
  return traceCurves(
    drawnOf(sorted(names, compareLabels).map((name) => chances.map((here) => here[names.indexOf(name)]))),
    window,
  );
}

export const bestBoundary: Job<{ source: Source; window: Viewport }, Boundary> = function* (
  { source, window },
  { emit },
) {
  if (isCurve(window)) return emit(bestCurves(source, window));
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

function* boundaryOf(model: Model, window: Viewport, threshold: number): Sliced<Boundary> {
  if (isCurve(window)) {
    const curve = model.curve(along(window, CURVE_PLACES));
    return traceCurves(
      drawnOf(curve.scores).map((scores) => heightsOf(scores, scoreRange(curve))),
      window,
    );
  }
  const [labels, leads] = [new Uint8Array(SIDE * SIDE), new Uint8Array(SIDE * SIDE)];
  yield* inStrips([0, SIDE], THIN_STRIP, (rows) => {
    const strip = model.regions({ ...window, threshold, width: SIDE, height: SIDE, rows });
    labels.set(strip.labels ?? [], rows[0] * SIDE);
    leads.set(strip.confidence ?? [], rows[0] * SIDE);
  });
  return traceBoundary(labels, leads);
}

export const drawnBoundaries: Job<DrawsRequest, { draw: number; boundary: Boundary }> = function* (request, { emit }) {
  const { source, testShare, spec, step, threshold, window } = request;
  const task = spec.task ?? "classify";
  for (let draw = 0; draw < DRAWS; draw++) {
    const data = generate({ ...source, seed: (source.seed + draw + 1) >>> 0 }, task, testShare);
    const training = new Training(spec, encode(data, task));
    try {
      while (!training.goTo(step ?? undefined, SLICE_MS)) yield;
      const model = training.model();
      try {
        emit({ draw, boundary: yield* boundaryOf(model, window, threshold) });
      } finally {
        model.free();
      }
    } finally {
      training.free();
    }
    yield;
  }
};

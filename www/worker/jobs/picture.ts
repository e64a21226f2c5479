/** Fits a model, paints it and scores it. */
import { metrics } from "#wasm/engine";
import type { Encoded } from "../../engine/encode.ts";
import { predictRows } from "../../engine/evaluate.ts";
import type { Model } from "../../engine/model.ts";
import { SLICE_MS } from "../../engine/slices.ts";
import type { Message, Metrics, Range, Regions, RegionsRequest, Spec } from "../../engine/types.ts";
import { colourRegions, type Inks } from "../../plot/colouring.ts";
import { type Job, type Sliced, STRIP } from "../protocol.ts";

export interface PictureRequest {
  data: Encoded;
  spec: Spec;
  step: number | null;
  regions: RegionsRequest;
  inks: Inks;
  /** Only these pixel rows. The band that starts at 0 also scores the model. */
  band?: Range;
}

export interface Outcome {
  /** A class index or a value, for every row. */
  predicted: Float64Array;
  train: Metrics;
  test: Metrics;
  notes: Message[];
  step: number;
  steps: number;
  caption: Message;
}

export type PictureUpdate =
  | { kind: "progress"; share: number }
  | { kind: "image"; pixels: Uint8ClampedArray<ArrayBuffer>; width: number; height: number; top: number; fitMs: number }
  | { kind: "outcome"; outcome: Outcome };

/** A picture that has taken the first of these, and needs the second more, is shown coarsely meanwhile. */
const COARSE_AFTER_MS = 20;
const COARSE_IF_LEFT_MS = 60;

/** Paints in strips. `onSlow` is told, once, how many milliseconds a slow picture will take. */
export function* paintRegions(
  model: Model,
  request: RegionsRequest,
  onSlow?: (milliseconds: number) => void,
): Sliced<Regions> {
  const { width, rows: [first, end] = [0, request.height] } = request;
  const began = performance.now();
  const pixels = width * (end - first);
  let whole: Regions | undefined;
  let [tell, paused] = [onSlow, began];
  for (let from = first, to = first; from < end; from = to) {
    to = Math.min(end, from - (from % STRIP) + STRIP);
    const strip = model.regions({ ...request, rows: [from, to] });
    whole ??= strip.values
      ? { values: new Float32Array(pixels) }
      : { labels: new Uint8Array(pixels), confidence: new Uint8Array(pixels) };
    for (const plane of ["labels", "confidence", "values"] as const) {
      whole[plane]?.set(strip[plane] ?? [], (from - first) * width);
    }
    const now = performance.now();
    const expected = ((now - began) / (to - first)) * (end - first);
    if (now - began > COARSE_AFTER_MS && expected - (now - began) > COARSE_IF_LEFT_MS) {
      tell?.(expected);
      tell = undefined;
    }
    if (now - paused > SLICE_MS && to < end) {
      yield;
      paused = performance.now();
    }
  }
  return whole as Regions;
}

export function score({ targets, test, classes }: Encoded, predicted: Float64Array, heldOut: 0 | 1): Metrics {
  // A plain loop, since a typed array's `filter` takes milliseconds on a large table.
  const [truths, answers] = [new Float64Array(test.length), new Float64Array(test.length)];
  let count = 0;
  for (let row = 0; row < test.length; row++) {
    if (test[row] !== heldOut) continue;
    truths[count] = targets[row];
    answers[count++] = predicted[row];
  }
  return metrics(truths.subarray(0, count), answers.subarray(0, count), classes.length);
}

export const picture: Job<PictureRequest, PictureUpdate> = function* (
  { data, spec, step, regions, inks, band },
  { emit, fit },
) {
  const began = performance.now();
  const { model, ...timeline } = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  const fitMs = performance.now() - began;
  // Bare pixels can be transferred, where an ImageData would be copied.
  const show = (pixels: Uint8ClampedArray<ArrayBuffer>, { width, height }: RegionsRequest, top = 0) =>
    emit({ kind: "image", pixels, width, height, top, fitMs }, [pixels.buffer]);
  const showCoarse = (milliseconds: number) => {
    const shrink = Math.max(2, Math.sqrt(milliseconds / COARSE_AFTER_MS));
    const coarse = { ...regions, width: Math.ceil(regions.width / shrink), height: Math.ceil(regions.height / shrink) };
    show(colourRegions(model.regions(coarse), coarse.width, inks).data, coarse);
  };

  // A band is painted with a row to spare on each side, for the boundary line along its edges.
  const [top, bottom] = band ?? [0, regions.height];
  const rows: Range = [Math.max(0, top - 1), Math.min(regions.height, bottom + 1)];
  const painted = yield* paintRegions(model, { ...regions, rows }, band ? undefined : showCoarse);
  const offset = (row: number) => 4 * regions.width * (row - rows[0]);
  show(colourRegions(painted, regions.width, inks).data.subarray(offset(top), offset(bottom)), regions, top);
  if (top > 0) return;

  const predicted = yield* predictRows(model, data, regions.threshold);
  const [train, test] = [score(data, predicted, 0), score(data, predicted, 1)];
  emit({ kind: "outcome", outcome: { predicted, train, test, notes: model.notes(), ...timeline } }, [predicted.buffer]);
};

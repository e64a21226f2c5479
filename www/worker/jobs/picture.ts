/** Fits a model, paints it and scores it. */
import { metrics } from "#wasm/engine";
import type { Encoded } from "../../engine/encode.ts";
import { predictRows } from "../../engine/evaluate.ts";
import type { Model } from "../../engine/model.ts";
import { SLICE_MS } from "../../engine/slices.ts";
import type { Message, Metrics, Regions, RegionsRequest, Spec } from "../../engine/types.ts";
import { colourRegions, type Inks } from "../../plot/colouring.ts";
import type { Job, Sliced } from "../protocol.ts";

export interface PictureRequest {
  data: Encoded;
  spec: Spec;
  step: number | null;
  regions: RegionsRequest;
  inks: Inks;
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
  | { kind: "image"; pixels: Uint8ClampedArray<ArrayBuffer>; width: number }
  | { kind: "outcome"; outcome: Outcome };

/** Fixed, because a painter may round the shading differently in another strip, and a scene has one picture. */
const STRIP = 64;
/** A picture that has taken the first of these, and needs the second more, is shown coarsely meanwhile. */
const COARSE_AFTER_MS = 20;
const COARSE_IF_LEFT_MS = 60;

/** Paints in strips. `onSlow` is told, once, how many milliseconds a slow picture will take. */
export function* paintRegions(
  model: Model,
  request: RegionsRequest,
  onSlow?: (milliseconds: number) => void,
): Sliced<Regions> {
  const { width, height } = request;
  const began = performance.now();
  const pixels = width * height;
  let whole: Regions | undefined;
  let [tell, paused] = [onSlow, began];
  for (let from = 0; from < height; from += STRIP) {
    const to = Math.min(height, from + STRIP);
    const strip = model.regions({ ...request, rows: [from, to] });
    whole ??= strip.values
      ? { values: new Float32Array(pixels) }
      : { labels: new Uint8Array(pixels), confidence: new Uint8Array(pixels) };
    for (const plane of ["labels", "confidence", "values"] as const) {
      whole[plane]?.set(strip[plane] ?? [], from * width);
    }
    const now = performance.now();
    const expected = ((now - began) / to) * height;
    if (now - began > COARSE_AFTER_MS && expected - (now - began) > COARSE_IF_LEFT_MS) {
      tell?.(expected);
      tell = undefined;
    }
    if (now - paused > SLICE_MS && to < height) {
      yield;
      paused = performance.now();
    }
  }
  return whole as Regions;
}

export function score({ targets, test, classes }: Encoded, predicted: Float64Array, heldOut: 0 | 1): Metrics {
  const among = (values: Float64Array) => values.filter((_, row) => test[row] === heldOut);
  return metrics(among(targets), among(predicted), classes.length);
}

export const picture: Job<PictureRequest, PictureUpdate> = function* (
  { data, spec, step, regions, inks },
  { emit, fit },
) {
  const { model, ...timeline } = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  const show = (painted: Regions, width: number) => {
    // Bare pixels can be transferred, where an ImageData would be copied.
    const pixels = colourRegions(painted, width, inks).data;
    emit({ kind: "image", pixels, width }, [pixels.buffer]);
  };
  const showCoarse = (milliseconds: number) => {
    const shrink = Math.max(2, Math.sqrt(milliseconds / COARSE_AFTER_MS));
    const [width, height] = [regions.width, regions.height].map((side) => Math.ceil(side / shrink));
    show(model.regions({ ...regions, width, height }), width);
  };
  show(yield* paintRegions(model, regions, showCoarse), regions.width);

  const predicted = yield* predictRows(model, data, regions.threshold);
  const [train, test] = [score(data, predicted, 0), score(data, predicted, 1)];
  emit({ kind: "outcome", outcome: { predicted, train, test, notes: model.notes(), ...timeline } }, [predicted.buffer]);
};

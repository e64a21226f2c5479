/** Fits a model, paints it and scores it. */
import { metrics } from "#wasm/engine";
import type { Encoded } from "../../engine/encode.ts";
import { predictRows } from "../../engine/evaluate.ts";
import { finish } from "../../engine/slices.ts";
import type { Message, Metrics, RegionsRequest, Spec } from "../../engine/types.ts";
import type { Inks } from "../../plot/colouring.ts";
import type { Job } from "../protocol.ts";
import { paintPixels, stripHeight } from "./paint.ts";

export interface PictureRequest {
  data: Encoded;
  spec: Spec;
  step: number | null;
  regions: RegionsRequest;
  inks: Inks;
  /** Only this half of the pixels. The upper one also scores the model. */
  half?: "upper" | "lower";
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
  | {
      kind: "image";
      pixels: Uint8ClampedArray<ArrayBuffer>;
      width: number;
      height: number;
      top: number;
      fitMs: number;
      paintMs: number;
    }
  | { kind: "outcome"; outcome: Outcome };

/** A picture that has taken the first of these, and needs the second more, is shown coarsely meanwhile. */
const COARSE_AFTER_MS = 20;
const COARSE_IF_LEFT_MS = 60;

export function score({ targets, test, classes }: Encoded, predicted: Float64Array, heldOut: 0 | 1): Metrics {
  if (!test.includes(1 - heldOut)) return metrics(targets, predicted, classes.length);
  const rows = test.includes(heldOut) ? test.length : 0;
  // A plain loop, since a typed array's `filter` takes milliseconds on a large table.
  const [truths, answers] = [new Float64Array(rows), new Float64Array(rows)];
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (test[row] !== heldOut) continue;
    truths[count] = targets[row];
    answers[count++] = predicted[row];
  }
  return metrics(truths.subarray(0, count), answers.subarray(0, count), classes.length);
}

export const picture: Job<PictureRequest, PictureUpdate> = function* (
  { data, spec, step, regions, inks, half },
  { emit, fit, borrow },
) {
  const began = performance.now();
  const { model, ...timeline } = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  const fitMs = performance.now() - began;
  const paintMs = () => performance.now() - began - fitMs;
  // Bare pixels can be transferred, where an ImageData would be copied.
  const show = (pixels: Uint8ClampedArray<ArrayBuffer>, { width, height }: RegionsRequest, top = 0) =>
    emit({ kind: "image", pixels, width, height, top, fitMs, paintMs: paintMs() }, [pixels.buffer]);
  const showCoarse = (milliseconds: number) => {
    const shrink = Math.max(2, Math.sqrt(milliseconds / COARSE_AFTER_MS));
    const coarse = { ...regions, width: Math.ceil(regions.width / shrink), height: Math.ceil(regions.height / shrink) };
    const pixels = new Uint8ClampedArray(4 * coarse.width * coarse.height);
    finish(paintPixels(model, { regions: coarse, inks, strip: coarse.height }, pixels));
    show(pixels, coarse);
  };
  let mayShowCoarse = !half;
  const onProgress = (share: number) => {
    const spent = paintMs();
    if (!mayShowCoarse || spent < COARSE_AFTER_MS || spent / share - spent < COARSE_IF_LEFT_MS) return;
    mayShowCoarse = false;
    showCoarse(spent / share);
  };

  const strip = stripHeight(regions.height, data.targets.length, spec);
  const middle = strip * Math.round(regions.height / 2 / strip);
  const rows = [half === "lower" ? middle : 0, half === "upper" ? middle : regions.height] as const;
  const pixels = borrow(4 * regions.width * (rows[1] - rows[0]));
  yield* paintPixels(model, { regions: { ...regions, rows }, inks, strip, onProgress }, pixels);
  show(pixels, regions, rows[0]);
  if (half === "lower") return;

  const predicted = yield* predictRows(model, data, regions.threshold);
  const [train, test] = [score(data, predicted, 0), score(data, predicted, 1)];
  emit({ kind: "outcome", outcome: { predicted, train, test, notes: model.notes(), ...timeline } }, [predicted.buffer]);
};

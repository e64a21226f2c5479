/** Fits a model, paints it and scores it. */

import type { Inks } from "../../engine/colouring.ts";
import { finish } from "../../engine/slices.ts";
import type { RegionsRequest } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";
import { paintPixels, stripHeight } from "./paint.ts";
import { emitOutcome, type ScoresUpdate, type Subject } from "./scores.ts";

export interface PictureRequest extends Subject {
  regions: RegionsRequest;
  inks: Inks;
  /** Only this half of the pixels. The upper one also scores the model. */
  half?: "upper" | "lower";
}

export interface Image {
  kind: "image";
  pixels: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
  top: number;
  fitMs: number;
  paintMs: number;
}

export type PictureUpdate = ScoresUpdate | Image;

/** A picture that has taken the first of these, and needs the second more, is shown coarsely meanwhile. */
const COARSE_AFTER_MS = 20;
const COARSE_IF_LEFT_MS = 60;

export const picture: Job<PictureRequest, PictureUpdate> = function* (
  { data, spec, step, regions, inks, half },
  { emit, fit, borrow },
) {
  const began = performance.now();
  const fitted = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  const { model } = fitted;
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
  if (half !== "lower") yield* emitOutcome(fitted, data, regions.threshold, emit);
};

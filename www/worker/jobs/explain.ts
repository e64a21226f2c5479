/** What a model shows: its answer at the probe, its marks on the plot, its views and its parts' pictures. */

import type { Inks } from "../../engine/colouring.ts";
import { encodeRows } from "../../engine/encode.ts";
import { rowsOf } from "../../engine/evaluate.ts";
import type { Curve, Explanation, Focus, Shape, View, Working } from "../../engine/shown.ts";
import type { Label, Message, RegionsRequest, Viewport } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";
import { along, isCurve } from "./curve.ts";
import { paintPixels, THIN_STRIP } from "./paint.ts";
import type { Subject } from "./scores.ts";

export interface ProbeRequest extends Subject {
  viewport: Viewport;
  focus: Focus;
  threshold: number;
}

export interface ProbeAnswer {
  shapes: Shape[];
  /** `decision` is the prediction once the threshold has had its say. A moved one is compared with `leaning`. */
  explanation?: Explanation & { decision: Label; leaning?: number };
}

export const probe: Job<ProbeRequest, ProbeAnswer> = function* (
  { spec, step, viewport, focus, threshold },
  { emit, fit },
) {
  const { model } = yield* fit(spec, step);
  const row = focus.probe;
  const isMoved = threshold !== 0.5 && model.classes.length === 2;
  const explanation = row && {
    ...model.explain(row),
    decision: model.predict([row], { threshold })[0],
    leaning: isMoved ? model.raw.leanings(encodeRows([row], model.columns))[0] : undefined,
  };
  emit({ shapes: model.overlay(viewport, focus), explanation });
};

/** The most test rows that a view scores each step on. */
const TESTED_ROWS = 2000;

export const views: Job<Subject & { focus: Focus }, View[]> = function* ({ data, spec, step, focus }, { emit, fit }) {
  const { model } = yield* fit(spec, step);
  emit(
    model.views(
      focus,
      rowsOf(data, (row) => data.test[row] === 1, TESTED_ROWS),
    ),
  );
};

export interface WorkingAnswer extends Working {
  /** What was done to the probe before the model saw it. */
  prepared: Message[];
}

export const working: Job<Subject & { focus: Focus }, WorkingAnswer> = function* (
  { spec, step, focus },
  { emit, fit },
) {
  const { model } = yield* fit(spec, step);
  const prepared = focus.probe ? model.raw.prepared(encodeRows([focus.probe], model.columns)) : [];
  emit({ ...model.working(focus), prepared });
};

export interface ThumbnailsRequest extends Subject {
  parts: number[];
  regions: RegionsRequest;
  inks: Inks;
}

export const thumbnails: Job<ThumbnailsRequest, Map<number, ImageData | Curve>> = function* (
  { spec, step, parts, regions, inks },
  { emit, fit },
) {
  const { model } = yield* fit(spec, step);
  const images = new Map<number, ImageData | Curve>();
  for (const part of parts) {
    if (isCurve(regions)) images.set(part, model.curve({ ...along(regions, regions.width), part }));
    else {
      const image = new ImageData(regions.width, regions.height);
      yield* paintPixels(model, { regions: { ...regions, part }, inks, strip: THIN_STRIP }, image.data);
      images.set(part, image);
    }
    yield;
  }
  emit(images);
};

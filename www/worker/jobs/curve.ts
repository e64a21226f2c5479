/** A model along one column: for the plot, and for the thumbnails of its parts. */
import type { Inks } from "../../engine/colouring.ts";
import type { Model } from "../../engine/model.ts";
import type { Curve } from "../../engine/shown.ts";
import type { CurveRequest, Range, RegionsRequest, Viewport } from "../../engine/types.ts";
import { cornersOf, drawnOf, heightsOf, scoreRange } from "../../scene/heights.ts";
import { extent, span } from "../../scene/view.ts";
import type { Job } from "../protocol.ts";
import { emitOutcome, type ScoresRequest, type ScoresUpdate } from "./scores.ts";

export interface CurveOrder extends ScoresRequest {
  along: CurveRequest;
}

export interface CurveUpdate {
  kind: "curve";
  curve: Curve;
}

export const isCurve = ({ axes }: Viewport): boolean => axes !== undefined && axes[0] === axes[1];

export const along = ({ xRange, axes, at }: Viewport, places: number): CurveRequest => ({
  xRange,
  column: axes?.[0],
  at,
  places,
});

/** Fits a model, traces it and scores it. */
export const curve: Job<CurveOrder, ScoresUpdate | CurveUpdate> = function* (order, { emit, fit }) {
  const { data, spec, step, threshold } = order;
  const fitted = yield* fit(spec, step, (share) => emit({ kind: "progress", share }));
  emit({ kind: "curve", curve: fitted.model.curve({ ...order.along, threshold }) });
  yield* emitOutcome(fitted, data, threshold, emit);
};

/** Values that are not on the target's scale, such as a neuron's, fill the thumbnail. */
function thumbnailRange({ scores, labels }: Curve, yRange: Range, inks: Inks): Range {
  const [low, high] = extent(scores[0]) ?? yRange;
  const isOnScale = labels.length > 0 || (inks.values && low + high > 2 * yRange[0] && low + high < 2 * yRange[1]);
  const margin = (high - low) / 5 || 1;
  return isOnScale ? yRange : [low - margin, high + margin];
}

export function curveThumbnail(model: Model, regions: RegionsRequest, inks: Inks): ImageData {
  const { width, height, part } = regions;
  const traced = model.curve({ ...along(regions, width), part });
  const range = thumbnailRange(traced, regions.yRange, inks);
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { fillStyle: `rgb(${inks.ground})`, lineWidth: width / 28, lineJoin: "round" });
  context.fillRect(0, 0, width, height);
  for (const scores of drawnOf(traced.scores)) {
    context.beginPath();
    for (const [across, up] of cornersOf(heightsOf(scores, scoreRange(traced))))
      context.lineTo(across * width, ((range[1] - up) / span(range)) * height);
    context.strokeStyle = `rgb(${traced.labels.length > 0 ? inks.classes[traced.scores.indexOf(scores)] : inks.line})`;
    context.stroke();
  }
  return context.getImageData(0, 0, width, height);
}

/** A model along one column. */
import type { Curve } from "../../engine/shown.ts";
import type { CurveRequest, Viewport } from "../../engine/types.ts";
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

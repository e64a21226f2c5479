/** What a lesson's goal can ask about a fitted model. */
import { checkSpec } from "#wasm/engine";
import type { Encoded } from "../../engine/encode.ts";
import type { Metrics, Spec, Summary } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";
import { score } from "./scores.ts";

export interface FindingsRequest {
  data: Encoded;
  spec: Spec;
  step: number | null;
  threshold: number;
  /** A summary can cost more than the fit. */
  summarises: boolean;
}

export interface Findings {
  /** With every default filled in. */
  model: Spec;
  train: Metrics;
  test: Metrics;
  steps: number;
  /** The codes of the model's notes. */
  notes: string[];
  summary: Summary | undefined;
}

export const findings: Job<FindingsRequest, Findings> = function* (request, { emit, fit }) {
  const { data, spec, step, threshold, summarises } = request;
  const { model, steps, answers } = yield* fit(spec, step);
  emit({
    model: checkSpec(spec),
    train: score(data, yield* answers(0, "predict", threshold), 0),
    test: score(data, yield* answers(1, "predict", threshold), 1),
    steps,
    notes: model.notes().map(({ code }) => code),
    summary: summarises ? model.summary() : undefined,
  });
};

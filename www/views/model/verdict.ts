/** The prediction at the probe, as the card and the Why panel both give it. */
import { html, nothing, type TemplateResult } from "lit";
import { span } from "../../scene/view.ts";
import type { ProbeAnswer, ProbeRequest } from "../../worker/jobs/explain.ts";
import { swatch } from "../marks.ts";
import type { Viewer } from "../viewer.ts";

export interface Reading extends ProbeAnswer {
  asked: ProbeRequest;
}

export type Explained = Required<Reading>;

export const isExplained = (reading: Reading | undefined): reading is Explained => reading?.explanation !== undefined;

/** Probabilities and vote shares, as against decision values and counts. */
export const areShares = (scores: readonly number[]): boolean =>
  scores.every((score) => score >= 0) && Math.abs(scores.reduce((sum, score) => sum + score, 0) - 1) < 1e-9;

export function valueColour({ palette, workspace }: Viewer, value: number): string {
  const { valueRange } = workspace;
  return valueRange ? palette.valueColour((value - valueRange[0]) / span(valueRange)) : palette.ink;
}

export function decisionColour(viewer: Viewer, { explanation, asked }: Explained): string {
  const index = asked.data.classes.indexOf(explanation.decision);
  if (index >= 0) return viewer.palette.classColour(index);
  return viewer.workspace.projection.isCurve ? viewer.palette.accent : valueColour(viewer, explanation.scores[0]);
}

export function decisionInWords(viewer: Viewer, { explanation: { decision }, asked }: Explained): string {
  const label = asked.data.classes.length > 0 ? String(decision) : viewer.say(decision);
  return viewer.t("probe.predicts", { label });
}

export function verdict(viewer: Viewer, reading: Explained): TemplateResult {
  const { scores, decision } = reading.explanation;
  const index = reading.asked.data.classes.indexOf(decision);
  return html`<p class="verdict">
    ${swatch(index < 0 ? 0 : viewer.palette.lookOf(index), decisionColour(viewer, reading))}<strong>${decisionInWords(viewer, reading)}</strong>
    ${index >= 0 && areShares(scores) ? html`<span>${viewer.say(scores[index], "percent")}</span>` : nothing}
  </p>`;
}

/** The model's own sentence, and what a moved threshold made of it. */
export function reason(viewer: Viewer, { explanation: { sentence, prediction, decision }, asked }: Explained): string {
  const overruled = viewer.t("probe.overruled", { threshold: asked.threshold, label: String(decision) });
  return decision === prediction ? viewer.say(sentence) : `${viewer.say(sentence)} ${overruled}`;
}

/** Training knows nothing of a moved threshold, so its own figures differ from the scores. */
export function thresholdRemark({ t, workspace }: Viewer): unknown {
  const {
    scene: { threshold, data },
  } = workspace;
  const isMoved = threshold !== 0.5 && data.classes.length === 2;
  return isMoved ? html`<span class="help">${t("explain.beforeThreshold", { threshold })}</span>` : nothing;
}

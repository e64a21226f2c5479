/** The prediction at the probe, as the card and the Why panel both give it. */
import { html, nothing, type TemplateResult } from "lit";
import type { Lab } from "../lab/lab.ts";
import { swatch } from "../plot/marks.ts";
import { span } from "../scene/view.ts";
import type { Reading } from "./probe.ts";

export type Explained = Required<Reading>;

export const isExplained = (reading: Reading | undefined): reading is Explained => reading?.explanation !== undefined;

/** Probabilities and vote shares, as against decision values and counts. */
export const areShares = (scores: readonly number[]): boolean =>
  scores.every((score) => score >= 0) && Math.abs(scores.reduce((sum, score) => sum + score, 0) - 1) < 1e-9;

export function valueColour({ valueRange, palette }: Lab, value: number): string {
  return valueRange ? palette.valueColour((value - valueRange[0]) / span(valueRange)) : palette.ink;
}

export function decisionColour(lab: Lab, { explanation, asked }: Explained): string {
  const index = asked.data.classes.indexOf(explanation.decision);
  return index < 0 ? valueColour(lab, explanation.scores[0]) : lab.palette.classColour(index);
}

export function decisionInWords(lab: Lab, { explanation: { decision }, asked }: Explained): string {
  const label = asked.data.classes.length > 0 ? String(decision) : lab.say(decision);
  return lab.t("probe.predicts", { label });
}

export function verdict(lab: Lab, reading: Explained): TemplateResult {
  const { scores, decision } = reading.explanation;
  const index = reading.asked.data.classes.indexOf(decision);
  return html`<p class="verdict">
    ${swatch(Math.max(index, 0), decisionColour(lab, reading))}<strong>${decisionInWords(lab, reading)}</strong>
    ${index >= 0 && areShares(scores) ? html`<span>${lab.say(scores[index], "percent")}</span>` : nothing}
  </p>`;
}

/** The model's own sentence, and what a moved threshold made of it. */
export function reason(lab: Lab, { explanation: { sentence, prediction, decision }, asked }: Explained): string {
  const overruled = lab.t("probe.overruled", { threshold: asked.threshold, label: String(decision) });
  return decision === prediction ? lab.say(sentence) : `${lab.say(sentence)} ${overruled}`;
}

/** Training knows nothing of a moved threshold, so its own figures differ from the scores. */
export function thresholdRemark({ t, scene: { threshold, data } }: Lab): unknown {
  const isMoved = threshold !== 0.5 && data.classes.length === 2;
  return isMoved ? html`<span class="help">${t("explain.beforeThreshold", { threshold })}</span>` : nothing;
}

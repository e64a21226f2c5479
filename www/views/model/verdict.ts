/** The prediction at the probe, as its label and the Why panel both give it. */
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

export const decisionName = ({ say }: Viewer, { explanation: { decision }, asked }: Explained): string =>
  asked.data.classes.length > 0 ? String(decision) : say(decision);

export const decisionInWords = (viewer: Viewer, reading: Explained): string =>
  viewer.t("probe.predicts", { label: decisionName(viewer, reading) });

export function decisionSwatch(viewer: Viewer, reading: Explained): TemplateResult {
  const index = reading.asked.data.classes.indexOf(reading.explanation.decision);
  return swatch(index < 0 ? 0 : viewer.palette.lookOf(index), decisionColour(viewer, reading));
}

/** The decided class's probability or share of the vote, if the model gives one. */
export function decisionShare({ say }: Viewer, { explanation: { scores, decision }, asked }: Explained): string {
  const index = asked.data.classes.indexOf(decision);
  return index >= 0 && areShares(scores) ? say(scores[index], "percent") : "";
}

/** The model's own sentence, and what a moved threshold made of it, with the number that it was compared with. */
export function reason({ t, say }: Viewer, { explanation, asked }: Explained): string {
  const [{ sentence, prediction, decision, leaning }, { threshold }] = [explanation, asked];
  if (leaning === undefined || decision === prediction) return say(sentence);
  // As many digits as it takes to tell the two apart.
  const digits = [3, 4, 6].find((count) => Number(leaning.toPrecision(count)) !== threshold) ?? 3;
  const compared = { leaning: Number(leaning.toPrecision(digits)), threshold, label: String(decision), class: 1 };
  return `${say(sentence)} ${t(prediction === asked.data.classes[0] ? "probe.overThreshold" : "probe.underThreshold", compared)}`;
}

/** Training knows nothing of a moved threshold, so its own figures differ from the scores. */
export function thresholdRemark({ t, workspace }: Viewer): unknown {
  const {
    scene: { threshold, data },
  } = workspace;
  const isMoved = threshold !== 0.5 && data.classes.length === 2;
  return isMoved ? html`<span class="help">${t("explain.beforeThreshold", { threshold })}</span>` : nothing;
}

/** The scores at the probe: a bar for each class, or one gauge where two classes share a signed value. */
import { html, nothing, type TemplateResult } from "lit";
import { classSwatch } from "../../views/marks.ts";
import { areShares, type Explained } from "../../views/model/verdict.ts";
import { isTugOfWar } from "../../views/model/worksheet.ts";
import type { Viewer } from "../../views/viewer.ts";

/** The gauge reaches this many margins to each side, or further if the value does. */
const LEAST_REACH = 2;

/** A model that has a margin gives its size in its sentence. */
function gauge({ t, say, palette }: Viewer, { explanation: { scores, sentence }, asked }: Explained): TemplateResult {
  const margin = Number(sentence.params.margin ?? 0);
  const reach = Math.max(LEAST_REACH * (margin || 1), 1.1 * Math.abs(scores[1]));
  const at = (value: number) => `left:${50 + (50 * value) / reach}%`;
  const side = (i: number) => html`<b>${classSwatch(palette, i)} ${asked.data.classes[i]}</b>`;
  const tick = (value: number) => html`<span .style=${at(value)}>${say(Math.abs(value))}</span>`;
  const share = (100 * margin) / reach;
  return html`<div class="gauge" aria-hidden="true" .style=${`--first:${palette.classColour(0)};--second:${palette.classColour(1)}`}>
    <div class="sides">${side(0)} ${margin ? html`<span>${t("why.margin")}</span>` : nothing} ${side(1)}</div>
    <div class="scale">
      ${margin ? html`<i class="margin" .style=${`${at(-margin)};width:${share}%`}></i>` : nothing}
      <i class="zero"></i><i class="needle" .style=${`${at(scores[1])};background:${palette.classColour(Number(scores[1] > 0))}`}></i>
    </div>
    <div class="marks">${(share > 12 ? [-margin, 0, margin] : [0]).map(tick)}</div>
  </div>`;
}

export function scoreBars(viewer: Viewer, reading: Explained): unknown {
  const { scores } = reading.explanation;
  const { classes } = reading.asked.data;
  if (classes.length === 0) return nothing;
  if (isTugOfWar(reading.explanation)) return gauge(viewer, reading);
  const isShare = areShares(scores);
  const finite = scores.filter(Number.isFinite);
  // Decision values have a sign, so their bars start from a zero in the middle.
  const [high, isSigned] = [Math.max(1, ...finite.map(Math.abs)), finite.some((score) => score < 0)];
  const at = (score: number) =>
    isSigned ? 50 + (50 * Math.max(score, -high)) / high : (100 * Math.max(score, 0)) / high;
  const bar = (score: number, i: number) => {
    const [from, to] = [at(Math.min(score, 0)), at(Math.max(score, 0))];
    const colour = viewer.palette.classColour(i);
    return html`<li><span>${classSwatch(viewer.palette, i)} ${classes[i]}</span>
      <span class="track"><i .style=${`left:${from}%;width:${to - from}%;background:${colour}`}></i></span>
      <span class="value">${viewer.say(score, isShare ? "percent" : undefined)}</span></li>`;
  };
  return html`<ul class="score-bars" aria-label=${viewer.t("why.scores")}>${scores.map(bar)}</ul>`;
}

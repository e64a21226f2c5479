/** The Why panel: the prediction at the probe, its scores, and the arithmetic behind them. */
import { html, nothing, type TemplateResult } from "lit";
import type { Feature } from "../lab/features.ts";
import type { Lab } from "../lab/lab.ts";
import { icon } from "../panels/icons.ts";
import { swatch } from "../plot/marks.ts";
import type { Position } from "../scene/scene.ts";
import { arithmetic } from "./arithmetic.ts";
import { Pointing } from "./pointing.ts";
import { Probe, pictured } from "./probe.ts";
import { overlayStyles, panelStyles } from "./styles.ts";
import { areShares, type Explained, isExplained, reason, verdict } from "./verdict.ts";

export const styles = [overlayStyles, panelStyles];
export const words = ["explain"];

/** How many terms are listed at first, and how many more at each asking. */
const FIRST_TERMS = 7;
const MORE_TERMS = 30;

function scoreBars(lab: Lab, { explanation: { scores }, asked }: Explained): unknown {
  const { classes } = asked.data;
  if (classes.length === 0) return nothing;
  const isShare = areShares(scores);
  const finite = scores.filter(Number.isFinite);
  // Decision values have a sign, so their bars start from a zero in the middle.
  const [high, isSigned] = [Math.max(1, ...finite.map(Math.abs)), finite.some((score) => score < 0)];
  const at = (score: number) =>
    isSigned ? 50 + (50 * Math.max(score, -high)) / high : (100 * Math.max(score, 0)) / high;
  const bar = (score: number, i: number) => {
    const [from, to] = [at(Math.min(score, 0)), at(Math.max(score, 0))];
    const colour = lab.palette.classColour(i);
    return html`<li><span>${swatch(i, colour)} ${classes[i]}</span>
      <span class="track"><i .style=${`left:${from}%;width:${to - from}%;background:${colour}`}></i></span>
      <span class="value">${lab.say(score, isShare ? "percent" : undefined)}</span></li>`;
  };
  return html`<ul class="score-bars" aria-label=${lab.t("why.scores")}>${scores.map(bar)}</ul>`;
}

function place(lab: Lab, position: Position): TemplateResult {
  const { t, say, scene, projection, plot, tool } = lab;
  const row = projection.rowAt(position);
  const cells = scene.view.axes.map((column) => `${scene.data.features[column]} = ${say(row[column])}`);
  const pin = () => lab.look({ probe: scene.probe ? null : plot.scale.position(plot.scale.pixel(position)) });
  const hint = tool === "probe" ? (scene.probe ? "why.hint.pinned" : "why.hint.loose") : "why.hint.editing";
  return html`<div class="probe-place">
      <span>${icon("probe")} ${cells.join(", ")}</span>
      <button class="chip" @click=${pin}>${t(scene.probe ? "why.unpin" : "why.pin")}</button>
    </div>
    <p class="help hint">${t(hint)}</p>`;
}

export function create(lab: Lab): Feature {
  const [probe, pointing, earlierTool] = [Probe.of(lab), new Pointing(lab), lab.ui.tool];
  let limit = FIRST_TERMS;
  const showMore = () => {
    limit += MORE_TERMS;
    lab.update();
  };
  // Without a toolbar there would be no way back to editing.
  if (lab.shows("tools")) lab.set({ tool: "probe" });

  return {
    update: () => pointing.update(),
    panel() {
      const { reading, position } = probe;
      if (!position || !isExplained(reading)) {
        const isWaiting = pictured(lab) || !lab.plot.current;
        return html`<p class="help">${lab.t(isWaiting ? "explain.waiting" : "explain.noModel")}</p>`;
      }
      return pointing.around(html`<section class="prediction">
          ${place(lab, position)} ${verdict(lab, reading)}
          <p class="reason">${reason(lab, reading)}</p>
          ${scoreBars(lab, reading)}
        </section>
        ${arithmetic(lab, reading, limit, pointing, showMore)}`);
    },
    dispose() {
      pointing.hold(undefined);
      if (lab.ui.tool === "probe") lab.set({ tool: earlierTool });
    },
  };
}

/** The Why panel: the prediction at the probe, its scores, and the arithmetic behind them. */
import { html, nothing, type TemplateResult } from "lit";
import type { Row } from "../engine/types.ts";
import type { Feature } from "../lab/features.ts";
import type { Lab } from "../lab/lab.ts";
import { icon } from "../panels/icons.ts";
import { swatch } from "../plot/marks.ts";
import { Aim } from "./aim.ts";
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
const MOST_OTHER_ROWS = 8;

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

/** The rows that could be explained instead: those drawn at the same place, and the selected one. */
function otherRows(lab: Lab, aim: Aim): unknown {
  const [row, selected] = [aim.row, lab.selection];
  const others = [...new Set([selected ?? [], aim.rowsHere].flat())].filter((other) => other !== row);
  const button = (other: number) =>
    html`<button class="chip" @click=${() => aim.pinRow(other)}>${lab.t("why.row", { row: other + 1 })}</button>`;
  if (others.length === 0 || !lab.scene.probe) return nothing;
  return html`<div class="row other-rows"><span class="help">${lab.t("why.instead")}</span>${others.slice(0, MOST_OTHER_ROWS).map(button)}</div>`;
}

function place(lab: Lab, aim: Aim, whole: Row): TemplateResult {
  const { t, say, scene, tool } = lab;
  const { row } = aim;
  const cells = scene.view.axes.map((column) => `${scene.data.features[column]} = ${say(whole[column])}`);
  const name = row === undefined ? "" : t("why.rowIs", { row: row + 1, label: scene.data.y[row] });
  const hint = tool === "probe" ? (scene.probe ? "why.hint.pinned" : "why.hint.loose") : "why.hint.editing";
  return html`<div class="probe-place">
      <div>${icon("probe")}<p>${name && html`<b>${name}</b>`} ${cells.join(", ")}</p></div>
      <button class="chip" ?disabled=${!aim.position} @click=${() => (scene.probe ? lab.look({ probe: null }) : aim.pin())}>${t(scene.probe ? "why.unpin" : "why.pin")}</button>
    </div>
    ${otherRows(lab, aim)}
    <p class="help hint">${t(hint)}</p>`;
}

export function create(lab: Lab): Feature {
  const [probe, pointing, earlierTool] = [Probe.of(lab), new Pointing(lab), lab.ui.tool];
  const aim = Aim.of(lab);
  let limit = FIRST_TERMS;
  const showMore = () => {
    limit += MORE_TERMS;
    lab.update();
  };
  // Without a toolbar there would be no way back to editing.
  if (lab.shows("tools")) lab.set({ tool: "probe" });
  aim.begin();

  return {
    update: () => pointing.update(),
    panel() {
      const [{ reading }, { cells }] = [probe, aim];
      if (!cells || !isExplained(reading)) {
        const isWaiting = pictured(lab) || !lab.plot.current;
        return html`<p class="help">${lab.t(isWaiting ? "explain.waiting" : "explain.noModel")}</p>`;
      }
      return pointing.around(html`<section class="prediction">
          ${place(lab, aim, cells)} ${verdict(lab, reading)}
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

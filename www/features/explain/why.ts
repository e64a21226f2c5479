/** The Why panel: the prediction at the probe, its scores, and the arithmetic behind them. */
import { html, nothing, type TemplateResult } from "lit";
import type { Row } from "../../engine/types.ts";
import { icon } from "../../views/icons.ts";
import { arithmetic } from "../../views/model/arithmetic.ts";
import { decisionInWords, decisionSwatch, isExplained, reason } from "../../views/model/verdict.ts";
import { Aim } from "../../views/probe/aim.ts";
import { Probe } from "../../views/probe/probe.ts";
import { overlayStyles } from "../../views/probe/styles.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Feature, Shell } from "../feature.ts";
import { Pointing } from "./pointing.ts";
import { scoreBars } from "./score-bars.ts";
import { panelStyles } from "./styles.ts";

export const styles = [overlayStyles, panelStyles];
export const words = ["explain"];

/** How many terms are listed at first, and how many more at each asking. */
const FIRST_TERMS = 7;
const MORE_TERMS = 30;
const MOST_OTHER_ROWS = 8;

/** The rows that could be explained instead: those drawn at the same place, and the selected one. */
function otherRows(viewer: Viewer, aim: Aim): unknown {
  const [row, selected] = [aim.row, viewer.workspace.selection];
  const others = [...new Set([selected ?? [], aim.rowsHere].flat())].filter((other) => other !== row);
  const button = (other: number) =>
    html`<button class="chip" @click=${() => aim.pinRow(other)}>${viewer.t("why.row", { row: other + 1 })}</button>`;
  if (others.length === 0 || !viewer.workspace.scene.probe) return nothing;
  return html`<div class="row other-rows"><span class="help">${viewer.t("why.instead")}</span>${others.slice(0, MOST_OTHER_ROWS).map(button)}</div>`;
}

function place(viewer: Shell, aim: Aim, whole: Row): TemplateResult {
  const { t, say, tool } = viewer;
  const { scene } = viewer.workspace;
  const { row } = aim;
  const cells = scene.view.axes.map((column) => `${scene.data.features[column]} = ${say(whole[column], "cell")}`);
  const name = row === undefined ? "" : t("why.rowIs", { row: row + 1, label: scene.data.y[row] });
  const hint = tool === "probe" ? (scene.probe ? "why.hint.pinned" : "why.hint.loose") : "why.hint.editing";
  return html`<div class="probe-place">
      <div>${icon("probe")}<p>${name && html`<b>${name}</b>`} ${cells.join(", ")}</p></div>
      <button class="chip" ?disabled=${!aim.position} @click=${() => (scene.probe ? viewer.workspace.look({ probe: null }) : aim.pin(viewer.plot.scale))}>${t(scene.probe ? "why.unpin" : "why.pin")}</button>
    </div>
    ${otherRows(viewer, aim)}
    <p class="help hint">${t(hint)}</p>`;
}

export function create(shell: Shell): Feature {
  const [probe, pointing, earlierTool] = [Probe.of(shell, shell.plot), new Pointing(shell), shell.ui.tool];
  const aim = Aim.of(shell);
  let limit = FIRST_TERMS;
  const showMore = () => {
    limit += MORE_TERMS;
    shell.update();
  };
  // Without a toolbar there would be no way back to editing.
  if (shell.shows("tools")) shell.set({ tool: "probe" });
  aim.begin();

  return {
    update: () => pointing.update(),
    panel() {
      const [{ reading }, { cells }] = [probe, aim];
      if (!cells || !isExplained(reading)) {
        const isWaiting = shell.workspace.fit.subject || !shell.workspace.fit.current;
        return html`<p class="help">${shell.t(isWaiting ? "explain.waiting" : "explain.noModel")}</p>`;
      }
      return pointing.around(html`<section class="prediction">
          ${place(shell, aim, cells)}
          <p class="verdict">${decisionSwatch(shell, reading)}<strong>${decisionInWords(shell, reading)}</strong></p>
          <p class="reason">${reason(shell, reading)}</p>
          ${scoreBars(shell, reading)}
        </section>
        ${arithmetic(shell, reading, limit, pointing, showMore)}`);
    },
    dispose() {
      aim.end();
      pointing.hold(undefined);
      if (shell.ui.tool === "probe") shell.set({ tool: earlierTool });
    },
  };
}

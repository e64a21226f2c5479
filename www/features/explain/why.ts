/** The Why panel: the prediction at the probe, its scores, and the arithmetic behind them. */
import { html, nothing } from "lit";
import { arithmetic } from "../../views/model/arithmetic.ts";
import { decisionInWords, decisionSwatch, isExplained, reason } from "../../views/model/verdict.ts";
import { Aim } from "../../views/probe/aim.ts";
import { Probe } from "../../views/probe/probe.ts";
import { overlayStyles } from "../../views/probe/styles.ts";
import type { Feature, Shell } from "../feature.ts";
import { place } from "./place.ts";
import { Pointing } from "./pointing.ts";
import { scoreBars } from "./score-bars.ts";
import { panelStyles } from "./styles.ts";

export const styles = [overlayStyles, panelStyles];
export const words = ["explain"];

/** How many terms are listed at first, and how many more at each asking. */
const FIRST_TERMS = 7;
const MORE_TERMS = 30;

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
      const { tool, workspace } = shell;
      const hint = tool !== "probe" ? "why.hint.editing" : workspace.scene.probe ? "why.hint.pinned" : "why.hint.loose";
      const toWorking = html`<button class="link how-to" @click=${() => workspace.look({ panel: "working" })}>${shell.t("why.working")}</button>`;
      return pointing.around(html`<section class="prediction">
          ${place(shell, aim, cells)}
          <p class="help hint">${shell.t(hint)}</p>
          <p class="verdict">${decisionSwatch(shell, reading)}<strong>${decisionInWords(shell, reading)}</strong></p>
          <p class="reason">${reason(shell, reading)}</p>
          ${scoreBars(shell, reading)}
          ${shell.shows("inside") || shell.shows("working") ? html`<p>${toWorking}</p>` : nothing}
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

/** The lift: the plot in three dimensions, where a flat plane parts the classes. It takes the plot's place. */
import { html, nothing, type TemplateResult } from "lit";
import { math, mathStyles } from "../../views/math.ts";
import type { Feature, Shell } from "../feature.ts";
import { obstacleIn } from "./obstacle.ts";
import { caption, classChoice, heightChoice, nameOfHeight, stage, stepButtons } from "./parts.ts";
import type { Shown } from "./picture.ts";
import { heightTex, planeTex, verdictOf } from "./sentences.ts";
import { STEPS } from "./story.ts";
import { liftStyles } from "./styles.ts";
import { LiftView } from "./view.ts";

export const words = ["lift"];
export const styles = [mathStyles, liftStyles];

export function create(shell: Shell): Feature {
  const { t, say } = shell;
  const view = new LiftView(shell);

  function story(shown: Shown): TemplateResult {
    const [height, plane, verdict] = [heightTex(shown), planeTex(shown), verdictOf(shown)];
    const told = [
      html`${t("lift.story.rise", { height: nameOfHeight(shell, shown) })} ${height ? html`<p>${math(shell, height)}</p>` : nothing}`,
      html`${t("lift.story.cut")} ${plane ? html`<p>${math(shell, plane)}</p>` : nothing} ${say(verdict ?? "")}`,
      t("lift.story.fall"),
    ];
    const item = (text: unknown, i: number) =>
      html`<li class=${view.told > i ? "" : "to-come"}><b>${t(`lift.step.${STEPS[i + 1]}`)}</b><div>${text}</div></li>`;
    return html`<ol class="lift-story">${told.slice(0, view.lastStep).map(item)}</ol>`;
  }

  function panel(): TemplateResult {
    const [{ shown }, obstacle] = [view, obstacleIn(shell)];
    if (obstacle || !shown)
      return html`<p class="help">${t(obstacle ?? (view.error ? "lift.noModel" : "lift.waiting"))}</p>`;
    const [heights, classes] = [heightChoice(shell, view, shown), classChoice(shell, view, shown)];
    const { plane, fitted, height } = shown.lift;
    return html`<section class="lift-panel">
        ${heights === nothing ? nothing : html`<h2>${t("lift.by")}</h2>${heights}`} ${classes}
        ${plane ? html`<p class="help">${t(`lift.why.${fitted ? "fitted" : height}`)}</p>` : nothing}
      </section>
      <section class="lift-panel">${stepButtons(shell, view)} ${story(shown)} <p class="help">${t("lift.help")}</p></section>`;
  }

  return {
    update: () => (obstacleIn(shell) ? view.stop() : view.want()),
    frame: () => view.draw(),
    /** With nothing to lift, the plot stays, so that points can be added. */
    get stage() {
      return obstacleIn(shell) ? undefined : () => stage(shell, view);
    },
    under: () => caption(shell, view),
    classes: () => (obstacleIn(shell) ? [] : ["lifting"]),
    panel,
    isCurrent: () => view.isCurrent,
    dispose() {
      view.dispose();
      shell.set({ lift: undefined });
    },
  };
}

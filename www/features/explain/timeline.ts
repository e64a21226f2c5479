/** Play, step and scrub through training. The last step is the fitted model, which a scene writes as null. */
import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Message } from "../../engine/types.ts";
import { iconButton } from "../../views/controls.ts";
import { thresholdRemark } from "../../views/model/verdict.ts";
import type { Feature, Shell } from "../feature.ts";
import { stepAtTime, timeOfStep } from "./pace.ts";

export const words = ["explain"];

/** The caption's height is fixed wherever the plot takes the height that is left. */
export const styles = css`
  .timeline { order: 1; flex: none; display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; padding: 4px 8px 5px; margin-left: 4px; border-radius: 8px; background: var(--lab-ground); }
  .transport { display: flex; flex-wrap: wrap; align-items: center; }
  .transport input { flex: 1 1 6em; width: 0; margin: 0 8px; }
  .transport .value { white-space: nowrap; }
  .transport .play button { border-radius: 50%; background: var(--lab-accent); color: var(--lab-surface); }
  .transport .play button.quiet:hover:not([aria-disabled]) { background: var(--lab-ink); }
  .transport .play .icon { fill: currentColor; }
  .timeline .caption { font-size: 1.08em; line-height: 1.3; height: 6.5em; overflow-y: auto; scrollbar-width: thin; }
  @container lab (width >= 620px) { .timeline .caption { height: 5.2em; } }
  @container lab (width >= 1040px) { .timeline .caption { height: 3.9em; } }
`;

const ICONS = {
  first: "M5 5v10M15 5l-6 5 6 5",
  back: "m12.5 5-6 5 6 5",
  play: "M7.5 5v10l8-5z",
  pause: "M6.5 5.5h1.5v9H6.5zM12 5.5h1.5v9H12z",
  forward: "m7.5 5 6 5-6 5",
  last: "M15 5v10M5 5l6 5-6 5",
};

const TICK_MS = 30;
/** For those who ask for less motion, play is a slide show. */
const CALM_TICK_MS = 1200;

export function create(shell: Shell): Feature {
  const { workspace } = shell;
  let player: ReturnType<typeof setInterval> | undefined;
  /** The step that the timeline last asked for. Any other means that something else has taken over. */
  let asked: number | null = null;

  const steps = () => workspace.fit.outcome?.steps ?? 0;
  const step = () => Math.min(workspace.scene.step ?? steps(), steps());

  function pause(): void {
    clearInterval(player);
    player = undefined;
    shell.update();
  }

  function show(wanted: number): void {
    asked = wanted < steps() ? Math.max(0, wanted) : null;
    shell.set({ part: undefined, keepsTimeline: shell.features.tab !== "inside" });
    workspace.look({ step: asked });
  }

  function goTo(wanted: number): void {
    pause();
    show(wanted);
  }

  function play(): void {
    show(step() < steps() ? step() : 0);
    const began = performance.now() - timeOfStep(step(), steps());
    // Going by the clock skips the steps that there is no time to draw.
    const tick = () => {
      const due = stepAtTime(performance.now() - began, steps());
      if (workspace.fit.current && due > step()) show(due);
      if (step() >= steps()) pause();
    };
    player = setInterval(tick, matchMedia("(prefers-reduced-motion: reduce)").matches ? CALM_TICK_MS : TICK_MS);
  }

  function close(): void {
    goTo(steps());
    shell.set({ keepsTimeline: false });
    shell.plot.element.focus({ preventScroll: true });
  }

  return {
    update() {
      if (player && workspace.scene.step !== asked) pause();
      // An edit ends the pause, and the plot would change size under the pointer if the timeline went with it.
      if (workspace.scene.step !== null && shell.features.tab !== "inside" && !shell.ui.keepsTimeline)
        shell.set({ keepsTimeline: true });
    },
    under() {
      const { t, say, features } = shell;
      const [now, count, { outcome }] = [step(), steps(), workspace.fit];
      const button = (name: keyof typeof ICONS, action: () => void, disabled: boolean) =>
        iconButton({ path: ICONS[name] }, t(`timeline.${name}`), action, { disabled });
      const position = (step: number) => t("timeline.position", { step, steps: count });
      const canClose = features.tab !== "inside" && !shell.asksFor("timeline");
      const isFitted = outcome?.step === count;
      const caption = (said: Message) =>
        workspace.scene.layers.regions ? html`${say(said)} ${thresholdRemark(shell)}` : nothing;
      return html`<div class="timeline" role="group" aria-label=${t("timeline.title")}>
        <div class="transport">
          ${button("first", () => goTo(0), now === 0)} ${button("back", () => goTo(step() - 1), now === 0)}
          <span class="play">${button(player ? "pause" : "play", player ? pause : play, count === 0)}</span>
          ${button("forward", () => goTo(step() + 1), now === count)} ${button("last", () => goTo(count), now === count)}
          <input type="range" min="0" max=${count} .value=${live(String(now))} .style=${`--filled:${(100 * now) / (count || 1)}%`}
            aria-label=${t("timeline.step")} aria-valuetext=${position(now)} @input=${(event: Event) => goTo((event.target as HTMLInputElement).valueAsNumber)} />
          <span class="value" .style=${`min-width:${2 * say(count).length + 2}ch`}>${say(now)} / ${say(count)}</span>
          ${canClose ? iconButton("close", t("timeline.close"), close) : nothing}
        </div>
        <p class="caption" tabindex="0" aria-live=${player || isFitted ? "off" : "polite"}>
          ${outcome ? html`<strong>${t(isFitted ? "timeline.fitted" : "timeline.at", { step: outcome.step })}</strong> ${caption(outcome.caption)}` : nothing}
        </p>
      </div>`;
    },
    dispose: pause,
  };
}

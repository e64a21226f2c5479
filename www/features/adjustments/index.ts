/** Names each adjustment beside the scores, where one click resets it, and fades the rows that a sample leaves out. */
import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { ignoreSecondClick } from "../../views/controls.ts";
import { icon } from "../../views/icons.ts";
import { pointStyleOf } from "../../views/probe/point-style.ts";
import { Latest } from "../../worker/latest.ts";
import { PLOT_LANE } from "../../worker/pool.ts";
import type { Feature, Shell } from "../feature.ts";
import { type Adjustment, adjustmentsOf, isSampled } from "./list.ts";

export const words = ["adjusted"];

/** The first line lies across the rule under the scores and takes no room, so that no control moves when it appears. */
export const styles = css`
  .adjustments { --line: max(24px, 1.6em); display: flex; flex: none; flex-wrap: wrap; gap: 0 4px; margin: 0; padding: 0 8px; list-style: none; font-size: 0.82em; }
  .scores + .adjustments { position: relative; z-index: 1; margin: calc(var(--line) * -0.55) 0 calc(var(--line) * -0.45); }
  .adjustments li, .adjustments button, .adjustments span { display: flex; align-items: center; max-width: 100%; }
  .adjustments li button { height: var(--line); min-height: 0; padding: 0; border: 0; background: none; }
  .adjustments span { padding: 0 0.55em; border-radius: 1em; background: var(--lab-accent); color: var(--lab-surface); font-weight: 600; line-height: 1.5; white-space: nowrap; overflow: hidden; }
  .adjustments button:hover span { background: var(--lab-ink); }
  .adjustments .icon { width: 1.2em; height: 1.2em; margin: 0 -0.3em 0 0.1em; stroke-width: 2; }
`;

/** Which rows were kept does not depend on the view. */
const ANY_VIEW = { xRange: [0, 1], yRange: [0, 1] } as const;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  let sample: { faded: ArrayLike<number>; kept: number; count: number } | undefined;
  const job = new Latest("probe", {
    lane: PLOT_LANE,
    onUpdate({ shapes }, { data }) {
      const kept = shapes.findLast((shape) => shape.kind === "marks" && shape.mark === "kept");
      const faded = kept && pointStyleOf([kept], data)?.faded;
      const count = data.test.filter((isTest) => !isTest).length;
      sample = faded && { faded, kept: count - Array.from(faded).filter(Boolean).length, count };
    },
    onChange: shell.update,
  });

  function chips(): unknown {
    const list = adjustmentsOf(shell, sample && t("adjusted.sampled", { kept: sample.kept, count: sample.count }));
    // A figure without scores or settings is its author's, and a reader could not bring back what they had reset.
    const canReset = shell.shows("scores") || shell.shows("params");
    const chip = ({ label, reset }: Adjustment) => {
      const name = t("adjusted.reset", { label });
      const click = () => {
        // The next button slides under the second half of a double click.
        ignoreSecondClick(shell.host.shadowRoot);
        reset();
        // The button is about to go, and would take the keyboard's focus with it.
        shell.host.shadowRoot.querySelector<HTMLElement>(".scores")?.focus({ preventScroll: true });
      };
      return html`<li>${canReset ? html`<button title=${name} aria-label=${name} @click=${click}><span>${label}${icon("close")}</span></button>` : html`<span>${label}</span>`}</li>`;
    };
    if (list.length === 0) return nothing;
    return html`<ul class="adjustments" aria-label=${t("adjusted.title")}>${repeat(list, ({ name }) => name, chip)}</ul>`;
  }

  return {
    update() {
      const { subject } = workspace.fit;
      if (!subject || !isSampled(workspace.scene.model)) {
        job.stop();
        sample = undefined;
      } else if (workspace.fit.current) {
        job.want({ ...subject, viewport: workspace.projection.viewport(ANY_VIEW), focus: {}, threshold: 0.5 });
      }
    },
    content() {
      // Rows from before a deletion would land on the wrong points.
      return sample && sample.faded.length <= workspace.scene.data.x.length
        ? { pointStyle: { faded: sample.faded } }
        : {};
    },
    scores: chips,
    under: () => (shell.shows("scores") ? undefined : chips()),
    isCurrent: () => job.current,
    dispose: () => job.stop(),
  };
}

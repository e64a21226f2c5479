/** The truth layers on the main plot, and their key. */
import { css, html, nothing } from "lit";
import type { Feature, Shell } from "../feature.ts";
import { Boundaries } from "./boundaries.ts";

export const words = ["compare"];

export const styles = css`
  .key > .truth-key { gap: 10px; }
  .truth-key i { display: inline-block; width: 1.3em; margin-right: 4px; vertical-align: middle; border-top: 1px solid var(--lab-muted); }
  .truth-key .best { border-top: 3px solid var(--lab-truth); }
`;

const LANE = 2;

export function create(shell: Shell): Feature {
  const boundaries = new Boundaries(shell, LANE);
  return {
    update() {
      const { model: spec, step, threshold } = shell.workspace.scene;
      boundaries.want({ spec, step, threshold });
    },
    draw: (context, scale) => boundaries.draw(context, scale),
    key() {
      const { draws, regions } = shell.workspace.scene.layers;
      return html`<span class="truth-key">
        ${boundaries.best ? html`<span><i class="best"></i>${shell.t("truth.best")}</span>` : nothing}
        ${draws && regions ? html`<span><i></i>${shell.t("truth.draws", { count: boundaries.draws.length })}</span>` : nothing}
      </span>`;
    },
    isCurrent: () => boundaries.current,
    dispose: () => boundaries.stop(),
  };
}

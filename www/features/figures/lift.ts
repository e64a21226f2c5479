/** The lift, with its own few controls under it. */
import { html, nothing } from "lit";
import { HEIGHTS } from "../../worker/lift/heights.ts";
import type { Feature, Shell } from "../feature.ts";
import { obstacleIn } from "../lift/obstacle.ts";
import { caption, classChoice, heightChoice, stage, stepButtons } from "../lift/parts.ts";
import { LiftView } from "../lift/view.ts";
import { figureOf } from "./name.ts";

export { styles, words } from "../lift/index.ts";

export function create(shell: Shell): Feature {
  const view = new LiftView(shell);
  const height = HEIGHTS.find((name) => name === figureOf(shell.host).settings[0]);

  function under(): unknown {
    const { shown } = view;
    if (!shown || !shell.workspace.scene.layers.regions) return nothing;
    return html`<div class="lift-controls how-to">
        ${stepButtons(shell, view)} ${heightChoice(shell, view, shown)} ${classChoice(shell, view, shown)}
      </div>
      ${caption(shell, view)}`;
  }

  return {
    update: () => (obstacleIn(shell) ? view.stop() : view.want(height)),
    frame: () => view.draw(),
    stage: () => stage(shell, view),
    under,
    isCurrent: () => view.isCurrent,
    dispose: () => view.dispose(),
  };
}

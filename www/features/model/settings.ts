/** The controls of the scene's model. */
import { html, nothing } from "lit";
import type { Param } from "../../engine/types.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Shell } from "../feature.ts";
import { fields, type SetSpec } from "./params.ts";
import { algorithmOf, paramsOf } from "./specs.ts";

/** The controls of those of the scene's settings that `keep` accepts. */
export function settings(viewer: Viewer, keep: (param: Param) => boolean): unknown {
  const { workspace } = viewer;
  const { model: spec } = workspace.scene;
  const algorithm = algorithmOf(workspace.catalogue, spec);
  const setSpec: SetSpec = (model, isDrag) => (isDrag ? workspace.drag({ model }) : workspace.edit({ model }));
  return algorithm ? fields(viewer, algorithm, paramsOf(workspace, spec).filter(keep), spec, setSpec) : nothing;
}

/** Those that the `controls` attribute names one by one. */
export const singles = (viewer: Viewer): unknown => settings(viewer, ({ name }) => viewer.shows(`param:${name}`));

/** The playground's panel of the model, or else the single settings, if there are any. */
export function modelControls(shell: Shell): unknown {
  const panel = shell.features.render("model");
  const hasSingles = shell.host.getAttribute("controls")?.includes("param:");
  return panel === nothing && hasSingles ? html`<div class="model">${singles(shell)}</div>` : panel;
}

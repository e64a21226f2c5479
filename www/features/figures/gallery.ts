/** The pictures of a model's parts: a network's units, or the members of an ensemble. */
import { isNetwork } from "../../views/model/gallery.ts";
import { ModelViews } from "../explain/model-views.ts";
import type { Feature, Shell } from "../feature.ts";
import { insideFigure } from "./inside.ts";
import { laneOfFit } from "./lane.ts";
import { figureOf } from "./name.ts";

export { styles, words } from "../explain/model-views.ts";

export function create(shell: Shell): Feature {
  const model = new ModelViews(shell, { hasThumbnails: true, lane: laneOfFit(shell.workspace, "figure") });
  const wantsNetwork = figureOf(shell.host).name === "network";
  return insideFigure(shell, model, (views) => {
    const view = views.find((view) => view.kind === "gallery");
    return view && isNetwork(view) === wantsNetwork ? model.diagram(view) : undefined;
  });
}

import { ModelViews } from "../explain/model-views.ts";
import type { Feature, Shell } from "../feature.ts";
import { insideFigure } from "./inside.ts";
import { laneOfFit } from "./lane.ts";

export { styles, words } from "../explain/model-views.ts";

export function create(shell: Shell): Feature {
  const model = new ModelViews(shell, { hasThumbnails: false, lane: laneOfFit(shell.workspace, "figure") });
  return insideFigure(shell, model, (views) => {
    const view = views.find((view) => view.kind === "tree");
    return view && model.diagram(view);
  });
}

/** How a model's loss or error fell as it trained. */
import { viewChart } from "../../views/charts/index.ts";
import { ModelViews } from "../explain/model-views.ts";
import type { Feature, Shell } from "../feature.ts";
import { insideFigure } from "./inside.ts";

export { styles, words } from "../explain/model-views.ts";

export function create(shell: Shell): Feature {
  return insideFigure(shell, new ModelViews(shell, { hasThumbnails: false }), (views) => {
    // The other curves, such as a pruning path, run along a setting and not along the training.
    const view = views.filter((view) => view.kind === "curve").findLast(({ stepped, param }) => !stepped && !param);
    return view && viewChart(view, shell.wording);
  });
}

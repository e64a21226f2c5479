/** How a model's loss or error fell as it trained. */
import type { View } from "../../engine/shown.ts";
import { viewChart } from "../../views/charts/index.ts";
import { ModelViews } from "../explain/model-views.ts";
import type { Feature, Shell } from "../feature.ts";
import { insideFigure } from "./inside.ts";
import { laneOfFit } from "./lane.ts";

export { styles, words } from "../explain/model-views.ts";

/** The other curves, such as a pruning path, run along a setting and not along the training. */
export const lossCurve = (views: readonly View[]) =>
  views.filter((view) => view.kind === "curve").findLast(({ stepped, param }) => !stepped && !param);

export function create(shell: Shell): Feature {
  return insideFigure(
    shell,
    new ModelViews(shell, { hasThumbnails: false, lane: laneOfFit(shell.workspace, "figure") }),
    (views) => {
      const view = lossCurve(views);
      return view && viewChart(view, shell);
    },
  );
}

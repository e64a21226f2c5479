/** One of the views of the Inside panel, alone. */
import type { View } from "../../engine/shown.ts";
import type { ModelViews } from "../explain/model-views.ts";
import type { Feature, Shell } from "../feature.ts";
import { lacks } from "./absent.ts";
import { figureOf } from "./name.ts";

/** `draw` gives nothing if the wanted view is not among the model's. */
export const insideFigure = (shell: Shell, model: ModelViews, draw: (views: View[]) => unknown): Feature => ({
  update: () => model.update(),
  stage: () => model.render((views) => draw(views) ?? lacks(shell, figureOf(shell.host).name)),
  frame: () => model.frame(),
  isCurrent: () => model.current,
  dispose: () => model.dispose(),
});

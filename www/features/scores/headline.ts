/** The scores in brief. Every element needs these, whether or not it shows the scores. */
import type { Metrics } from "../../engine/types.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { algorithmOf } from "../model/specs.ts";

/** Accuracy, or R² for regression. */
export function headline(viewer: Viewer, metrics: Metrics | undefined): string {
  if (metrics?.r2 != null) return viewer.say(metrics.r2, "score");
  return viewer.say(metrics?.accuracy ?? null, "percent");
}

/** The scores and notes of the plot's model, unless its regions are hidden for a class to guess. */
export const revealed = ({ scene, fit }: Workspace) => (scene.layers.regions ? fit.outcome : undefined);

/** Whether there may be an adjustment to name beside the scores. */
export function isAdjusted({ scene, catalogue }: Workspace): boolean {
  const { model, threshold, step, trainOn, view, data } = scene;
  const params = catalogue?.shared.concat(algorithmOf(catalogue, model)?.params ?? []);
  const hasFolded = params?.some(({ name, rare }) => rare && name in model);
  return Boolean(
    hasFolded ||
      !scene.annotation.testPoints ||
      model.scale ||
      view.at ||
      data.weights ||
      threshold !== 0.5 ||
      step !== null ||
      trainOn === "axes",
  );
}

export function scoresInWords(viewer: Viewer): string {
  const outcome = revealed(viewer.workspace);
  if (!outcome) return "";
  const figures = { train: headline(viewer, outcome.train), test: headline(viewer, outcome.test) };
  return viewer.t(viewer.workspace.valueRange ? "scores.spokenR2" : "scores.spoken", figures);
}

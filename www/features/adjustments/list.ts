/** What changes the picture or the scores, though its control may be out of sight. */
import type { Spec } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import { algorithmOf, isFolded, paramCode, paramsOf, settingInWords, settingOf, startingSpec } from "../model/specs.ts";

export interface Adjustment {
  name: string;
  label: string;
  reset(): void;
}

/** The settings that leave training rows out. */
const SAMPLING = ["thin", "undersample"];

export const isSampled = (spec: Spec): boolean => SAMPLING.some((name) => spec[name]);

/** The settings that are folded away, where they are not as the model opens. */
function settings(viewer: Viewer, sampleLabel: string): Adjustment[] {
  const { workspace } = viewer;
  const { model } = workspace.scene;
  const algorithm = algorithmOf(workspace.catalogue, model);
  if (!algorithm || !workspace.catalogue) return [];
  const task = taskOf(workspace.scene);
  // A table starts scaled, and that is named all the same.
  const opening: Spec = { ...startingSpec(workspace, algorithm, task), scale: undefined };
  const restore = (names: readonly string[]) => () => {
    const entries = Object.entries(model).map(([name, value]) => [name, names.includes(name) ? opening[name] : value]);
    workspace.edit({ model: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) });
  };
  const altered = paramsOf(workspace, model).filter(
    (param) =>
      isFolded(param) &&
      param.name in model &&
      !SAMPLING.includes(param.name) &&
      model[param.name] !== settingOf(opening, param, task),
  );
  const named = altered.map((param) => ({
    name: param.name,
    label: viewer.t("adjusted.setting", {
      name: viewer.t(paramCode(viewer, algorithm, param)),
      value: settingInWords(viewer, algorithm, param, settingOf(model, param, task)),
    }),
    reset: restore([param.name]),
  }));
  return isSampled(model) ? [{ name: "sample", label: sampleLabel, reset: restore(SAMPLING) }, ...named] : named;
}

/** `sampleLabel` may say how large the training sample is. */
export function adjustmentsOf(viewer: Viewer, sampleLabel = viewer.t("adjusted.sample")): Adjustment[] {
  const { t, workspace } = viewer;
  const { scene, projection, fit } = workspace;
  const { threshold, step, trainOn, view, data, annotation } = scene;
  const steps = fit.outcome?.steps ?? 0;
  const { weights, ...unweighted } = data;
  const list = settings(viewer, sampleLabel);
  const add = (name: string, label: string, reset: () => void) => list.push({ name, label, reset });
  if (trainOn === "axes" && data.features.length > view.axes.length)
    add("axes", t("adjusted.axes", { shown: view.axes.length, count: data.features.length }), () =>
      workspace.edit({ trainOn: "all" }),
    );
  if (weights) add("weights", t("adjusted.weights"), () => workspace.edit({ data: unweighted }));
  if (view.at && projection.isSlice)
    add("slice", t("adjusted.slice"), () => workspace.look({ view: { ...view, at: null } }));
  if (!annotation.testPoints && data.test.includes(true) && viewer.shows("tools"))
    add("testPoints", t("adjusted.testPoints"), () =>
      workspace.edit({ annotation: { ...annotation, testPoints: true } }),
    );
  if (threshold !== 0.5 && data.classes.length === 2)
    add("threshold", t("adjusted.threshold", { threshold }), () => workspace.edit({ threshold: 0.5 }));
  if (step !== null && step < steps)
    add("step", t("adjusted.step", { step, steps }), () => workspace.look({ step: null }));
  return list;
}

/** What changes the picture or the scores, though its control may be out of sight. */
import type { Spec } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { taskOf } from "../../scene/scene.ts";
import { algorithmOf, inEffect, paramCode, settingInWords, settingOf, startingSpec } from "../specs.ts";

export interface Adjustment {
  name: string;
  label: string;
  reset(): void;
}

/** The settings that leave training rows out. */
const SAMPLING = ["thin", "undersample"];

export const isSampled = (spec: Spec): boolean => SAMPLING.some((name) => spec[name]);

/** Scaling, and the settings that are folded away, where they are not as the model opens. */
function settings(lab: Lab, sampleLabel: string): Adjustment[] {
  const { model } = lab.scene;
  const algorithm = algorithmOf(lab.catalogue, model);
  if (!algorithm || !lab.catalogue) return [];
  const task = taskOf(lab.scene);
  // A table starts scaled, and that is named all the same.
  const opening: Spec = { ...startingSpec(lab, algorithm, task), scale: undefined };
  const restore = (names: readonly string[]) => () => {
    const entries = Object.entries(model).map(([name, value]) => [name, names.includes(name) ? opening[name] : value]);
    lab.edit({ model: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) });
  };
  const altered = inEffect([...algorithm.params, ...lab.catalogue.shared], model, task).filter(
    (param) =>
      (param.rare || param.name === "scale") &&
      param.name in model &&
      !SAMPLING.includes(param.name) &&
      model[param.name] !== settingOf(opening, param, task),
  );
  const named = altered.map((param) => ({
    name: param.name,
    label: lab.t("adjusted.setting", {
      name: lab.t(paramCode(lab, algorithm, param)),
      value: settingInWords(lab, algorithm, param, settingOf(model, param, task)),
    }),
    reset: restore([param.name]),
  }));
  return isSampled(model) ? [{ name: "sample", label: sampleLabel, reset: restore(SAMPLING) }, ...named] : named;
}

/** `sampleLabel` may say how large the training sample is. */
export function adjustmentsOf(lab: Lab, sampleLabel = lab.t("adjusted.sample")): Adjustment[] {
  const { t, scene, projection, plot } = lab;
  const { threshold, step, trainOn, view, data } = scene;
  const steps = plot.painter.outcome?.steps ?? 0;
  const { weights, ...unweighted } = data;
  const list = settings(lab, sampleLabel);
  const add = (name: string, label: string, reset: () => void) => list.push({ name, label, reset });
  if (trainOn === "axes" && data.features.length > 2)
    add("axes", t("adjusted.axes", { count: data.features.length }), () => lab.edit({ trainOn: "all" }));
  if (weights) add("weights", t("adjusted.weights"), () => lab.edit({ data: unweighted }));
  if (view.at && projection.isSlice) add("slice", t("adjusted.slice"), () => lab.look({ view: { ...view, at: null } }));
  if (threshold !== 0.5 && data.classes.length === 2)
    add("threshold", t("adjusted.threshold", { threshold }), () => lab.edit({ threshold: 0.5 }));
  if (step !== null && step < steps) add("step", t("adjusted.step", { step, steps }), () => lab.look({ step: null }));
  return list;
}

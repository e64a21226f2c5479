/** The parameters of a spec that a sweep can vary. */
import type { Param, ParamValue, Spec } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import { algorithmOf, inEffect, paramCode, settingInWords, settingOf } from "../model/specs.ts";

/** A number, or one of a choice's words. */
export type Setting = number | string;

export interface Knob {
  /** Unique within the spec. */
  key: string;
  label: string;
  param: Param;
  value: ParamValue;
  /** The model that has this parameter: the spec itself, or its base model. */
  owner: Spec;
  inWords(value: ParamValue): string;
  set(spec: Spec, value: Setting): Spec;
}

/** These say how much is trained on, or how long for. Each has a curve worth seeing, but is no way to tune a model. */
const EFFORTS = ["thin", "tol", "maxIter"];

export const isChoice = ({ param }: Knob): boolean => param.kind === "choice";

function knobsAmong(viewer: Viewer, spec: Spec, shared: readonly Param[]): Knob[] {
  const algorithm = algorithmOf(viewer.workspace.catalogue, spec);
  if (!algorithm) return [];
  const task = taskOf(viewer.workspace.scene);
  return inEffect([...algorithm.params, ...shared], spec, task).flatMap((param): Knob[] => {
    const { name, kind } = param;
    const label = viewer.t(paramCode(viewer, algorithm, param));
    const value = settingOf(spec, param, task);
    if (kind === "model" && value) {
      return knobsAmong(viewer, value as Spec, []).map((inner) => ({
        ...inner,
        key: `${name}.${inner.key}`,
        label: viewer.t("tune.nested", { outer: label, inner: inner.label }),
        set: (outer, setting) => ({ ...outer, [name]: inner.set(settingOf(outer, param, task) as Spec, setting) }),
      }));
    }
    if (name === "seed" || name === "task" || !["integer", "real", "positive", "choice"].includes(kind)) return [];
    return [
      {
        key: name,
        label,
        param,
        value,
        owner: spec,
        inWords: (setting) => settingInWords(viewer, algorithm, param, setting),
        set: (whole, setting) => ({ ...whole, [name]: setting }),
      },
    ];
  });
}

/** The scene's, for a curve and for a map. Numbers come before choices, and those that the page folds away last. */
export function knobsOf(viewer: Viewer): { curve: Knob[]; map: Knob[] } {
  const rank = (knob: Knob) => 2 * Number(knob.param.rare) + Number(isChoice(knob));
  const knobs = knobsAmong(viewer, viewer.workspace.scene.model, viewer.workspace.catalogue?.shared ?? []).sort(
    (a, b) => rank(a) - rank(b),
  );
  return {
    curve: knobs.filter((knob) => !isChoice(knob)),
    map: knobs.filter(({ param }) => !EFFORTS.includes(param.name)),
  };
}

/** The parameters of a spec that a sweep can vary. */
import type { Param, ParamValue, Spec } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { taskOf } from "../../scene/scene.ts";
import { algorithmOf, inEffect, paramCode, settingInWords, settingOf } from "../specs.ts";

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

function knobsAmong(lab: Lab, spec: Spec, shared: readonly Param[]): Knob[] {
  const algorithm = algorithmOf(lab.catalogue, spec);
  if (!algorithm) return [];
  const task = taskOf(lab.scene);
  return inEffect([...algorithm.params, ...shared], spec, task).flatMap((param): Knob[] => {
    const { name, kind } = param;
    const label = lab.t(paramCode(lab, algorithm, param));
    const value = settingOf(spec, param, task);
    if (kind === "model" && value) {
      return knobsAmong(lab, value as Spec, []).map((inner) => ({
        ...inner,
        key: `${name}.${inner.key}`,
        label: lab.t("tune.nested", { outer: label, inner: inner.label }),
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
        inWords: (setting) => settingInWords(lab, algorithm, param, setting),
        set: (whole, setting) => ({ ...whole, [name]: setting }),
      },
    ];
  });
}

/** The scene's, for a curve and for a map. Numbers come before choices, and those that the page folds away last. */
export function knobsOf(lab: Lab): { curve: Knob[]; map: Knob[] } {
  const rank = (knob: Knob) => 2 * Number(knob.param.rare) + Number(isChoice(knob));
  const knobs = knobsAmong(lab, lab.scene.model, lab.catalogue?.shared ?? []).sort((a, b) => rank(a) - rank(b));
  return {
    curve: knobs.filter((knob) => !isChoice(knob)),
    map: knobs.filter(({ param }) => !EFFORTS.includes(param.name)),
  };
}

/** The numeric parameters of a spec, each with the values that a sweep tries. */
import type { Param, ParamValue, Range, Spec } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { taskOf } from "../../scene/scene.ts";
import { stopsIn } from "../controls.ts";
import { algorithmOf, inEffect, paramCode, settingInWords, settingOf, sliderRange } from "../specs.ts";

export interface Knob {
  /** Unique within the spec. */
  key: string;
  label: string;
  param: Param;
  value: ParamValue;
  inWords: string;
  /** At most `most` round values across the slider's range. */
  values(most: number): number[];
  set(spec: Spec, value: number): Spec;
}

/** The values within a decade, from the densest set to the sparsest. */
const LEADS = [[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

function roundValues([low, high]: Range, { log, kind }: Param, most: number): number[] {
  const whole = kind === "integer";
  if (!log) {
    const stops = stopsIn([low, high], { whole });
    const stride = [1, 2, 5, 10, 20].find((each) => stops.length <= each * (most - 1) + 1) ?? stops.length;
    // Counting from 0 keeps the values round when the range starts at 1 or 2.
    const offset = stops.length > 2 ? Math.round(stops[1] / (stops[2] - stops[1])) - 1 : 0;
    return stops.filter((_, i) => i === 0 || (i + offset) % stride === 0);
  }
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.floor(Math.log10(high)) - first + 1 }, (_, i) => first + i);
  const choices = LEADS.map((leads) => {
    const round = decades.flatMap((decade) => leads.map((lead) => Number(`${lead}e${decade}`)));
    const inside = round.filter((value) => value > low && value < high && (!whole || Number.isInteger(value)));
    return [low, ...inside, high];
  });
  return choices.find((values) => values.length <= most) ?? choices[choices.length - 1];
}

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
        set: (outer, number) => ({ ...outer, [name]: inner.set(settingOf(outer, param, task) as Spec, number) }),
      }));
    }
    if (name === "seed" || (kind !== "integer" && kind !== "real" && kind !== "positive")) return [];
    return [
      {
        key: name,
        label,
        param,
        value,
        inWords: settingInWords(lab, algorithm, param, value),
        values: (most) => roundValues(sliderRange(lab, param), param, most),
        set: (whole, number) => ({ ...whole, [name]: number }),
      },
    ];
  });
}

/** The scene's, with those that the page folds away last. */
export function knobsOf(lab: Lab): Knob[] {
  const knobs = knobsAmong(lab, lab.scene.model, lab.catalogue?.shared ?? []);
  return knobs.sort((a, b) => Number(a.param.rare) - Number(b.param.rare));
}

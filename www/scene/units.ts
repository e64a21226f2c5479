/** Support vector regression measures its tube, its penalty and its tolerance in the target's own units. */

import type { SceneData } from "../data/rows.ts";
import type { Catalogue, Param, Spec } from "../engine/types.ts";

const spreads = new WeakMap<object, number>();

/** The standard deviation of a table's training targets, to one digit. It is 1 for classes and drawn points. */
function targetUnit({ y, test, classes, target }: SceneData): number {
  if (!target || classes.length > 0) return 1;
  if (!spreads.has(y)) {
    const values = y.filter((_, row) => !test[row]) as number[];
    const mean = (list: number[]) => list.reduce((sum, value) => sum + value, 0) / list.length;
    const centre = mean(values);
    spreads.set(y, Number(Math.sqrt(mean(values.map((value) => (value - centre) ** 2))).toPrecision(1)));
  }
  return spreads.get(y) || 1;
}

/** What a parameter's usual values are multiplied by. */
export function unitOf(param: Param, catalogue: Catalogue | undefined, data: SceneData): number {
  const isOfSvm = catalogue?.algorithms.find(({ name }) => name === "svm")?.params.includes(param);
  return isOfSvm && ["c", "epsilon"].includes(param.name) ? targetUnit(data) : 1;
}

/** The settings that scikit-learn's defaults would have on a target of spread 1. */
export function forTarget(spec: Spec, data: SceneData, task = spec.task): Spec {
  if (spec.base) return { ...spec, base: forTarget(spec.base as Spec, data, task) };
  if (spec.algorithm !== "svm" || task !== "regress" || data.classes.length > 0 || !data.target) return spec;
  const unit = targetUnit(data);
  const times = (factor: number) => Number((unit * factor).toPrecision(1));
  return { ...spec, c: unit, epsilon: times(0.1), tol: Math.max(1e-12, Math.min(1, times(1e-3))) };
}

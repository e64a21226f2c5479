/** What depends on the target's values: settings that are in its units, and which models can regress it. */

import type { SceneData } from "../data/rows.ts";
import type { Algorithm, Catalogue, Param, Spec } from "../engine/types.ts";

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
export const unitOf = (param: Param, data: SceneData): number => (param.perTargetSpread ? targetUnit(data) : 1);

/** The spec with the settings that are in the target's units at their usual values for this target. */
export function forTarget(catalogue: Catalogue | undefined, spec: Spec, data: SceneData, task = spec.task): Spec {
  if (task !== "regress" || data.classes.length > 0 || !data.target) return spec;
  const params = catalogue?.algorithms.find(({ name }) => name === spec.algorithm)?.params ?? [];
  const scaled = params.flatMap(({ name, perTargetSpread, range: [least, most] }) => {
    if (!perTargetSpread) return [];
    return [[name, Math.max(least, Math.min(most, Number((targetUnit(data) * perTargetSpread).toPrecision(1))))]];
  });
  const base = spec.base && { base: forTarget(catalogue, spec.base as Spec, data, task) };
  return { ...spec, ...Object.fromEntries(scaled), ...(base || undefined) };
}

/** Whether the algorithm takes these targets. Any takes classes. */
export const takesTargets = ({ targetRange }: Algorithm, { y, classes }: SceneData): boolean =>
  !targetRange ||
  classes.length > 0 ||
  y.every((value) => Number(value) >= targetRange[0] && Number(value) <= targetRange[1]);

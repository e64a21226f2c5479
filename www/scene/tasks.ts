/** Between classification and regression: classes become values, and values become classes. */

import type { SceneData } from "../data/rows.ts";
import { rowWithId } from "../data/rows.ts";
import type { Label } from "../engine/types.ts";
import { MAX_CANVAS_CLASSES } from "./edits.ts";

function classesToValues(data: SceneData): SceneData {
  const value = (label: Label) =>
    typeof label === "number"
      ? label
      : Number((data.classes.indexOf(label) / (data.classes.length - 1 || 1)).toFixed(3));
  return { ...data, y: data.y.map(value), classes: [] };
}

/** Many values become two classes: the low half and the high half. */
function valuesToClasses(data: SceneData): SceneData {
  const values = [...new Set(data.y as readonly number[])].sort((a, b) => a - b);
  const few = values.length >= 2 && values.length <= MAX_CANVAS_CLASSES;
  const classes = [..."ABCDEFGH".slice(0, few ? values.length : 2)];
  const classOf = (value: Label) =>
    few ? values.indexOf(value as number) : Number(Number(value) >= values[values.length >> 1]);
  return { ...data, y: data.y.map((value) => classes[classOf(value)]), classes };
}

export const forOtherTask = (data: SceneData): SceneData =>
  data.classes.length > 0 ? classesToValues(data) : valuesToClasses(data);

/**
 * Takes `data`, which was made from `original`, back to that one's task. A row whose target is unchanged gets its
 * own again, and any other gets that of the original row which came out most like it.
 */
export function backToTask(data: SceneData, original: SceneData): SceneData {
  const converted = forOtherTask(original).y;
  const examples = new Map(converted.map((target, row) => [target, original.y[row]]));
  const targets = [...examples.keys()];
  const rank = (target: Label) => (typeof target === "number" ? target : data.classes.indexOf(target));
  const y = data.y.map((target, row) => {
    const before = rowWithId(original, data.ids[row]);
    if (before !== undefined && converted[before] === target) return original.y[before];
    const gap = (other: Label) => Math.abs(rank(other) - rank(target));
    return examples.get(targets.reduce((best, other) => (gap(other) < gap(best) ? other : best))) as Label;
  });
  return { ...data, y, classes: original.classes };
}

/** Edits to a scene's data. Each returns a new value and leaves the old one as it was. */
import type { Source } from "../data/generate.ts";
import type { SceneData } from "../data/rows.ts";
import { addedIds } from "../data/rows.ts";
import { checkLimit } from "../engine/encode.ts";
import { replaced } from "../engine/lists.ts";
import type { Label, Row } from "../engine/types.ts";
import { withClasses } from "./classes.ts";
import type { Axes, Scene } from "./scene.ts";
import { fitRanges } from "./view.ts";

export const MAX_CANVAS_CLASSES = 8;

/** `label` is for all of the rows, or a list with one for each. */
export function addRows(
  data: SceneData,
  rows: readonly Row[],
  label: Label | Label[],
  test: readonly boolean[],
): SceneData {
  checkLimit("rows", data.x.length + rows.length);
  const meanWeight = data.weights && (data.weights.reduce((sum, weight) => sum + weight, 0) / data.x.length || 1);
  return {
    ...data,
    x: data.x.concat(rows),
    y: data.y.concat(Array.isArray(label) ? label : rows.map(() => label)),
    test: data.test.concat(test),
    ids: data.ids.concat(addedIds(data, rows.length)),
    ...(data.weights && { weights: data.weights.concat(rows.map(() => meanWeight ?? 1)) }),
  };
}

export function keepRows(data: SceneData, keep: (row: number) => boolean): SceneData {
  const kept = <T>(list: readonly T[]) => list.filter((_, row) => keep(row));
  return {
    ...data,
    x: kept(data.x),
    y: kept(data.y),
    test: kept(data.test),
    ids: kept(data.ids),
    ...(data.weights && { weights: kept(data.weights) }),
  };
}

export const setRow = (data: SceneData, index: number, row: Row): SceneData => ({
  ...data,
  x: replaced(data.x, index, row),
});

export function relabel(data: SceneData, rows: readonly number[], label: Label): SceneData {
  const y = [...data.y];
  for (const row of rows) y[row] = label;
  return { ...data, y };
}

/** The number or the letter after the last class's, or else the first letter that is free. */
export function nextClass({ classes }: SceneData): Label {
  const last = classes.at(-1) ?? "";
  if (typeof last === "number") return Math.floor(last) + 1;
  if (/^[A-Ya-y0-8]$/.test(last)) return String.fromCharCode(last.charCodeAt(0) + 1);
  return [..."ABCDEFGH"].find((letter) => !classes.includes(letter)) ?? `${last}+`;
}

export const addClass = (data: SceneData): SceneData => withClasses(data, [...data.classes, nextClass(data)]);

/** Its rows go with it. */
export function removeClass(data: SceneData, label: Label): SceneData {
  const others = data.classes.filter((other) => other !== label);
  return withClasses(
    keepRows(data, (row) => data.y[row] !== label),
    others,
  );
}

/** The scene's fields for wholly new data: the view is fitted, and what referred to the old data is dropped. */
export function withData(data: SceneData, source: Source | null = null, axes: Axes = [0, 1]) {
  const view = { ...fitRanges(data, axes), axes, at: null };
  const lapsed = { probe: null, drawing: null, example: null, step: null, threshold: 0.5 };
  return { data, source, view, ...lapsed } satisfies Partial<Scene>;
}

export const isBlank = ({ x, features, target }: SceneData): boolean =>
  x.length === 0 && ["x", "x,y"].includes(`${features}`) && !target;

/** A blank plot of the same kind, for the same task. */
export function cleared({ data, view }: Scene): Partial<Scene> {
  const axes: Axes = view.axes.length === 1 ? [0] : [0, 1];
  const empty = { x: [], y: [], test: [], ids: [], features: axes.map((axis) => "xy"[axis]), target: "" };
  return { ...withData({ ...empty, classes: data.classes.length > 0 ? ["A", "B"] : [] }, null, axes), trainOn: "all" };
}

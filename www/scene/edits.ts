/** Edits to a scene's data. Each returns a new value and leaves the old one as it was. */
import { completeSource, generate, type Source } from "../data/generate.ts";
import { checkLimit } from "../engine/encode.ts";
import { replaced } from "../engine/lists.ts";
import type { Label, Row, Spec, Task } from "../engine/types.ts";
import { type Scene, type SceneData, taskOf } from "./scene.ts";
import { fitRanges, showsAll } from "./view.ts";

export const MAX_CANVAS_CLASSES = 8;

export function addRows(data: SceneData, rows: readonly Row[], label: Label, test: readonly boolean[]): SceneData {
  checkLimit("rows", data.x.length + rows.length);
  const meanWeight = data.weights && (data.weights.reduce((sum, weight) => sum + weight, 0) / data.x.length || 1);
  return {
    ...data,
    x: data.x.concat(rows),
    y: data.y.concat(rows.map(() => label)),
    test: data.test.concat(test),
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

/** The new name sorts last, so that no class changes colour. */
export function addClass(data: SceneData): SceneData {
  const last = data.classes.at(-1) ?? "@";
  let name: Label = `${last}+`;
  if (typeof last === "number") name = Math.floor(last) + 1;
  else if (/^[@A-Ya-y0-8]$/.test(last)) name = String.fromCharCode(last.charCodeAt(0) + 1);
  return { ...data, classes: [...data.classes, name] };
}

/** The scene's fields for wholly new data: the view is fitted, and what referred to the old data is dropped. */
export function withData(data: SceneData, source: Source | null = null, axes: readonly [number, number] = [0, 1]) {
  const view = { ...fitRanges(data, axes), axes, at: null };
  return { data, source, view, probe: null, step: null, threshold: 0.5 } satisfies Partial<Scene>;
}

/** A new draw. The view and the probe stay if it is from the same shape, so that the change is easy to follow. */
export function withSource(scene: Scene, changes: Partial<Source>): Partial<Scene> {
  const task = taskOf(scene);
  const isNewShape = changes.shape !== undefined || !scene.source;
  const carried = isNewShape ? scene.source && { size: scene.source.size, seed: scene.source.seed } : scene.source;
  const source = completeSource({ ...carried, ...changes }, task);
  const data = generate(source, task, scene.testShare);
  if (isNewShape || "classes" in changes) return withData(data, source);
  const { view } = scene;
  const spillsOver = showsAll(view, scene.data) && !showsAll(view, data);
  return { data, source, ...(spillsOver && { view: { ...view, ...fitRanges(data, view.axes) } }) };
}

function convertTargets(data: SceneData, task: Task): SceneData {
  if (task === "regress") {
    const value = (label: Label) =>
      typeof label === "number"
        ? label
        : Number((data.classes.indexOf(label) / (data.classes.length - 1 || 1)).toFixed(3));
    return { ...data, y: data.y.map(value), classes: [] };
  }
  const values = [...new Set(data.y as readonly number[])].sort((a, b) => a - b);
  const few = values.length >= 2 && values.length <= MAX_CANVAS_CLASSES;
  const classes = [..."ABCDEFGH".slice(0, few ? values.length : 2)];
  const classOf = (value: Label) =>
    few ? values.indexOf(value as number) : Number(Number(value) >= values[values.length >> 1]);
  return { ...data, y: data.y.map((value) => classes[classOf(value)]), classes };
}

/**
 * Switches task. Untouched generated points give way to the other task's. The visitor's own points
 * stay: classes become values, and values become classes (the low and high half, if there are many).
 */
export function withTask(scene: Scene, model: Spec): Partial<Scene> {
  const task = taskOf({ model });
  const points = ({ x, y }: SceneData) => JSON.stringify([x, y]);
  const shared = { model, compare: [], step: null, threshold: 0.5 };
  if (scene.source && points(generate(scene.source, taskOf(scene), 0)) === points(scene.data)) {
    const source = completeSource({ size: scene.source.size, seed: scene.source.seed }, task);
    return { ...withData(generate(source, task, scene.testShare), source), ...shared };
  }
  return { data: convertTargets(scene.data, task), source: null, ...shared };
}

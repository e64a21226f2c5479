/** New draws from a generator. They keep what the visitor did to the last one. */
import { completeSource, generate, type Source, shapeAxes } from "../data/generate.ts";
import { withNoise } from "../data/noise.ts";
import { addedIds, type SceneData } from "../data/rows.ts";
import type { Row } from "../engine/types.ts";
import { looksByClass, withClasses } from "./classes.ts";
import { keepRows, withData } from "./edits.ts";
import { isSameJson, type Scene, taskOf } from "./scene.ts";
import { fitRanges, showsAll } from "./view.ts";

interface Handiwork {
  /** The rows that were added, moved or relabelled. */
  own: SceneData;
  /** The places in the draw of the rows that were erased, moved or relabelled. */
  gone: ReadonlySet<number>;
}

/** Known for the data that was drawn here, so that dragging a slider compares no rows. */
const known = new WeakMap<SceneData, Handiwork>();

function handiworkIn(scene: Scene): Handiwork {
  const { data, source } = scene;
  if (!source) return { own: data, gone: new Set() };
  const found = known.get(data);
  if (found) return found;
  const keysOf = ({ x, y }: SceneData) => x.map((row, i) => `${row},${y[i]}`);
  const [present, drawn] = [keysOf(data), keysOf(generate(source, taskOf(scene), 0))];
  const [isPresent, isDrawn] = [new Set(present), new Set(drawn)];
  return {
    own: keepRows(data, (row) => !isDrawn.has(present[row])),
    gone: new Set([...drawn.keys()].filter((row) => !isPresent.has(drawn[row]))),
  };
}

/** Whether the points are other than a generator would draw again. */
export function hasOwnPoints(scene: Scene): boolean {
  const { own, gone } = handiworkIn(scene);
  return own.x.length + gone.size > 0;
}

/** Whether the plot's axes are the generator's own columns. */
export const showsShape = (scene: Scene): boolean =>
  scene.source !== null && isSameJson(scene.view.axes, shapeAxes(scene.source, taskOf(scene)));

/** Whether the generator's best possible answer is a line on the plot. Values over a plane have none. */
export const hasTruth = (scene: Scene): boolean =>
  showsShape(scene) && (scene.data.classes.length > 0 || scene.view.axes.length === 1);

/** A new row, with noise of its own in the generator's columns of noise. One with typical cells would be everyone's neighbour. */
export function withOwnNoise(scene: Scene, row: Row): Row {
  const count = scene.source?.noiseColumns;
  if (!count || !showsShape(scene)) return row;
  const signal = scene.view.axes.length;
  return withNoise(row.slice(0, signal), signal, Math.min(count, row.length - signal), Math.random);
}

/** Another shape, perhaps of another task. The seed, the noise columns, the classes' names and colours, and a size that was chosen stay. */
export function withShape(scene: Scene, shape: string, task = taskOf(scene)): Partial<Scene> {
  const { source: before } = scene;
  const isSized = before && before.size !== completeSource({ shape: before.shape }, taskOf(scene)).size;
  const { seed = 1, noiseColumns, names } = before ?? {};
  const source = completeSource(
    {
      shape,
      seed,
      ...(isSized && { size: before.size }),
      ...(noiseColumns && { noiseColumns }),
      ...(names && { names }),
    },
    task,
  );
  const draw = generate(source, task, scene.testShare);
  const data = before ? withClasses(draw, draw.classes, looksByClass(scene.data)) : draw;
  return { ...withData(data, source, shapeAxes(source, task)), trainOn: "all" };
}

/** The same shape, drawn with other settings. The view and the probe stay, so that the change is easy to follow. */
export function redrawn(scene: Scene, source: Source): Partial<Scene> {
  const { own, gone } = handiworkIn(scene);
  const fresh = generate(source, taskOf(scene), scene.testShare);
  const keepsClasses = source.classes === scene.source?.classes;
  // A class that was removed stays away until another number of classes is asked for.
  const classes = fresh.classes.length === 0 ? [] : [...(keepsClasses ? scene.data : fresh).classes, ...own.y];
  const draw = keepRows(fresh, (row) => !gone.has(row) && (classes.length === 0 || classes.includes(fresh.y[row])));
  const axes = shapeAxes(source, taskOf(scene));
  const ownRows = own.x.map((row) => withNoise(row, axes.length, source.noiseColumns ?? 0, Math.random));
  const rows: SceneData = {
    ...draw,
    x: draw.x.concat(ownRows),
    y: draw.y.concat(own.y),
    test: draw.test.concat(own.test),
    ids: draw.ids.concat(addedIds(draw, own.x.length)),
  };
  const data = withClasses(rows, classes, looksByClass(scene.data));
  known.set(data, { gone, own: { ...own, x: ownRows } });
  if (!keepsClasses) return withData(data, source, axes);
  const { view } = scene;
  if (data.features.length !== scene.data.features.length) {
    const kept = showsShape(scene) ? { data, source, view: { ...view, at: null } } : withData(data, source, axes);
    return { ...kept, trainOn: "all" };
  }
  const spillsOver = showsAll(view, scene.data) && !showsAll(view, data);
  return { data, source, ...(spillsOver && { view: { ...view, ...fitRanges(data, view.axes) } }) };
}

/** Whether other columns could be on the axes. A generated shape keeps its own. */
export function hasChoiceOfAxes(scene: Scene): boolean {
  const { features, target } = scene.data;
  return features.length > 1 && !showsShape(scene) && (features.length > scene.view.axes.length || target !== "");
}

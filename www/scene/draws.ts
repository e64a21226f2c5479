/** New draws from a generator. They keep what the visitor did to the last one. */
import { completeSource, generate, type Source } from "../data/generate.ts";
import { addedIds, type SceneData } from "../data/rows.ts";
import { looksByClass, withClasses } from "./classes.ts";
import { keepRows, withData } from "./edits.ts";
import { type Scene, taskOf } from "./scene.ts";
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

/** Generated classes keep their names and colours from one shape to the next. */
export function withShape(scene: Scene, shape: string): Partial<Scene> {
  const [task, names] = [taskOf(scene), scene.source?.names];
  const source = completeSource(
    { ...(scene.source && { size: scene.source.size, seed: scene.source.seed }), ...(names && { names }), shape },
    task,
  );
  const draw = generate(source, task, scene.testShare);
  return withData(scene.source ? withClasses(draw, draw.classes, looksByClass(scene.data)) : draw, source);
}

/** The same shape, drawn with other settings. The view and the probe stay, so that the change is easy to follow. */
export function redrawn(scene: Scene, source: Source): Partial<Scene> {
  const handiwork = handiworkIn(scene);
  const { own, gone } = handiwork;
  const fresh = generate(source, taskOf(scene), scene.testShare);
  const keepsClasses = source.classes === scene.source?.classes;
  // A class that was removed stays away until another number of classes is asked for.
  const classes = fresh.classes.length === 0 ? [] : [...(keepsClasses ? scene.data : fresh).classes, ...own.y];
  const draw = keepRows(fresh, (row) => !gone.has(row) && (classes.length === 0 || classes.includes(fresh.y[row])));
  const rows: SceneData = {
    ...draw,
    x: draw.x.concat(own.x),
    y: draw.y.concat(own.y),
    test: draw.test.concat(own.test),
    ids: draw.ids.concat(addedIds(draw, own.x.length)),
  };
  const data = withClasses(rows, classes, looksByClass(scene.data));
  known.set(data, handiwork);
  if (!keepsClasses) return withData(data, source);
  const { view } = scene;
  const spillsOver = showsAll(view, scene.data) && !showsAll(view, data);
  return { data, source, ...(spillsOver && { view: { ...view, ...fitRanges(data, view.axes) } }) };
}

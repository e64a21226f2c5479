/** The `set` attribute: changes to a scene, written as `model.algorithm: knn; model.k: 5`. */
import { splitRows } from "../data/split.ts";
import { EngineError } from "../engine/error.ts";
import type { Json } from "../engine/types.ts";
import { completeScene, isRecord } from "./complete.ts";
import type { Scene, SceneInput } from "./scene.ts";

export type Change = readonly [path: string, value: Json];

/** A semicolon between double quotes belongs to the text. */
const ENTRY = /(?:"(?:\\.|[^"\\])*"|[^;])+/g;
const PATH_AND_VALUE = /^([a-z]\w*(?:\.(?:[a-z]\w*|\d{1,2})){0,5})\s*:\s*(.+)$/is;

/** JSON, or else the text as it stands. */
function readValue(path: string, text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    if (/^["[{]/.test(text)) throw new EngineError("set.value", { path, text });
    return /^-?\.\d+$/.test(text) ? Number(text) : text;
  }
}

export function readChanges(text: string): Change[] {
  const entries = (text.match(ENTRY) ?? []).map((entry) => entry.trim()).filter(Boolean);
  return entries.map((entry) => {
    const [, path, value] = PATH_AND_VALUE.exec(entry) ?? [];
    if (!path) throw new EngineError("set.entry", { entry });
    return [path, readValue(path, value)];
  });
}

function withValue(parent: unknown, [key, ...rest]: string[], value: Json): unknown {
  if (key === undefined) return value;
  if (/^\d/.test(key)) {
    const items = Array.isArray(parent) ? parent : [];
    // Skipped places become null, which the scene's checks refuse.
    const length = Math.max(items.length, Number(key) + 1);
    return Array.from({ length }, (_, i) =>
      i === Number(key) ? withValue(items[i], rest, value) : (items[i] ?? null),
    );
  }
  const fields = isRecord(parent) ? parent : {};
  return { ...fields, [key]: withValue(Object.hasOwn(fields, key) ? fields[key] : undefined, rest, value) };
}

/**
 * The fields of `scene` that the changes set. What they do not name stays, except that naming `model.algorithm` or
 * `source.shape` starts that part from its defaults. Throws an `EngineError` that names a change that no scene can have.
 */
export function changedFields(scene: Scene, changes: readonly Change[]): Partial<Scene> {
  const sets = (name: string) => changes.some(([path]) => `${path}.`.startsWith(`${name}.`));
  const { model, source } = scene;
  const start: SceneInput = { ...scene };
  const named = new Set(changes.map(([path]) => path.split(".")[0]));
  if (sets("model.algorithm")) start.model = { algorithm: "", ...(model.task && { task: model.task }) };
  const hasNewRows = sets("source") || sets("data");
  if (sets("source") && !sets("data")) start.data = undefined;
  if (sets("source.shape")) start.source = source && { size: source.size, seed: source.seed };
  const hasOtherPoints = sets("source.shape") || sets("data") || (sets("source") && !source);
  if (hasOtherPoints) start.view = start.probe = start.drawing = start.example = undefined;
  // Labels belong to rows, which new points do not have.
  if (hasNewRows) start.annotation = { ...scene.annotation, points: [] };
  if (sets("view.axes")) start.view = start.drawing = undefined;
  if (changes.some(([path]) => path === "data") && !sets("source")) start.source = null;

  const written = changes.reduce<unknown>((input, [path, value]) => withValue(input, path.split("."), value), start);
  const next = completeScene(written as SceneInput);
  if (sets("testShare") && start.data && !sets("data")) {
    const { y, classes } = next.data;
    next.data = { ...next.data, test: splitRows(y, classes.length > 0, next.testShare, source?.seed ?? 1) };
  }
  const follow = [
    ...(hasNewRows || sets("testShare") ? ["data", "source", "annotation"] : []),
    ...(hasOtherPoints ? ["view", "probe"] : []),
    ...(scene.drawing && !start.drawing ? ["drawing"] : []),
    ...(scene.example && !start.example ? ["example"] : []),
  ];
  return Object.fromEntries([...named, ...follow].map((name) => [name, next[name as keyof Scene]]));
}

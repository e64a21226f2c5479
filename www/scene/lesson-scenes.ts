/** The scenes of lessons and hand-ins, which are written as changes to another scene. */
import { EngineError, isMessage } from "../engine/error.ts";
import type { Row, Spec } from "../engine/types.ts";
import { completeScene, isRecord } from "./complete.ts";
import { refuseAt } from "./lesson-fields.ts";
import { packForLink, rowsOfSample } from "./link.ts";
import { type PackedScene, unpackScene } from "./pack.ts";
import { isSameJson, plain, type Scene, type SceneInput } from "./scene.ts";

/** The rows of each built-in table that a file names, by the object that names it. */
export type Tables = ReadonlyMap<unknown, readonly Row[]>;

/** Loads the built-in tables of these scenes, which have not been checked yet. Reading them will refuse a faulty name. */
export async function tablesOf(scenes: readonly unknown[]): Promise<Tables> {
  const tables = new Map<unknown, readonly Row[]>();
  for (const scene of scenes) {
    const sample = (scene as PackedScene | undefined)?.data?.sample;
    if (!sample) continue;
    try {
      tables.set(sample, await rowsOfSample(sample));
    } catch (error) {
      if (isMessage(error) && error.code === "page.noPart") throw error;
    }
  }
  return tables;
}

/** Whether the changes bring points that the base's view was not made for. */
function isOtherShape(base: SceneInput, { data, source }: Record<string, unknown>): boolean {
  if (!base.data && !base.source) return false;
  return Boolean(data) || (isRecord(source) && (!base.source || source.shape !== base.source.shape));
}

/** Fields replace those of `base`, but a model that names no algorithm only changes some settings. */
export function changed(base: SceneInput, changes: unknown, where: string): SceneInput {
  if (changes === undefined) return base;
  if (!isRecord(changes)) throw new EngineError("lesson.object", { where });
  const { model, data, source } = changes;
  return {
    ...base,
    ...(data || source ? { data: undefined, source: undefined } : {}),
    ...(isOtherShape(base, changes)
      ? { view: undefined, probe: undefined, drawing: undefined, example: undefined }
      : {}),
    ...changes,
    ...(isRecord(model) && !model.algorithm ? { model: { ...base.model, ...model } as Spec } : {}),
  };
}

function unpacked(packed: PackedScene, tables: Tables): Scene {
  const sample = packed.data?.sample;
  if (sample && !tables.has(sample)) throw new EngineError("lesson.packed");
  try {
    return unpackScene(packed, tables.get(sample));
  } catch (error) {
    throw isMessage(error) ? error : new EngineError("lesson.packed");
  }
}

/** Its data may be as a scene file has it, or packed as in a link. */
export function sceneAt(where: string, input: SceneInput, tables: Tables): Scene {
  try {
    const isPacked = isRecord(input.data) && "columns" in input.data;
    return isPacked ? unpacked(input as unknown as PackedScene, tables) : completeScene(input);
  } catch (error) {
    refuseAt(where, error);
  }
}

/** `scene`, which was made from `start`, with some changes. It shares the points and the view that they leave alone. */
export function sceneAfter(scene: Scene, start: SceneInput, changes: unknown, where: string, tables: Tables): Scene {
  const end = changed(start, changes, where);
  const after = sceneAt(where, end, tables);
  const hasSamePoints = (["data", "source", "testShare"] as const).every((name) => end[name] === start[name]);
  return {
    ...after,
    data: hasSamePoints ? scene.data : after.data,
    view: end.view || isOtherShape(start, changes as Record<string, unknown>) ? after.view : scene.view,
  };
}

/** The changes that turn `start` into `scene`. The points are written only if they differ. */
export async function changesTo(scene: Scene, start: Scene): Promise<Record<string, unknown>> {
  const [{ data, ...after }, before] = [plain(scene), plain(start)];
  const differing = Object.entries(after).filter(([name, value]) => !isSameJson(value, Reflect.get(before, name)));
  const changes = Object.fromEntries(differing);
  const hasSameRows = scene.data === start.data || isSameJson(data, before.data);
  if (hasSameRows && !("source" in changes || "testShare" in changes)) return changes;
  const { source, testShare, view, probe, drawing, example } = after;
  return {
    ...changes,
    data: (await packForLink(scene)).data,
    source,
    testShare,
    view,
    probe,
    ...(drawing && { drawing }),
    ...(example && { example }),
  };
}

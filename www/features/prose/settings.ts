/** Reading and checking the `model.` names that prose uses. */
import { EngineError } from "../../engine/error.ts";
import type { Catalogue, Json } from "../../engine/types.ts";
import type { Change } from "../../scene/changes.ts";
import { factAt } from "../../scene/lesson.ts";
import { taskOf } from "../../scene/scene.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { algorithmOf, isAnySetting, settingOf } from "../model/specs.ts";

/** The setting of the scene's model that a path such as `model.k` names, with its algorithm. */
export function settingAt({ catalogue, scene }: Pick<Workspace, "catalogue" | "scene">, path: string) {
  const algorithm = algorithmOf(catalogue, scene.model);
  const param = algorithm?.params.concat(catalogue?.shared ?? []).find(({ name }) => path === `model.${name}`);
  return algorithm && param && { algorithm, param, value: settingOf(scene.model, param, taskOf(scene)) };
}

/** What the scene has at a path, with a setting's default filled in. */
export function valueAt(workspace: Workspace, path: string): Json | undefined {
  const setting = settingAt(workspace, path);
  return setting ? (setting.value as Json) : factAt(workspace.scene, path);
}

/** Refuses a setting that no model has. One that only the present model lacks may suit the model at another moment. */
export function checkSetting(catalogue: Catalogue | undefined, path: string): void {
  const [field, name] = path.split(".");
  if (catalogue && field === "model" && name && name !== "algorithm" && !isAnySetting(catalogue, name))
    throw new EngineError("figure.setting", { name });
}

export function checkModels(catalogue: Catalogue | undefined, changes: readonly Change[]): void {
  const known = catalogue?.algorithms.map(({ name }) => name);
  for (const [path, value] of changes) {
    checkSetting(catalogue, path);
    if (known && path.endsWith(".algorithm") && !known.includes(value as string))
      throw new EngineError("prose.algorithm", { name: value, known });
  }
}

/** A scene file, and the autosave, are the scene's JSON as it is. */
import { EngineError } from "../engine/error.ts";
import { completeScene } from "./complete.ts";
import type { Scene } from "./scene.ts";

const MAX_MEGABYTES = 200;

export function sceneFromJson(json: string): Scene {
  try {
    const given = JSON.parse(json);
    const scene = completeScene(given);
    if (Object.keys(given).length === 0) throw new EngineError("file.empty");
    return scene;
  } catch (error) {
    throw error instanceof EngineError ? error : new EngineError("file.notScene");
  }
}

export async function sceneFromFile(file: Blob): Promise<Scene> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new EngineError("file.overLimit", { limit: MAX_MEGABYTES });
  return sceneFromJson(await file.text().catch(() => ""));
}

export async function sceneFromUrl(url: string): Promise<Scene> {
  const file = await fetch(url)
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
  if (!file) throw new EngineError("file.fetch", { url });
  return sceneFromFile(file);
}

/** Reading a scene from outside, so that a refusal comes before anything on screen is replaced. */
import { isMessage } from "../../engine/error.ts";
import { sceneFromFile, sceneFromUrl } from "../../scene/file.ts";
import { sceneFromFragment } from "../../scene/link.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import { ask, PLOT_LANE } from "../../worker/pool.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Shell } from "../feature.ts";

/** Refuses a scene whose models the engine would refuse. An engine that will not load is no fault of the scene's. */
export async function vetted(workspace: Workspace, scene: Scene): Promise<Scene> {
  const specs = [scene.model, ...scene.compare];
  await ask("checkSpecs", { specs }, { lane: PLOT_LANE, signal: workspace.signal }).catch((error) => {
    if (isMessage(error) && !error.code.startsWith("page.")) throw error;
  });
  return scene;
}

/** Shows a saved scene, as a step that can be undone, and closes the dialog in which it was chosen. */
export async function openSceneFile(shell: Shell, file: File): Promise<void> {
  const { workspace } = shell;
  await shell.needWords(["share"]);
  const scene = await vetted(workspace, await sceneFromFile(file));
  shell.host.shadowRoot.querySelector("dialog")?.close();
  if (workspace.lesson) workspace.sitAt(workspace.lesson.before);
  workspace.open(scene, { name: file.name, isPrivate: !scene.source });
}

/** The scene that the `state` or `src` attribute names. The first is not vetted, since it replaces nothing. */
export async function declaredScene(
  viewer: Viewer,
  attribute: string,
  value: string,
  isFirst: boolean,
): Promise<Scene> {
  try {
    const scene = await (attribute === "src" ? sceneFromUrl(value) : sceneFromFragment(value));
    return isFirst ? scene : await vetted(viewer.workspace, scene);
  } catch (error) {
    await viewer.needWords(["share"]);
    throw error;
  }
}

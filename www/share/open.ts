/** Reading a scene from outside, so that a refusal comes before anything on screen is replaced. */
import { isMessage } from "../engine/error.ts";
import type { Lab } from "../lab/lab.ts";
import { sceneFromFile, sceneFromUrl } from "../scene/file.ts";
import { sceneFromFragment } from "../scene/link.ts";
import type { Scene } from "../scene/scene.ts";
import { ask, PLOT_LANE } from "../worker/pool.ts";

/** Refuses a scene whose models the engine would refuse. An engine that will not load is no fault of the scene's. */
export async function vetted(lab: Lab, scene: Scene): Promise<Scene> {
  const specs = [scene.model, ...scene.compare];
  await ask("checkSpecs", { specs }, { lane: PLOT_LANE, signal: lab.signal }).catch((error) => {
    if (isMessage(error) && !error.code.startsWith("page.")) throw error;
  });
  return scene;
}

/** Shows a saved scene, as a step that can be undone, and closes the dialog in which it was chosen. */
export async function openSceneFile(lab: Lab, file: File): Promise<void> {
  await lab.needWords(["share"]);
  const scene = await vetted(lab, await sceneFromFile(file));
  lab.host.shadowRoot.querySelector("dialog")?.close();
  if (lab.ui.lesson) lab.sitAt(lab.ui.lesson.before);
  lab.open(scene, { name: file.name, isPrivate: !scene.source });
}

/** The scene that the `state` or `src` attribute names. The first is not vetted, since it replaces nothing. */
export async function declaredScene(lab: Lab, attribute: string, value: string, isFirst: boolean): Promise<Scene> {
  try {
    const scene = await (attribute === "src" ? sceneFromUrl(value) : sceneFromFragment(value));
    return isFirst ? scene : await vetted(lab, scene);
  } catch (error) {
    await lab.needWords(["share"]);
    throw error;
  }
}

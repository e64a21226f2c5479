/** Reading a scene from outside, so that a refusal comes before anything on screen is replaced. */
import { EngineError, isMessage } from "../../engine/error.ts";
import type { Language } from "../../engine/wording.ts";
import { completeScene } from "../../scene/complete.ts";
import { sceneFromFile, sceneFromUrl } from "../../scene/file.ts";
import { sceneFromFragment } from "../../scene/link.ts";
import { isSameJson, type Scene } from "../../scene/scene.ts";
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

const declarationOf = (host: Element) => ["state", "src", "set"].map((name) => host.getAttribute(name) || null);

/** Of linked elements, the first that names a scene gives it to all. Another may only repeat it. */
function givesScene({ host, group }: Shell): boolean {
  const hosts = [...group.members].map((member) => member.host);
  const first = hosts.find((other) => declarationOf(other).some(Boolean)) ?? host;
  if (!isSameJson(declarationOf(first), declarationOf(host)))
    throw new EngineError("group.twoScenes", { name: group.name ?? "" });
  return first === host;
}

/**
 * The scene that the `state` or `src` attribute names, with the changes in `set`. Of the two, `latest` was set last.
 * The first scene is not vetted, since it replaces nothing. Undefined if a linked element gives the scene.
 */
export async function declaredScene(
  shell: Shell,
  latest: string,
  isFirst: boolean,
  language: Language,
): Promise<Scene | undefined> {
  const [state, src, set] = declarationOf(shell.host);
  try {
    if (!givesScene(shell)) return undefined;
    let scene = completeScene({});
    if (src && (latest === "src" || !state)) scene = await sceneFromUrl(src);
    else if (state) scene = await sceneFromFragment(state);
    if (set) {
      const { changedFields, readChanges } = await import("../../scene/changes.ts");
      scene = { ...scene, ...changedFields(scene, readChanges(set)) };
    }
    return isFirst ? scene : await vetted(shell.workspace, scene);
  } catch (error) {
    // The element may not have started, and so not yet have chosen its language.
    await shell.needWords(["share", "figures", "refusals"], language);
    throw error;
  }
}

/** Opening an example, and what it is called. */
import { EngineError } from "../../engine/error.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Shell } from "../feature.ts";
import { leaveLesson } from "../lessons/run.ts";
import { EXAMPLES } from "./list.ts";
import { exampleScene } from "./scene.ts";

/** The book and the place in it, or where a classic figure's data is from. */
export function creditOf({ t }: Viewer, name: string): string {
  const { place, table } = EXAMPLES[name];
  if (place) return t(`examples.${place[0]}.credit`, { number: place[1] });
  return t(table ? `example.${name}.credit` : "examples.drawn");
}

/** A table leaves the visitor's test share for their next draw, and a presenter's hidden regions stay hidden. */
export function changesFor({ workspace, ui }: Viewer, example: Scene): Scene {
  const { testShare, layers } = workspace.scene;
  return {
    ...example,
    testShare: example.source ? example.testShare : testShare,
    layers: { ...example.layers, regions: layers.regions || !ui.projector },
  };
}

/** Opens it as a piece of work apart from the visitor's own, to which Undo leads back. */
export async function openExample(shell: Shell, name: string): Promise<void> {
  const { t, workspace } = shell;
  const scene = await exampleScene(name, shell.wording.language).catch(() =>
    Promise.reject(new EngineError("page.noPart")),
  );
  if (workspace.lesson) leaveLesson(shell);
  workspace.open(changesFor(shell, scene), { kind: "example", name: t(`example.${name}`) });
  workspace.remembered.clear();
  // On a narrow page the gallery was reached from far below the plot.
  if (shell.host.getBoundingClientRect().top < 0) shell.host.scrollIntoView();
  requestAnimationFrame(() => shell.features.open(scene.panel));
  shell.announce(`${t(`example.${name}`)}. ${t(`example.${name}.look`)}`);
}

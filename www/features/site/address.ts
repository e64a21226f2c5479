/** The site's address, and what this tab's history entry notes beside it for a reload. */
import type { Work } from "../../scene/history.ts";
import { sceneToFragment } from "../../scene/link.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Piece } from "../../workspace/saved/shelf.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Past this, packing a link would stall the page, and the result would hardly fit. */
const MAX_CELLS = 30_000;

export interface Entry {
  kind?: Work["kind"];
  /** The saved piece that the tab shows, which is newer than the address. */
  piece?: string;
  /** How the tab looks at that piece, which holds for one revision of it. */
  revision?: number;
  look?: ReturnType<typeof lookOf>;
}

export const lookOf = ({ layers, panel, probe, step, view: { xRange, yRange } }: Scene) => ({
  fields: { layers, panel, probe, step },
  ranges: { xRange, yRange },
});

export const presentEntry = (): Entry => history.state ?? {};

/** The piece's scene, as this tab was looking at it. */
export function asLookedAt(scene: Scene, { id, revision }: Piece): Scene {
  const entry = presentEntry();
  if (entry.piece !== id || entry.revision !== revision || !entry.look) return scene;
  return { ...scene, ...entry.look.fields, view: { ...scene.view, ...entry.look.ranges } };
}

/** Empty for private work, and for work that is too large for a link. */
export async function fragmentFor(workspace: Workspace): Promise<string> {
  const { scene, work, lesson } = workspace;
  // A trial's address would hold the teacher's answers.
  if (work.isPrivate || lesson?.trial) return "";
  if (lesson && work === lesson.work)
    return import("../lessons/link.ts").then(({ runToFragment }) => runToFragment(lesson, scene)).catch(() => "");
  const cells = scene.data.x.length * (scene.data.features.length + 1);
  return cells > MAX_CELLS ? "" : sceneToFragment(scene).catch(() => "");
}

export const addressWith = (hash: string): URL => Object.assign(new URL(location.href), { hash });

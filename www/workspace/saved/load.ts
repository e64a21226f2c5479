/** Taking a piece of work down from the shelf. */
import { completeScene } from "../../scene/complete.ts";
import { sceneFromJson } from "../../scene/file.ts";
import type { Scene, SceneInput } from "../../scene/scene.ts";
import { type Bulk, newId, type Piece, writePiece } from "./shelf.ts";
import { forget, recall } from "./storage.ts";

/** Throws an `EngineError` if it cannot be opened. */
export const sceneOf = (piece: Piece, { data, json }: Bulk): Scene =>
  data ? completeScene({ ...piece.scene, data } as SceneInput) : sceneFromJson(json ?? "");

/** Moves the first release's autosave from local storage to the shelf, whether or not it can be opened. */
export async function shelveFirstAutosave(): Promise<void> {
  const json = recall("scene");
  if (!json) return;
  const piece: Piece = { id: newId(), kind: "own", revision: 1, editedAt: Date.now(), isPrivate: true };
  try {
    const { data, ...scene } = sceneFromJson(json);
    // It did not note where its rows came from, so any but a generator's may be a private table.
    Object.assign(piece, { scene, rows: data.x.length, isPrivate: !scene.source });
  } catch {
    // Opening it will say why.
  }
  await writePiece(piece, { json }, 0);
  forget("scene");
}

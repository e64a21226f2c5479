/** The pieces of work in IndexedDB. `docs/scene-format.md` describes the records, which later releases must read. */
import { createStore, delMany, get, promisifyRequest, update } from "idb-keyval";
import type { SceneData } from "../../data/rows.ts";
import type { Work } from "../../scene/history.ts";
import type { Scene } from "../../scene/scene.ts";

/** How many pieces of each kind are kept, so that links, lessons and examples never push out the visitor's own work. */
export const KEPT = { own: 12, link: 12, lesson: 3, example: 20 } as const;

/** All but the bulk of a piece, which is small enough to list and to write often. */
export interface Piece extends Work {
  id: string;
  /** Counts its saved edits. A tab may write only over the revision that it has. */
  revision: number;
  editedAt: number;
  rows?: number;
  scene?: Omit<Scene, "data">;
  /** For a lesson. `before` is the piece that it set aside. */
  progress?: { index: number; answered: readonly number[]; before?: string };
  /** It could not be opened, and is kept until the visitor deletes it. */
  isUnreadable?: boolean;
}

export interface Bulk {
  data?: SceneData;
  lessonFile?: unknown;
  /** A scene's JSON, in place of `data` and the piece's `scene`. */
  json?: string;
}

export const store = createStore("boundary-lab", "work");
const pieceKey = (id: string) => `piece:${id}`;
const bulkKey = (id: string) => `bulk:${id}`;

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The latest first. */
export async function listPieces(): Promise<Piece[]> {
  const range = IDBKeyRange.bound(pieceKey(""), pieceKey("\uffff"));
  const pieces: Piece[] = await store("readonly", (work) => promisifyRequest(work.getAll(range)));
  return pieces.sort((a, b) => b.editedAt - a.editedAt);
}

export const readBulk = async (id: string): Promise<Bulk> => (await get(bulkKey(id), store)) ?? {};

export const removePiece = (id: string): Promise<void> => delMany([pieceKey(id), bulkKey(id)], store);

export const markUnreadable = (piece: Piece): Promise<void> =>
  update<Piece>(pieceKey(piece.id), (stored = piece) => ({ ...stored, isUnreadable: true }), store);

/** Writes nothing, and gives false, unless what is stored has the revision `over`. A new piece is over revision 0. */
export function writePiece(piece: Piece, bulk: Bulk | undefined, over: number): Promise<boolean> {
  return store("readwrite", async (work) => {
    const stored: Piece | undefined = await promisifyRequest(work.get(pieceKey(piece.id)));
    if ((stored?.revision ?? 0) !== over) return false;
    if (bulk) work.put(bulk, bulkKey(piece.id));
    work.put(piece, pieceKey(piece.id));
    await promisifyRequest(work.transaction);
    return true;
  });
}

/** Drops the oldest pieces of a kind that has too many. */
export async function trim(kind: Work["kind"]): Promise<void> {
  const pieces = (await listPieces()).filter((piece) => piece.kind === kind && !piece.isUnreadable);
  for (const { id } of pieces.slice(KEPT[kind])) await removePiece(id);
}

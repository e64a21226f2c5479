/** What the classroom keeps beside the pieces of work: progress, drafts, and the teacher's copies of homework. */
import { del, get, promisifyRequest, update } from "idb-keyval";
import { store } from "./shelf.ts";

export type Stamped<T> = T & { id: string; savedAt: number };

/** The records of one kind. Past `most` of them, a new one pushes out the oldest. */
export function records<T extends object>(kind: string, most = Number.POSITIVE_INFINITY) {
  const key = (id: string) => `${kind}:${id}`;
  const remove = async (id: string) => del(key(id), store);

  /** The latest first. */
  async function list(): Promise<Stamped<T>[]> {
    const range = IDBKeyRange.bound(key(""), key("\uffff"));
    const all: Stamped<T>[] = await store("readonly", (work) => promisifyRequest(work.getAll(range)));
    return all.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Reads and writes in one transaction, so that two tabs can add to the same record. */
  async function write(id: string, from: (stored: T | undefined) => T): Promise<void> {
    let isNew = false;
    const stamped = (stored: T | undefined) => {
      isNew = !stored;
      return { ...from(stored), id, savedAt: Date.now() };
    };
    await update(key(id), stamped, store);
    if (isNew && Number.isFinite(most)) for (const old of (await list()).slice(most)) await remove(old.id);
  }

  return { list, write, remove, read: async (id: string) => get<Stamped<T>>(key(id), store) };
}

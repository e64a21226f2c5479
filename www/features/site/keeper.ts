/** Watches the site's workspace: saves each edit, and keeps the address in step. */

import type { Work } from "../../scene/history.ts";
import type { Viewer } from "../../views/viewer.ts";
import { Saver, type Snapshot } from "../../workspace/saved/saver.ts";
import { listPieces, type Piece } from "../../workspace/saved/shelf.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { addressWith, type Entry, fragmentFor, lookOf, presentEntry } from "./address.ts";

/** Safari throws after 100 history writes in 30 seconds. */
const PAUSE_MS = 1000;
/** Firefox asks the visitor about lasting storage, so that waits for a table or for this many edits. */
const EDITS_WORTH_PERSISTING = 10;

export class Keeper {
  /** What is on the shelf, the latest first. */
  pieces: Piece[] = [];
  readonly saver = new Saver(() => this.#written());
  readonly #viewer: Viewer;
  readonly #workspace: Workspace;
  /** The private tables that the visitor has asked the offline file to store. */
  readonly #allowed = new WeakSet<Work>();
  #seen: (Snapshot & { edits: number }) | undefined;
  #hasUnsavedEdit = false;
  #hasAskedToPersist = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(viewer: Viewer) {
    const { host } = viewer;
    const { signal } = viewer.workspace;
    this.#viewer = viewer;
    this.#workspace = viewer.workspace;
    host.addEventListener("change", () => this.watch(), { signal });
    document.addEventListener("visibilitychange", () => this.#timer && this.#save(), { signal });
    addEventListener("beforeunload", (event) => this.#beforeLeaving(event), { signal });
    signal.addEventListener("abort", () => this.flush());
  }

  /** Why the present work is not being saved, if it is not. Any local file can read what the offline file stores. */
  get obstacle(): "unasked" | "failed" | undefined {
    const { work } = this.#workspace;
    return this.#needsLeave(work) ? "unasked" : this.saver.placeOf(work).hasFailed ? "failed" : undefined;
  }

  /** Starts watching from what has just been opened, which is no edit. */
  opened(): void {
    const { scene, work, lesson, edits } = this.#workspace;
    this.#seen = { scene, work, lesson, edits };
    if (work.isPrivate || this.saver.placeOf(work).revision > 0) this.#writeEntry(work.isPrivate ? "" : location.hash);
  }

  /** Stops watching while something else is opened, since the address is no longer the present work's. */
  pause(): void {
    this.flush();
    this.#seen = undefined;
  }

  /** Call after anything may have changed. An edit is saved as soon as it ends, and a mere look after a pause. */
  watch(): void {
    const { scene, work, lesson, edits, isDragging } = this.#workspace;
    const seen = this.#seen;
    if (!seen) return;
    if (scene !== seen.scene || work !== seen.work || lesson !== seen.lesson) {
      if (work !== seen.work) this.flush();
      this.#seen = { scene, work, lesson, edits };
      this.#hasUnsavedEdit ||= edits !== seen.edits || (work.kind === "lesson" && lesson !== seen.lesson);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.settle(), PAUSE_MS);
      if (work !== seen.work) this.#writeEntry("");
    }
    if (this.#hasUnsavedEdit && !isDragging) this.#save();
  }

  /** Saves the present work now, because the visitor asked. */
  keep(): void {
    this.#allowed.add(this.#workspace.work);
    this.#hasUnsavedEdit = true;
    this.#save();
    this.#viewer.update();
  }

  flush(): void {
    if (this.#timer) this.#save();
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Brings the shelf and the address up to date. */
  async settle(): Promise<void> {
    const [{ scene, work }, { href }] = [this.#workspace, location];
    this.flush();
    const fragment = await fragmentFor(this.#workspace);
    if (scene !== this.#workspace.scene || href !== location.href) return;
    // A large link's own address is its only copy, until it is edited.
    this.#writeEntry(fragment || (this.saver.placeOf(work).editedAt || work.isPrivate ? "" : location.hash));
  }

  async list(): Promise<void> {
    this.pieces = await listPieces().catch(() => []);
    this.#viewer.update();
  }

  #needsLeave(work: Work): boolean {
    const isStored = this.#allowed.has(work) || this.saver.placeOf(work).revision > 0;
    return location.protocol === "file:" && Boolean(work.isPrivate) && !isStored;
  }

  #save(): void {
    const [seen, isEdit] = [this.#seen, this.#hasUnsavedEdit];
    this.#hasUnsavedEdit = false;
    if (!seen || this.#needsLeave(seen.work) || (seen.lesson?.trial && seen.work === seen.lesson.work)) return;
    this.saver.save(seen, isEdit);
    if (this.#hasAskedToPersist || !isEdit || !(seen.work.isPrivate || seen.edits >= EDITS_WORTH_PERSISTING)) return;
    this.#hasAskedToPersist = true;
    void navigator.storage?.persist();
  }

  #written(): void {
    const { id, hasFailed } = this.saver.placeOf(this.#workspace.work);
    if (this.#seen && presentEntry().piece !== (hasFailed ? undefined : id)) this.#writeEntry(location.hash);
    void this.list();
  }

  #writeEntry(hash: string): void {
    const { scene, work } = this.#workspace;
    const { id, revision, hasFailed } = this.saver.placeOf(work);
    const entry: Entry = { kind: work.kind, piece: hasFailed ? undefined : id, revision, look: lookOf(scene) };
    history.replaceState(entry, "", addressWith(hash));
  }

  /** The browser asks before leaving, in the moment that an edit takes to be written. */
  #beforeLeaving(event: BeforeUnloadEvent): void {
    if (this.saver.writing || this.#hasUnsavedEdit) event.preventDefault();
    if (this.#timer) this.#writeEntry(location.hash);
  }
}

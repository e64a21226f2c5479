/** Writes each piece of work to its own place on the shelf, and never over what another tab has written. */

import type { SceneData } from "../../data/rows.ts";
import type { Work } from "../../scene/history.ts";
import type { Scene } from "../../scene/scene.ts";
import type { LessonRun } from "../desk.ts";
import { newId, type Piece, trim, writePiece } from "./shelf.ts";

export interface Snapshot {
  scene: Scene;
  work: Work;
  lesson: LessonRun | undefined;
}

/** Where a piece of work is stored, as far as this tab knows. */
export interface Place {
  id: string;
  /** 0 while nothing is stored. */
  revision: number;
  /** The rows that are stored, which need not be written again. */
  data?: SceneData;
  /** When this tab last edited it. A tab that has not may write nothing. */
  editedAt?: number;
  /** Whether storage refused the latest write. */
  hasFailed?: boolean;
}

export class Saver {
  readonly #places = new WeakMap<Work, Place>();
  readonly #waiting = new Map<Work, Snapshot & { isEdit: boolean }>();
  readonly #onWritten: () => void;
  #writing: Promise<void> | undefined;

  constructor(onWritten: () => void) {
    this.#onWritten = onWritten;
  }

  /** Undefined when there is nothing left to write. */
  get writing(): Promise<void> | undefined {
    return this.#writing;
  }

  placeOf(work: Work): Place {
    const place = this.#places.get(work) ?? { id: newId(), revision: 0 };
    this.#places.set(work, place);
    return place;
  }

  save(snapshot: Snapshot, isEdit: boolean): void {
    const place = this.placeOf(snapshot.work);
    if (isEdit) place.editedAt = Date.now();
    if (!place.editedAt) return;
    this.#waiting.set(snapshot.work, {
      ...snapshot,
      isEdit: isEdit || Boolean(this.#waiting.get(snapshot.work)?.isEdit),
    });
    this.#writing ??= this.#writeAll();
  }

  async #writeAll(): Promise<void> {
    for (const [work, snapshot] of this.#waiting) {
      this.#waiting.delete(work);
      const place = this.placeOf(work);
      place.hasFailed = await this.#write(snapshot, place, snapshot.isEdit || Boolean(place.hasFailed)).then(
        () => false,
        () => true,
      );
      this.#onWritten();
    }
    this.#writing = undefined;
  }

  async #write(snapshot: Snapshot, place: Place, isEdit: boolean): Promise<void> {
    const {
      work,
      scene: { data, ...scene },
    } = snapshot;
    const run = work.kind === "lesson" ? snapshot.lesson : undefined;
    const { id, revision, editedAt = 0 } = place;
    const progress = run && { index: run.index, answered: run.answered, before: this.placeOf(run.before.work).id };
    const piece: Piece = {
      ...work,
      id,
      revision: revision + Number(isEdit),
      editedAt,
      rows: data.x.length,
      scene,
      progress,
    };
    const bulk = data === place.data ? undefined : { data, lessonFile: run?.lesson.file };
    if (await writePiece(piece, bulk, revision)) {
      Object.assign(place, { revision: piece.revision, data });
      if (revision === 0) await trim(work.kind);
    } else if (isEdit) {
      // Another tab has changed or deleted it, so this tab's version goes on as a piece of its own.
      await this.#write(snapshot, Object.assign(place, { id: newId(), revision: 0, data: undefined }), true);
    }
  }
}

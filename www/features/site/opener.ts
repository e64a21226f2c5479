/** Decides which piece of work the site shows: the one that this tab had, the address's link, or the latest. */
import { EngineError, isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { completeScene } from "../../scene/complete.ts";
import { sceneFromFragment } from "../../scene/link.ts";
import { inKeyOrder, plain, type Scene } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import { type Desk, freshDesk, succeed } from "../../workspace/desk.ts";
import { sceneOf, shelveFirstAutosave } from "../../workspace/saved/load.ts";
import { markUnreadable, type Piece, readBulk, removePiece } from "../../workspace/saved/shelf.ts";
import { vetted } from "../share/open.ts";
import { addressWith, asLookedAt, presentEntry } from "./address.ts";
import type { Keeper } from "./keeper.ts";
import { openingScene } from "./welcome.ts";

interface Opened {
  desk: Desk;
  run?: LessonRun;
}

const isSameScene = (a: Scene, b: Scene) =>
  JSON.stringify(plain(a), inKeyOrder) === JSON.stringify(plain(b), inKeyOrder);

const loadLessons = () => import("../lessons/arrive.ts").catch(() => Promise.reject(new EngineError("page.noPart")));

const firstScene = (): Opened => ({ desk: freshDesk(openingScene(), { kind: "own" }) });

export class Opener {
  readonly #viewer: Viewer;
  readonly #keeper: Keeper;
  #openings = 0;
  /** Why the opening under way passed something over. */
  #refusal: Message | undefined;

  constructor(viewer: Viewer, keeper: Keeper) {
    this.#viewer = viewer;
    this.#keeper = keeper;
    addEventListener("popstate", () => this.#open(() => this.#addressed(false)), { signal: viewer.workspace.signal });
  }

  get ownPieces(): Piece[] {
    return this.#keeper.pieces.filter(({ kind, isUnreadable }) => kind === "own" && !isUnreadable);
  }

  /** Settles the first scene. `present` is the scene that this may replace. */
  async start(present: Scene): Promise<void> {
    // Without a shelf the autosave stays where it is, for a later visit.
    await shelveFirstAutosave().catch(() => undefined);
    await this.#open(async () => {
      const isGiven = !isSameScene(present, completeScene({}));
      const opened =
        (await this.#addressed(true)) ?? (isGiven ? { desk: freshDesk(present, { kind: "own" }) } : firstScene());
      return this.#viewer.workspace.scene === present ? opened : undefined;
    });
  }

  /** Shows a piece, or else the latest of the visitor's own. The browser's Back returns to what was showing. */
  async visit(piece?: Piece): Promise<void> {
    await this.#keeper.settle();
    await this.#open(async () => {
      const opened = await (piece ? this.#load(piece) : this.#latest());
      if (opened) history.pushState(null, "", addressWith(""));
      return opened;
    });
  }

  /** Removes a piece from the browser: from the shelf, and from the screen, the address and Undo if it is in hand. */
  async remove({ id }: Piece): Promise<void> {
    const [viewer, keeper] = [this.#viewer, this.#keeper];
    const run = viewer.workspace.lesson;
    keeper.flush();
    await keeper.saver.writing;
    await removePiece(id);
    if (keeper.saver.placeOf(viewer.workspace.work).id === id) {
      viewer.workspace.sitAt(run && run.before.work !== viewer.workspace.work ? run.before : firstScene().desk);
      history.replaceState(null, "", addressWith(""));
      keeper.opened();
    } else if (run && keeper.saver.placeOf(run.before.work).id === id) {
      viewer.workspace.setLesson({ ...run, before: firstScene().desk });
    }
    await keeper.list();
  }

  async #open(find: () => Promise<Opened | undefined>): Promise<void> {
    const [viewer, keeper] = [this.#viewer, this.#keeper];
    const opening = ++this.#openings;
    this.#refusal = undefined;
    keeper.pause();
    await keeper.saver.writing;
    await keeper.list();
    const opened = await find();
    if (opening !== this.#openings) return;
    if (opened) {
      const { desk, run } = opened;
      // Work that could not be saved is one Undo away.
      viewer.workspace.sitAt(
        keeper.obstacle && !viewer.workspace.lesson && !run
          ? succeed(viewer.workspace.desk, desk.scene, desk.work)
          : desk,
        run,
      );
    }
    keeper.opened();
    if (this.#refusal) viewer.refuse(this.#refusal);
  }

  /** What the address stands for. A bad link replaces nothing, unless there is nothing yet to keep. */
  async #addressed(isFirst: boolean): Promise<Opened | undefined> {
    const entry = presentEntry();
    const had = this.#keeper.pieces.find(({ id }) => id === entry.piece);
    const opened = had && (await this.#load(had));
    if (opened) return opened;
    if (!location.hash) return (await this.#latest()) ?? (isFirst ? undefined : firstScene());
    try {
      if (location.hash.startsWith("#lesson=")) return await this.#linkedLesson(isFirst);
      const scene = await sceneFromFragment(location.hash);
      // The address of the visitor's own work, opened in another tab, is no link.
      const [latest] = this.ownPieces;
      const own = latest?.rows === scene.data.x.length ? await this.#load(latest) : undefined;
      if (own && isSameScene(own.desk.scene, scene)) return own;
      const kind = latest && entry.kind !== "own" ? "link" : "own";
      return { desk: freshDesk(await vetted(this.#viewer.workspace, scene), { kind }) };
    } catch (error) {
      if (!isMessage(error)) throw error;
      this.#refusal = error;
      return isFirst ? this.#latest() : undefined;
    }
  }

  async #linkedLesson(isFirst: boolean): Promise<Opened> {
    const { hash } = location;
    const { linkedLesson } = await loadLessons();
    const before = isFirst ? ((await this.#latest()) ?? firstScene()).desk : undefined;
    return linkedLesson(this.#viewer, hash, before);
  }

  async #latest(): Promise<Opened | undefined> {
    for (const piece of this.ownPieces) {
      const opened = await this.#load(piece);
      if (opened) return opened;
    }
    return undefined;
  }

  /** A piece that cannot be opened stays on the shelf, and is never written over. */
  async #load(piece: Piece): Promise<Opened | undefined> {
    const { id, revision, kind, name, isPrivate, progress } = piece;
    try {
      const bulk = await readBulk(id);
      const desk = freshDesk(asLookedAt(sceneOf(piece, bulk), piece), { kind, name, isPrivate });
      Object.assign(this.#keeper.saver.placeOf(desk.work), { id, revision, data: bulk.data && desk.scene.data });
      if (!progress) return { desk };
      const resumed = await (await loadLessons()).shelvedLesson(bulk.lessonFile, progress);
      const setAside = this.#keeper.pieces.find((other) => other.id === progress.before);
      const before = (setAside && (await this.#load(setAside))) ?? (await this.#latest()) ?? firstScene();
      return { desk, run: { ...resumed, work: desk.work, before: before.desk } };
    } catch (reason) {
      const isFaulty = isMessage(reason) && reason.code !== "page.noPart";
      this.#refusal ??= isFaulty
        ? { code: "site.unreadable", params: { reason } }
        : { code: "page.noPart", params: {} };
      if (progress) await this.#viewer.needWords(["teaching"]);
      if (isFaulty)
        await markUnreadable(piece).then(
          () => this.#keeper.list(),
          () => undefined,
        );
      return undefined;
    }
  }
}

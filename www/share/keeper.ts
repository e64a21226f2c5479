/** Keeps the site's scene in the address, and the visitor's own work in storage as well. */
import { isMessage } from "../engine/error.ts";
import type { Message } from "../engine/types.ts";
import type { Lab } from "../lab/lab.ts";
import { completeScene } from "../scene/complete.ts";
import { sceneFromJson } from "../scene/file.ts";
import { sceneFromFragment, sceneToFragment } from "../scene/link.ts";
import type { Scene } from "../scene/scene.ts";
import { vetted } from "./open.ts";
import { recall, store } from "./storage.ts";

/** A pause brings at most two history writes, and Safari throws after 100 in 30 seconds. */
const PAUSE_MS = 1000;
/** The state of a history entry whose address is older than the autosave. */
const OUTDATED = "outdated";

/** Past these, packing a link or writing JSON would stall the page, and the result would hardly fit. */
const MAX_CELLS = { address: 30_000, storage: 1_000_000 };

const cellsIn = ({ data }: Scene) => data.x.length * (data.features.length + 1);

const inKeyOrder = (_: string, value: unknown) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const isSameScene = (a: Scene, b: Scene) =>
  a.data.x.length === b.data.x.length && JSON.stringify(a, inKeyOrder) === JSON.stringify(b, inKeyOrder);

const addressWith = (hash: string) => Object.assign(new URL(location.href), { hash });

export class Keeper {
  /** Whether a link's scene is on screen while the visitor's own work waits in storage. */
  isVisiting = false;
  /** Whether storage refused the latest autosave. */
  isUnsaved = false;
  readonly #lab: Lab;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #openings = 0;

  constructor(lab: Lab) {
    const { signal, host } = lab;
    this.#lab = lab;
    host.addEventListener("change", () => this.#changed(), { signal });
    addEventListener("hashchange", () => this.open(), { signal });
    addEventListener("pagehide", () => this.#flush(), { signal });
    document.addEventListener("visibilitychange", () => this.#timer && this.#save(), { signal });
    signal.addEventListener("abort", () => this.#flush());
  }

  /** Shows the scene in the address, or else the autosave. `present` is the scene that this may replace. */
  async open(present?: Scene): Promise<void> {
    const lab = this.#lab;
    const opening = ++this.#openings;
    this.#flush();
    const [saved, unreadable] = this.#saved();
    let [linked, refusal]: [Scene?, Message?] = [];
    if (location.hash && !(saved && history.state === OUTDATED)) {
      try {
        linked = await sceneFromFragment(location.hash);
        if (saved && isSameScene(linked, saved)) linked = undefined;
        else await vetted(lab, linked);
      } catch (error) {
        if (!isMessage(error)) throw error;
        [linked, refusal] = [undefined, error];
      }
    }
    if (opening !== this.#openings || (present && present !== lab.scene)) return;
    if (present || !refusal) {
      this.#flush();
      this.isVisiting = Boolean(linked && saved);
      lab.replace(linked ?? saved ?? present ?? completeScene({}));
      // Or an undo would bring the other scene back, to be saved over this one.
      lab.history.clear();
    }
    refusal ??= linked ? undefined : unreadable;
    if (refusal) lab.refuse(refusal);
  }

  /** Leaves the link for the autosave. The browser's Back returns to the link, with any edits. */
  async goBack(): Promise<void> {
    this.#flush();
    await this.#writeAddress();
    history.pushState(null, "", addressWith(""));
    await this.open();
  }

  /** Makes the link's scene the visitor's own. What it replaces is one undo away. */
  adopt(): void {
    const [saved] = this.#saved();
    if (saved) this.#lab.history.remember(saved);
    this.isVisiting = false;
    this.#save();
    this.#lab.update();
  }

  #saved(): [Scene?, Message?] {
    const json = recall("scene");
    try {
      return json ? [sceneFromJson(json)] : [];
    } catch (reason) {
      return [undefined, { code: "site.unreadable", params: { reason: reason as Message } }];
    }
  }

  #changed(): void {
    if (!this.#timer && !this.isVisiting && !this.isUnsaved && location.hash) history.replaceState(OUTDATED, "");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#flush();
      void this.#writeAddress();
    }, PAUSE_MS);
  }

  #flush(): void {
    if (this.#timer) this.#save();
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #save(): void {
    if (this.isVisiting) return;
    const wasUnsaved = this.isUnsaved;
    const { scene, ui } = this.#lab;
    const work = ui.lesson?.before.scene ?? scene;
    this.isUnsaved = cellsIn(work) > MAX_CELLS.storage || !store("scene", JSON.stringify(work));
    if (this.isUnsaved !== wasUnsaved) this.#lab.update();
  }

  async #writeAddress(): Promise<void> {
    const [{ scene }, { href }] = [this.#lab, location];
    // A scene that is too large for a link leaves a bare address, which opens the autosave.
    const fragment = cellsIn(scene) > MAX_CELLS.address ? "" : await sceneToFragment(scene).catch(() => "");
    if (scene === this.#lab.scene && href === location.href) history.replaceState(null, "", addressWith(fragment));
  }
}

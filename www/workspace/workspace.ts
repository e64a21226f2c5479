/** The scene, its history and its fitted model, and the one way to change them. It knows nothing of what draws it. */

import { rowWithId } from "../data/rows.ts";
import type { Catalogue, Range, Spec } from "../engine/types.ts";
import { hasOwnPoints } from "../scene/draws.ts";
import { fieldsOf, History, isAsIn, type Work } from "../scene/history.ts";
import { Projection } from "../scene/projection.ts";
import type { Scene } from "../scene/scene.ts";
import { settled } from "../scene/settle.ts";
import { valueRangeOf } from "../scene/view.ts";
import { onDownloadChange } from "../worker/downloads.ts";
import { expectKind } from "../worker/engines.ts";
import type { Outcome, ScoresRequest } from "../worker/jobs/scores.ts";
import { ask, PLOT_LANE, usePool } from "../worker/pool.ts";
import type { Desk, LessonRun } from "./desk.ts";
import { Fit } from "./fit.ts";

export interface Watcher {
  /** Anything at all may have changed. */
  onUpdate(): void;
  /** Another scene has taken the place of `before`. */
  onScene?(before: Scene): void;
  /** The visitor changed the scene. */
  onChange?(): void;
  /** Other work was taken up. */
  onBegin?(): void;
}

export class Workspace implements Desk {
  scene: Scene;
  work: Work = { kind: "own" };
  history = new History();
  remembered = new Map<string, Spec>();
  /** Counts the visitor's edits, undos and redos. Looking does not count. */
  edits = 0;
  lesson: LessonRun | undefined;
  catalogue: Catalogue | undefined;
  /** The scene's model and its scores, as of the last `refresh`. */
  readonly fit = new Fit(PLOT_LANE, () => this.update());
  readonly #watchers = new Set<Watcher>();
  /** The edit under way: how things stood before it, and the fields that it has set. */
  #gesture: { scene: Scene; work: Work; names: Set<string> } | undefined;
  #onRelease: (() => void) | undefined;
  #selectedId: number | undefined;
  #catalogueAskedFor: Scene | undefined;
  #projection: Projection | undefined;
  #life: AbortController | undefined;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Returns the way to stop. */
  watch(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  update(): void {
    for (const watcher of this.#watchers) watcher.onUpdate();
  }

  get isRunning(): boolean {
    return this.#life !== undefined;
  }

  /** Aborts when the workspace stops. */
  get signal(): AbortSignal {
    return this.#life?.signal ?? AbortSignal.abort();
  }

  get projection(): Projection {
    this.#projection = Projection.of(this.scene, this.#projection);
    return this.#projection;
  }

  /** The ends of the colour scale; null for classification. */
  get valueRange(): Range | null {
    const { classes, target } = this.scene.data;
    return classes.length > 0 ? null : valueRangeOf(this.projection.all.targets, Boolean(target));
  }

  /** The model of the present scene. */
  get request(): ScoresRequest {
    const { model: spec, step, threshold } = this.scene;
    return { data: this.projection.data, spec, step, threshold };
  }

  /** The fit's scores, unless they are of an earlier scene. */
  get outcome(): Outcome | undefined {
    return this.fit.outcomeOf(this.request);
  }

  get isDragging(): boolean {
    return this.#gesture !== undefined;
  }

  /** Whether a pointer or a key has hold of the plot. */
  get isHolding(): boolean {
    return this.#onRelease !== undefined;
  }

  /** The present place of the selected row. */
  get selection(): number | undefined {
    return rowWithId(this.scene.data, this.#selectedId);
  }

  select(row: number | undefined): void {
    this.#selectedId = this.scene.data.ids[row ?? -1];
    this.update();
  }

  /** An edit that can be undone. Given another piece of work, it leaves the present one as it is. */
  edit(changes: Partial<Scene>, work = this.work): void {
    this.release();
    this.drag(changes, work);
    this.release();
  }

  /** An edit that replaces the points. If some are the visitor's own, it begins another piece of work. */
  startOver(changes: Partial<Scene>): void {
    const { kind, name, isPrivate } = this.work;
    const isWorthKeeping = kind !== "lesson" && (name || isPrivate || hasOwnPoints(this.scene));
    this.edit(changes, isWorthKeeping ? { kind: kind === "example" ? "own" : kind } : this.work);
  }

  /** Begins a piece of work, the visitor's own unless it says otherwise, as an edit that can be undone. */
  open(changes: Partial<Scene>, about: Partial<Work>): void {
    this.edit(changes, { kind: "own", ...about });
    for (const watcher of this.#watchers) watcher.onBegin?.();
  }

  /** Part of an edit that goes on until `release`, and is undone as one. */
  drag(changes: Partial<Scene>, work = this.work): void {
    this.#gesture ??= { scene: this.scene, work: this.work, names: new Set() };
    const changed = this.#withLapses(changes);
    for (const name of Object.keys(changed)) this.#gesture.names.add(name);
    this.work = work;
    this.edits++;
    this.#change(changed);
  }

  /** Begins a gesture. `onRelease` is called when it ends, whatever ends it. */
  hold(onRelease: () => void): void {
    this.release();
    this.#onRelease = onRelease;
  }

  /** Ends the gesture. One that changed nothing is no step to undo, and leaves the redo list alone. */
  release(): void {
    const [gesture, onRelease] = [this.#gesture, this.#onRelease];
    this.#gesture = this.#onRelease = undefined;
    onRelease?.();
    if (!gesture) return;
    const fields = fieldsOf(gesture.scene, gesture.names);
    if (!isAsIn(this.scene, fields)) this.history.remember({ fields, work: gesture.work });
    this.update();
  }

  /** Ends the gesture as if it had never begun. */
  cancel(): void {
    if (this.#gesture) this.look(fieldsOf(this.#gesture.scene, this.#gesture.names));
    this.release();
  }

  /** A change of view, probe, step or panel, which is not a step to undo. */
  look(changes: Partial<Scene>): void {
    this.#change(this.#withLapses(changes));
  }

  /** Takes up other work, with its own history, without telling the host that the visitor did. */
  sitAt({ scene, work, history, remembered }: Desk, lesson?: LessonRun): void {
    this.release();
    Object.assign(this, { work, history, remembered, lesson });
    this.#show(scene);
    for (const watcher of this.#watchers) watcher.onBegin?.();
  }

  /** Notes progress in the present lesson. */
  setLesson(lesson: LessonRun): void {
    this.lesson = lesson;
    this.update();
  }

  get desk(): Desk {
    const { scene, work, history, remembered } = this;
    return { scene, work, history, remembered };
  }

  retrace(direction: "undo" | "redo"): void {
    this.release();
    const reversal = this.history.step(direction, this.scene, this.work);
    if (!reversal) return;
    this.work = reversal.work;
    this.edits++;
    this.look(reversal.fields);
  }

  /** The changes, and whatever lapses with them, so that undo brings that back too. */
  #withLapses(changes: Partial<Scene>): Partial<Scene> {
    const fields = Object.entries(settled(this.scene, { ...this.scene, ...changes }));
    return {
      ...Object.fromEntries(fields.filter(([name, value]) => value !== this.scene[name as keyof Scene])),
      ...changes,
    };
  }

  #change(fields: Partial<Scene>): void {
    this.#show({ ...this.scene, ...fields });
    for (const watcher of this.#watchers) watcher.onChange?.();
  }

  #show(scene: Scene): void {
    const before = this.scene;
    // Other data has other rows, even under the same identities.
    if (scene.data.features !== before.data.features) this.#selectedId = undefined;
    this.scene = scene;
    for (const watcher of this.#watchers) watcher.onScene?.(before);
    this.update();
  }

  start(): void {
    this.#life = new AbortController();
    const { signal } = this.#life;
    onDownloadChange(() => this.update(), signal);
    const leavePool = usePool();
    // Jobs are cancelled by the same signal, and must be gone before their worker is.
    signal.addEventListener("abort", () => queueMicrotask(leavePool));
    this.#catalogueAskedFor = undefined;
    this.update();
  }

  /** Starts the download of the engine that the scene needs. */
  prepare(): void {
    if (this.projection.isCurve) expectKind("curve");
    void this.#needCatalogue();
  }

  /** Asks for the present scene's fit. Cheap when nothing has changed, so call it after every batch of edits. */
  refresh(): void {
    this.prepare();
    this.fit.want(this.request, this.isDragging);
  }

  /** If the engine cannot be loaded the fit says so, and this asks again when the scene next changes. */
  async #needCatalogue(): Promise<void> {
    if (this.catalogue || this.#catalogueAskedFor === this.scene) return;
    this.#catalogueAskedFor = this.scene;
    const asked = ask("catalogue", { spec: this.scene.model }, { lane: PLOT_LANE, signal: this.signal });
    this.catalogue = (await asked.catch(() => undefined)) ?? this.catalogue;
    this.update();
  }

  stop(): void {
    this.fit.stop();
    this.#life?.abort();
    this.#life = undefined;
  }
}

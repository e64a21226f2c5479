/** One playground's state, and the one way to change it. Every panel and tool is handed this. */
import { siteUrl } from "../engine/assets.ts";
import { isMessage } from "../engine/error.ts";
import type { Catalogue, Json, Label, Message, Range, Spec } from "../engine/types.ts";
import { BASE_PACKS, loadPacks, wordsOf } from "../locales/load.ts";
import { createWording, type Language, type Wording } from "../locales/wording.ts";
import { Palette } from "../plot/palette.ts";
import { Plot } from "../plot/plot.ts";
import type { Tool } from "../plot/tools.ts";
import { hasOwnPoints } from "../scene/draws.ts";
import { fieldsOf, History, isAsIn, type Work } from "../scene/history.ts";
import { Projection } from "../scene/projection.ts";
import { rowWithId } from "../scene/rows.ts";
import type { Scene } from "../scene/scene.ts";
import { settled } from "../scene/settle.ts";
import { roundWithin, span, valueRangeOf } from "../scene/view.ts";
import { onDownloadChange } from "../worker/downloads.ts";
import { ask, PLOT_LANE, usePool } from "../worker/pool.ts";
import type { Desk } from "./desk.ts";
import { Features } from "./features.ts";
import { FIRST_UI, type Ui } from "./ui.ts";

/** What a lab needs of its element. */
export interface Host extends HTMLElement {
  readonly shadowRoot: ShadowRoot;
  requestUpdate(): void;
  link(): Promise<string>;
}

export class Lab implements Desk {
  readonly host: Host;
  readonly features = new Features(this);
  scene: Scene;
  work: Work = { kind: "own" };
  history = new History();
  remembered = new Map<string, Spec>();
  /** Counts the visitor's edits, undos and redos. Looking does not count. */
  edits = 0;
  ui: Readonly<Ui> = FIRST_UI;
  catalogue: Catalogue | undefined;
  wording: Wording = this.#wordingIn("en");
  /** The edit under way: how things stood before it, and the fields that it has set. */
  #gesture: { scene: Scene; work: Work; names: Set<string> } | undefined;
  #onRelease: (() => void) | undefined;
  #selectedId: number | undefined;
  #catalogueAskedFor: Scene | undefined;
  #projection: Projection | undefined;
  #palette: Palette | undefined;
  #plot: Plot | undefined;
  #life: AbortController | undefined;
  #wantedLanguage: Language = "en";
  readonly #packs = new Set(BASE_PACKS);

  constructor(host: Host, scene: Scene) {
    this.host = host;
    this.scene = scene;
  }

  readonly t = (code: string, params?: Message["params"]): string => this.wording.text(code, params);
  /** Words a message, number or list. */
  readonly say = (value: Json, format?: string): string => this.wording.say(value, format);
  /** Renders again, soon. */
  readonly update = (): void => this.host.requestUpdate();

  get isRunning(): boolean {
    return this.#life !== undefined;
  }

  /** Aborts when the element leaves the page. */
  get signal(): AbortSignal {
    return this.#life?.signal ?? AbortSignal.abort();
  }

  get plot(): Plot {
    this.#plot ??= new Plot(this, PLOT_LANE);
    return this.#plot;
  }

  get projection(): Projection {
    this.#projection = Projection.of(this.scene, this.#projection);
    return this.#projection;
  }

  get palette(): Palette {
    this.#palette ??= new Palette(this.host);
    return this.#palette;
  }

  /** The ends of the colour scale; null for classification. */
  get valueRange(): Range | null {
    const { classes, target } = this.scene.data;
    return classes.length > 0 ? null : valueRangeOf(this.projection.all.targets, Boolean(target));
  }

  /** The class or value that new points get. */
  get brush(): Label {
    const { classes } = this.scene.data;
    const range = this.valueRange;
    if (!range) return classes[Math.min(this.ui.brushClass, classes.length - 1)];
    return this.ui.brushValue ?? roundWithin(range[0] + 0.9 * span(range), range);
  }

  get isEditable(): boolean {
    return this.shows("tools") || this.shows("edit");
  }

  /** Undefined if the page's author has made the plot one only to look at. */
  get tool(): Tool | undefined {
    if (this.isEditable) return this.ui.tool;
    return this.shows("why") || this.shows("probe") ? "probe" : undefined;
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

  /** Whether the element is the whole page, and so may use the address, storage and keyboard. */
  get ownsPage(): boolean {
    return this.host.hasAttribute("page");
  }

  /** The page that opens this element's links. */
  get site(): URL {
    const site = this.host.getAttribute("site");
    return site ? new URL(site, document.baseURI) : siteUrl();
  }

  /** Whether the `controls` attribute lists this, as it lists everything when absent. */
  shows(control: string): boolean {
    return (
      this.host
        .getAttribute("controls")
        ?.split(/[\s,]+/)
        .includes(control) ?? true
    );
  }

  /** Whether the `controls` attribute is there and lists this. */
  asksFor(control: string): boolean {
    return this.host.hasAttribute("controls") && this.shows(control);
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
    this.edit(changes, isWorthKeeping ? { kind } : this.work);
  }

  /** Begins a piece of the visitor's own work, as an edit that can be undone. */
  open(changes: Partial<Scene>, about: Omit<Work, "kind">): void {
    this.edit(changes, { kind: "own", ...about });
    this.set({ brushClass: 0 });
  }

  /** Part of an edit that goes on until `release`, and is undone as one. */
  drag(changes: Partial<Scene>, work = this.work): void {
    this.#gesture ??= { scene: this.scene, work: this.work, names: new Set() };
    const changed = this.#withLapses(changes);
    for (const name of Object.keys(changed)) this.#gesture.names.add(name);
    this.work = work;
    this.edits++;
    this.look(changed);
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
    this.#show({ ...this.scene, ...this.#withLapses(changes) });
    this.emit("change");
  }

  /** Takes up other work, with its own history, without telling the host that the visitor did. */
  sitAt({ scene, work, history, remembered }: Desk, lesson?: Ui["lesson"]): void {
    this.release();
    Object.assign(this, { work, history, remembered });
    this.#show(scene);
    this.set({ lesson, brushClass: 0 });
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

  #show(scene: Scene): void {
    const keepsModel = scene.model.algorithm === this.scene.model.algorithm;
    // Other data has other rows, even under the same identities, and another scale of values.
    if (scene.data.features !== this.scene.data.features) {
      this.#selectedId = undefined;
      this.set({ brushValue: undefined });
    }
    this.scene = scene;
    this.set({ notice: undefined, part: keepsModel ? this.ui.part : undefined });
  }

  set(changes: Partial<Ui>): void {
    this.ui = { ...this.ui, ...changes };
    this.update();
  }

  /** Says something to screen readers. */
  announce(announcement: string): void {
    this.set({ announcement });
  }

  /** Shows why something was not done, and tells the host page. */
  refuse(message: Message): void {
    this.set({ notice: message });
    this.report(message);
  }

  report(message: Message): void {
    this.emit("error", { message: this.say(message), code: message.code, params: message.params });
  }

  /** Runs an action, showing its refusal, if it throws one, instead of failing. */
  attempt(action: () => void | Promise<void>): void {
    const refused = (error: unknown) => {
      if (!isMessage(error)) throw error;
      this.refuse(error);
    };
    try {
      action()?.catch(refused);
    } catch (error) {
      refused(error);
    }
  }

  emit(type: "frame" | "change" | "error", detail?: object): void {
    this.host.dispatchEvent(new CustomEvent(type, { bubbles: true, composed: true, detail }));
  }

  /** Loads more words, in this language and in any that is chosen later. */
  async needWords(packs: readonly string[], language = this.#wantedLanguage): Promise<void> {
    for (const pack of packs) this.#packs.add(pack);
    this.#wantedLanguage = language;
    await loadPacks(language, this.#packs);
    if (language === this.#wantedLanguage && language !== this.wording.language)
      this.wording = this.#wordingIn(language);
    this.update();
  }

  /** Reads the theme's colours again. */
  retheme(): void {
    this.#palette = undefined;
    this.update();
  }

  start(): void {
    this.#life = new AbortController();
    const { signal } = this.#life;
    onDownloadChange(this.update, signal);
    const leavePool = usePool();
    // Jobs are cancelled by the same signal, and must be gone before their worker is.
    signal.addEventListener("abort", () => queueMicrotask(leavePool));
    this.#catalogueAskedFor = undefined;
    this.retheme();
  }

  /** If the engine cannot be loaded the plot says so, and this asks again when the scene next changes. */
  async needCatalogue(): Promise<void> {
    if (this.catalogue || this.#catalogueAskedFor === this.scene) return;
    this.#catalogueAskedFor = this.scene;
    const asked = ask("catalogue", { spec: this.scene.model }, { lane: PLOT_LANE, signal: this.signal });
    this.catalogue = (await asked.catch(() => undefined)) ?? this.catalogue;
    this.update();
  }

  stop(): void {
    this.features.stop();
    this.#plot?.dispose();
    this.#life?.abort();
    this.#life = this.#plot = undefined;
  }

  #wordingIn(language: Language): Wording {
    return createWording(language, wordsOf(language), (index) => String(this.scene.data.classes[index] ?? index));
  }
}

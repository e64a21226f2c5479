/** One playground's state, and the one way to change it. Every panel and tool is handed this. */
import { siteUrl } from "../engine/assets.ts";
import { isMessage } from "../engine/error.ts";
import type { Catalogue, Json, Label, Message, Range, Spec } from "../engine/types.ts";
import type { LessonRun } from "../lessons/run.ts";
import { BASE_PACKS, loadPacks, wordsOf } from "../locales/load.ts";
import { createWording, type Language, type Wording } from "../locales/wording.ts";
import { Palette } from "../plot/palette.ts";
import { Plot } from "../plot/plot.ts";
import type { Tool } from "../plot/tools.ts";
import { History } from "../scene/history.ts";
import { Projection } from "../scene/projection.ts";
import type { Position, Scene } from "../scene/scene.ts";
import { extent, roundWithin, span } from "../scene/view.ts";
import { ask, PLOT_LANE, usePool } from "../worker/pool.ts";
import { Features } from "./features.ts";

/** What is on screen but not part of the scene. */
export interface Ui {
  tool: Tool;
  brushClass: number;
  /** For regression: from 0 to 1 along the colour scale. */
  brushShare: number;
  /** Whether new points are held out for testing. */
  addsTest: boolean;
  /** A row's index. */
  selection: number | undefined;
  /** Where the mouse or the keyboard's cursor is on the plot. */
  hover: Position | undefined;
  /** The node, weak learner or neuron being pointed at. */
  part: number | undefined;
  /** Whether the timeline stays at the fitted model too, having been used outside its panel. */
  keepsTimeline: boolean;
  /** The open dialog, and what it was opened with, such as a dropped file. */
  dialog: string | undefined;
  dialogInput: unknown;
  projector: boolean;
  lesson: LessonRun | undefined;
  /** Why the last action was refused. */
  notice: Message | undefined;
  announcement: string;
}

/** What a lab needs of its element. */
export interface Host extends HTMLElement {
  readonly shadowRoot: ShadowRoot;
  requestUpdate(): void;
  link(): Promise<string>;
}

export class Lab {
  readonly host: Host;
  readonly history = new History();
  readonly features = new Features(this);
  /** The settings last used with each algorithm and task. */
  readonly remembered = new Map<string, Spec>();
  scene: Scene;
  ui: Readonly<Ui> = {
    tool: "add",
    brushClass: 0,
    brushShare: 0.9,
    addsTest: false,
    selection: undefined,
    hover: undefined,
    part: undefined,
    keepsTimeline: false,
    dialog: undefined,
    dialogInput: undefined,
    projector: false,
    lesson: undefined,
    notice: undefined,
    announcement: "",
  };
  catalogue: Catalogue | undefined;
  wording: Wording = this.#wordingIn("en");
  #isDragging = false;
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

  /** The ends of the colour scale; null for classification. Values within 0 to 1 keep that scale. */
  get valueRange(): Range | null {
    const { classes, targets } = this.projection.all;
    if (classes.length > 0) return null;
    const [low, high] = extent(targets) ?? [0, 1];
    if (low >= 0 && high <= 1 && (high > 0.1 || high === low)) return [0, 1];
    return high > low ? [low, high] : [low - Math.abs(low), high + Math.abs(high)];
  }

  /** The class or value that new points get. */
  get brush(): Label {
    const { classes } = this.scene.data;
    const range = this.valueRange;
    if (range) return roundWithin(range[0] + this.ui.brushShare * span(range), range);
    return classes[Math.min(this.ui.brushClass, classes.length - 1)];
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
    return this.#isDragging;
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

  /** An edit that can be undone. */
  edit(changes: Partial<Scene>): void {
    this.release();
    this.history.remember(this.scene);
    this.look(changes);
  }

  /** Part of an edit that goes on until `release`, and is undone as one. */
  drag(changes: Partial<Scene>): void {
    if (!this.#isDragging) this.history.remember(this.scene);
    this.#isDragging = true;
    this.look(changes);
  }

  release(): void {
    if (this.#isDragging) this.update();
    this.#isDragging = false;
  }

  /** A change of view, probe, step or panel, which is not a step to undo. */
  look(changes: Partial<Scene>): void {
    this.show({ ...this.scene, ...changes });
    this.emit("change");
  }

  /** Replaces the scene without telling anyone that the visitor did. */
  show(scene: Scene): void {
    const { selection, part } = this.ui;
    const keepsRows = scene.data.x.length >= this.scene.data.x.length;
    const keepsModel = scene.model.algorithm === this.scene.model.algorithm;
    this.scene = scene;
    this.set({ notice: undefined, selection: keepsRows ? selection : undefined, part: keepsModel ? part : undefined });
  }

  /** Shows an unrelated scene. */
  replace(scene: Scene): void {
    this.release();
    this.show(scene);
    this.set({ selection: undefined, brushClass: 0, lesson: undefined });
  }

  undo(): void {
    this.release();
    if (this.history.canUndo) this.look(this.history.undo(this.scene));
  }

  redo(): void {
    this.release();
    if (this.history.canRedo) this.look(this.history.redo(this.scene));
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

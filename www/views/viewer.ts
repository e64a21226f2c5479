/** How a workspace is being looked at: in which words and colours, and with which tool. Every view is handed one. */

import { algorithmsOf } from "../engine/catalogue.ts";
import { isMessage } from "../engine/error.ts";
import type { Json, Label, Message } from "../engine/types.ts";
import { createWording, type Language, type Wording } from "../engine/wording.ts";
import { looksOf } from "../scene/classes.ts";
import { canDraw } from "../scene/drawing.ts";
import type { Scene } from "../scene/scene.ts";
import { roundWithin, span } from "../scene/view.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Palette } from "./palette.ts";
import { FIRST_UI, type Tool, type Ui } from "./ui.ts";
import { BASE_PACKS, loadPacks, packOfModel, wordsOf } from "./words.ts";

export class Viewer<Host extends HTMLElement = HTMLElement> {
  readonly workspace: Workspace;
  /** The element whose styles give the colours, whose attributes choose the controls, and which fires the events. */
  readonly host: Host;
  /** Renders again, soon. */
  readonly update: () => void;
  /** Ends its watch on a workspace that will outlive it. */
  readonly detach: () => void;
  ui: Readonly<Ui> = FIRST_UI;
  wording: Wording = this.#wordingIn("en");
  #palette: Palette | undefined;
  #wantedLanguage: Language = "en";
  readonly #packs = new Set(BASE_PACKS);
  #modelsAwaited = 0;
  #hasRefusals = false;

  constructor(workspace: Workspace, host: Host, update: () => void) {
    this.workspace = workspace;
    this.host = host;
    this.update = update;
    this.detach = workspace.watch({
      onUpdate: update,
      onScene: (before) => this.#forgetWhatLapsed(before),
      onChange: () => this.emit("change"),
      onBegin: () => this.set({ brushClass: 0 }),
    });
  }

  /** Words that are still on their way are blank. */
  readonly t = (code: string, params?: Message["params"]): string =>
    this.hasModelWords || this.wording.has(code) ? this.wording.text(code, params) : "";
  /** Words a message, number or list. */
  readonly say = (value: Json, format?: string): string => this.wording.say(value, format);

  get palette(): Palette {
    this.#palette ??= new Palette(this.host, looksOf(this.workspace.scene.data));
    return this.#palette;
  }

  /** The class or value that new points get. */
  get brush(): Label {
    const { classes } = this.workspace.scene.data;
    const range = this.workspace.valueRange;
    if (!range) return classes[Math.min(this.ui.brushClass ?? 0, classes.length - 1)];
    return this.ui.brushValue ?? roundWithin(range[0] + 0.9 * span(range), range);
  }

  get isEditable(): boolean {
    return this.shows("tools") || this.shows("edit");
  }

  /** Undefined if the page's author has made the plot one only to look at, and while the visitor draws over it. */
  get tool(): Tool | undefined {
    if (this.ui.tool === "draw") return undefined;
    if (this.isEditable) return this.ui.tool;
    return this.shows("why") || this.shows("probe") ? "probe" : undefined;
  }

  /** A value on a curve is changed by moving its point, so there is no brush to paint one with. */
  offers(tool: Ui["tool"]): boolean {
    const { data, view, panel } = this.workspace.scene;
    if (tool === "draw") return panel !== "compare" && canDraw(this.workspace.scene);
    return tool !== "relabel" || view.axes.length > 1 || data.classes.length > 0;
  }

  /** Whether the `controls` attribute lists this, as it lists everything when absent, except in a figure. */
  shows(control: string): boolean {
    return (
      this.host
        .getAttribute("controls")
        ?.split(/[\s,]+/)
        .includes(control) ?? !this.host.hasAttribute("figure")
    );
  }

  /** Whether the `controls` attribute is there and lists this. */
  asksFor(control: string): boolean {
    return this.host.hasAttribute("controls") && this.shows(control);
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

  /** A plain plot loads the words of refusals with its first. The page's own troubles, such as a lost connection, need none. */
  report(message: Message): void {
    const { code, params } = message;
    const emit = () => this.emit("error", { message: this.say(message), code, params });
    if (this.#hasRefusals || code.startsWith("page.")) emit();
    else void this.#awaitWords(["refusals"]).then(emit);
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
    const asksForRefusals = this.#packs.has("refusals");
    await loadPacks(language, this.#packs);
    this.#hasRefusals ||= asksForRefusals;
    if (language === this.#wantedLanguage && language !== this.wording.language)
      this.wording = this.#wordingIn(language);
    this.update();
  }

  get hasModelWords(): boolean {
    return this.#modelsAwaited === 0;
  }

  /** Loads the words of the scene's model, its base and its refusal. Cheap when they are here, so call it after every batch of edits. */
  needModelWords(): void {
    const { catalogue, scene, fit } = this.workspace;
    const packs = algorithmsOf(catalogue, scene.model).map(packOfModel);
    if (fit.error && !fit.error.code.startsWith("page.")) packs.push("refusals");
    if (!packs.every((pack) => this.#packs.has(pack))) void this.#awaitWords(packs);
  }

  async #awaitWords(packs: readonly string[]): Promise<void> {
    this.#modelsAwaited++;
    await this.needWords(packs).catch(() => this.refuse({ code: "page.noPart", params: {} }));
    this.#modelsAwaited--;
    this.update();
  }

  /** Reads the theme's colours again. */
  retheme(): void {
    this.#palette = undefined;
    this.update();
  }

  #forgetWhatLapsed(before: Scene): void {
    const { data, model } = this.workspace.scene;
    const hasOtherClasses = data.classes !== before.data.classes || data.colours !== before.data.colours;
    if (hasOtherClasses && `${looksOf(data)}` !== `${this.#palette?.looks}`) this.#palette = undefined;
    // Other data has another scale of values.
    if (data.features !== before.data.features) this.set({ brushValue: undefined });
    if (model.algorithm !== before.model.algorithm) this.set({ part: undefined, attended: undefined });
    this.set({ notice: undefined, tool: this.offers(this.ui.tool) ? this.ui.tool : "add" });
  }

  #wordingIn(language: Language): Wording {
    return createWording(language, wordsOf(language), (index) =>
      String(this.workspace.scene.data.classes[index] ?? index),
    );
  }
}

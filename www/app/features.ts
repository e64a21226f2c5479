/** Starts and ends the registry's features as they are wanted. */
import { nothing } from "lit";
import type { Feature, FeatureModule, Outlets, Shell, Slot } from "../features/feature.ts";
import type { Content, Plot } from "../views/plot/plot.ts";
import { type Entry, REGISTRY } from "./registry.ts";

const PHONE_WIDTH = 620;

const FIGURE: Entry = {
  name: "figure",
  kind: "extra",
  when: ({ host }) => host.hasAttribute("figure"),
  load: async (shell) => (await import("../features/figures/index.ts")).loadFigure(shell),
};

/** What the playground is handed: a shell that also knows the registry. */
export type Playground = Shell & { readonly features: Features };

export class Features implements Outlets {
  readonly #shell: Shell;
  /** Undefined while it loads, or if it could not be loaded. */
  readonly #live = new Map<Entry, Feature | undefined>();
  readonly #playground: Entry;
  readonly #entries: Entry[];
  #loading = 0;

  constructor(shell: Shell, playground: Entry) {
    this.#shell = shell;
    this.#playground = playground;
    this.#entries = [FIGURE, playground, ...REGISTRY];
  }

  /** The panels or dialogs that can be opened now. */
  offered(kind: Entry["kind"]): Entry[] {
    const shell = this.#shell;
    const isShown = ({ name, tab = name }: Entry) => shell.shows(name) || shell.shows(tab);
    return REGISTRY.filter((entry) => entry.kind === kind && isShown(entry) && (entry.when?.(shell) ?? true));
  }

  /** The scene's panel if it is on offer, or else the first that is. */
  get panel(): string | undefined {
    const offered = this.offered("panel");
    return (offered.find(({ name }) => name === this.#shell.workspace.scene.panel) ?? offered[0])?.name;
  }

  get tab(): string | undefined {
    const { panel } = this;
    return REGISTRY.find(({ name }) => name === panel)?.tab ?? panel;
  }

  /** On a phone the panel may be below the fold. */
  open(panel: string): void {
    const { workspace, ownsPage, host } = this.#shell;
    workspace.look({ panel });
    if (!ownsPage || host.clientWidth >= PHONE_WIDTH) return;
    const isAtTop = REGISTRY.some(({ name, takesStage }) => takesStage && name === panel);
    (isAtTop ? host : host.shadowRoot.querySelector(".tabs"))?.scrollIntoView();
  }

  get active(): Feature[] {
    return this.#entries.flatMap((entry) => this.#live.get(entry) ?? []);
  }

  get isShut(): boolean {
    return (
      !this.#shell.workspace.scene.layers.regions && REGISTRY.some(({ name, tells }) => tells && name === this.panel)
    );
  }

  /** Nothing else is drawn or asked for until the `figure` attribute's view has loaded. */
  get awaitsFigure(): boolean {
    return this.#awaits(FIGURE);
  }

  /** The same holds for the playground, whose styles and words the other features use. */
  get awaitsLayout(): boolean {
    return this.awaitsFigure || this.#awaits(this.#playground);
  }

  #awaits(entry: Entry): boolean {
    return this.#loading > 0 && this.#live.has(entry) && !this.#live.get(entry);
  }

  /** Begins to load the playground, if it is wanted, while the scene is still on its way. */
  prepare(): void {
    if (!this.#live.has(this.#playground) && this.#playground.when?.(this.#shell)) void this.#begin(this.#playground);
  }

  get hasStage(): boolean {
    return this.active.some(({ stage }) => stage);
  }

  get plots(): Plot[] {
    return this.active.flatMap((feature) => feature.plots?.() ?? []);
  }

  /** What the features add to the main plot. */
  get content(): Content {
    const { active } = this;
    const drawing = active.filter((feature) => feature.draw);
    const draw: Content["draw"] = (context, scale) => {
      for (const feature of drawing) {
        context.save();
        feature.draw?.(context, scale);
        context.restore();
      }
    };
    const drawnFrom = () => (drawing.length === 1 ? drawing[0].drawnFrom?.() : undefined);
    return Object.assign(
      drawing.length > 0 ? { draw, drawnFrom } : {},
      ...active.map((feature) => feature.content?.()),
    );
  }

  namesOf(wanted: "panel" | "button"): string[] {
    const isWanted = ({ kind, press }: Entry) => (wanted === "panel" ? kind === "panel" : kind === "dialog" || press);
    return REGISTRY.filter(isWanted).map(({ name }) => name);
  }

  isCompact(shows: (control: string) => boolean): boolean {
    return !["picker", "params", ...this.namesOf("panel")].some(shows);
  }

  get current(): boolean {
    return (
      this.#loading === 0 && this.#shell.hasModelWords && this.active.every((feature) => feature.isCurrent?.() ?? true)
    );
  }

  /** Starts and ends features to match the lab's state, and updates those that are on. */
  update(): void {
    const { panel } = this;
    this.#shell.needModelWords();
    for (const entry of this.#entries) {
      if (this.awaitsLayout) return;
      const open = entry.kind === "panel" ? panel : this.#shell.ui.dialog;
      const wanted =
        entry.kind === "extra"
          ? (this.#live.get(FIGURE)?.wants?.(entry.name) ?? entry.when?.(this.#shell))
          : entry.name === open;
      if (!wanted || (entry.tells && !this.#shell.workspace.scene.layers.regions)) this.#end(entry);
      else if (entry.load && !this.#live.has(entry)) void this.#begin(entry);
    }
    for (const feature of this.active) feature.update?.();
  }

  render(slot: Slot): unknown {
    const parts = this.#entries.map((entry) => this.#live.get(entry)?.[slot]?.());
    return parts.some((part) => part !== undefined) ? parts : nothing;
  }

  stop(): void {
    for (const entry of this.#entries) this.#end(entry);
  }

  #end(entry: Entry): void {
    this.#live.get(entry)?.dispose?.();
    this.#live.delete(entry);
  }

  async #begin(entry: Entry): Promise<void> {
    const shell = this.#shell;
    this.#live.set(entry, undefined);
    this.#loading++;
    let module: FeatureModule | undefined;
    try {
      module = await entry.load?.(shell);
      await shell.needWords(module?.words ?? []);
    } catch {
      module = undefined;
      shell.refuse({ code: "page.noPart", params: {} });
    }
    this.#loading--;
    shell.update();
    if (!module || !this.#live.has(entry) || this.#live.get(entry)) return;
    const root = shell.host.shadowRoot;
    const sheets = [module.styles ?? []].flat().flatMap((styles) => styles.styleSheet ?? []);
    root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, ...sheets])];
    this.#live.set(entry, module.create(shell));
  }
}

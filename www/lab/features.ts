/** Everything beyond the first screen is a feature: loaded when first wanted, and disposed of when not. */
import { type CSSResult, nothing } from "lit";
import type { Content, Plot } from "../plot/plot.ts";
import type { Scale } from "../plot/scale.ts";
import type { Lab } from "./lab.ts";
import { REGISTRY } from "./registry.ts";

/**
 * - `panel`: the tab named by `scene.panel`. `dialog`: the body of the modal named by `ui.dialog`.
 * - `plot`: over the plot's square. `key`: in the key at its foot. `banner`: above it. `under`: below it.
 * - `stage`: in place of the plot and its axes. `aside`: in the outer grid, placed by its own styles.
 * - `sources`: beside the button for real data. `scores`: under the scores.
 */
export type Slot = "panel" | "dialog" | "plot" | "key" | "banner" | "under" | "stage" | "aside" | "sources" | "scores";

export interface Figure {
  plot: Plot;
  title: string;
  scores: string;
}

export interface Feature extends Partial<Record<Slot, () => unknown>> {
  /** Called before every render: the place to ask for work with `Latest.want`. */
  update?(): void;
  /** Class names for the outer grid, by which its styles reach other parts of the page. */
  classes?(): string[];
  /** Changes what the main plot shows. */
  content?(): Pick<Content, "part" | "ownScale" | "pointStyle">;
  /** Draws over the main plot's points, in CSS pixels. */
  draw?(context: CanvasRenderingContext2D, scale: Scale): void;
  /** The plots that it shows in place of the main one, for export. */
  figures?(): Figure[];
  /** Called once per display frame after an update, for a feature with canvases of its own. */
  frame?(): void;
  /** Whether its own pictures are finished. The `frame` event waits for this. */
  isCurrent?(): boolean;
  dispose?(): void;
}

export interface FeatureModule {
  create(lab: Lab): Feature;
  styles?: CSSResult | readonly CSSResult[];
  /** The packs of words that it needs. */
  words?: readonly string[];
}

export interface Entry {
  /** A tab or button is labelled `open.NAME`, and shown if the `controls` attribute lists NAME. */
  name: string;
  /** A `panel` has a tab and a `dialog` a button. An `extra` is on whenever `when` holds. */
  kind: "panel" | "dialog" | "extra";
  when?(lab: Lab): boolean;
  /** Whether it gives the model's answer away, and so stays shut while the regions are hidden. */
  tells?: boolean;
  /** Gives an `extra` a button in the header, which does this. */
  press?(lab: Lab): void;
  load(): Promise<FeatureModule>;
}

export class Features {
  readonly #lab: Lab;
  /** Undefined while it loads, or if it could not be loaded. */
  readonly #live = new Map<Entry, Feature | undefined>();
  #loading = 0;

  constructor(lab: Lab) {
    this.#lab = lab;
  }

  /** The panels or dialogs that can be opened now. */
  offered(kind: Entry["kind"]): Entry[] {
    return REGISTRY.filter(
      (entry) => entry.kind === kind && this.#lab.shows(entry.name) && (entry.when?.(this.#lab) ?? true),
    );
  }

  /** The scene's panel if it is on offer, or else the first that is. */
  get panel(): string | undefined {
    const offered = this.offered("panel");
    return (offered.find(({ name }) => name === this.#lab.scene.panel) ?? offered[0])?.name;
  }

  get active(): Feature[] {
    return REGISTRY.flatMap((entry) => this.#live.get(entry) ?? []);
  }

  get current(): boolean {
    return this.#loading === 0 && this.active.every((feature) => feature.isCurrent?.() ?? true);
  }

  /** Starts and ends features to match the lab's state, and updates those that are on. */
  update(): void {
    const { panel } = this;
    for (const entry of REGISTRY) {
      const open = entry.kind === "panel" ? panel : this.#lab.ui.dialog;
      const wanted = entry.kind === "extra" ? entry.when?.(this.#lab) : entry.name === open;
      if (!wanted || (entry.tells && !this.#lab.scene.layers.regions)) this.#end(entry);
      else if (!this.#live.has(entry)) void this.#begin(entry);
    }
    for (const feature of this.active) feature.update?.();
  }

  render(slot: Slot): unknown {
    const parts = REGISTRY.map((entry) => this.#live.get(entry)?.[slot]?.());
    return parts.some((part) => part !== undefined) ? parts : nothing;
  }

  stop(): void {
    for (const entry of REGISTRY) this.#end(entry);
  }

  #end(entry: Entry): void {
    this.#live.get(entry)?.dispose?.();
    this.#live.delete(entry);
  }

  async #begin(entry: Entry): Promise<void> {
    const lab = this.#lab;
    this.#live.set(entry, undefined);
    this.#loading++;
    let module: FeatureModule | undefined;
    try {
      module = await entry.load();
      await lab.needWords(module.words ?? []);
    } catch {
      module = undefined;
      lab.refuse({ code: "page.noPart", params: {} });
    }
    this.#loading--;
    lab.update();
    if (!module || !this.#live.has(entry) || this.#live.get(entry)) return;
    const root = lab.host.shadowRoot;
    const sheets = [module.styles ?? []].flat().flatMap((styles) => styles.styleSheet ?? []);
    root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, ...sheets])];
    this.#live.set(entry, module.create(lab));
  }
}

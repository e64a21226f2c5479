/** Everything beyond the first screen is a feature: loaded when first wanted, and disposed of when not. */
import type { CSSResult } from "lit";
import type { PlainScene, SceneInput } from "../scene/scene.ts";
import type { Group } from "../views/group.ts";
import type { Content, Plot } from "../views/plot/plot.ts";
import type { Scale } from "../views/scale.ts";
import type { Viewer } from "../views/viewer.ts";

/**
 * - `panel`: the tab named by `scene.panel`. `dialog`: the body of the modal named by `ui.dialog`.
 * - `plot`: over the plot's square. `key`: in the key at its foot. `banner`: above it. `under`: below it.
 * - `stage`: in place of the plot and its axes. `aside`: in the outer grid, placed by its own styles.
 * - `menu`: in the header's menu. `scores`: under the scores.
 * - `whole`: in place of the element's whole layout, for a figure.
 * - The rest are the playground's own, and empty where `controls` leaves them out.
 */
export type Slot =
  | "panel"
  | "dialog"
  | "plot"
  | "key"
  | "banner"
  | "under"
  | "stage"
  | "aside"
  | "menu"
  | "scores"
  | "whole"
  | "header"
  | "toolbar"
  | "scoreboard"
  | "model"
  | "tabs"
  | "modal";

export interface Feature extends Partial<Record<Slot, () => unknown>> {
  /** Called before every render: the place to ask for work with `Latest.want`. */
  update?(): void;
  /** For the `figure` attribute's view: whether an extra is to be on. Undefined leaves that to the registry. */
  wants?(extra: string): boolean | undefined;
  /** Class names for the outer grid, by which its styles reach other parts of the page. */
  classes?(): string[];
  /** Changes what the main plot shows. */
  content?(): Pick<Content, "part" | "ownScale" | "pointStyle" | "predicted">;
  /** Draws over the main plot's points, in CSS pixels. */
  draw?(context: CanvasRenderingContext2D, scale: Scale): void;
  /** All that `draw` depends on, so that the plot need not call it in every frame. */
  drawnFrom?(): unknown[];
  /** The plots that it shows in place of the main one. */
  plots?(): Plot[];
  /** Called once per display frame after an update, for a feature with canvases of its own. */
  frame?(): void;
  /** Whether its own pictures are finished. The `frame` event waits for this. */
  isCurrent?(): boolean;
  dispose?(): void;
}

/** What a feature may know of the others. */
export interface Outlets {
  /** The open panel. */
  readonly panel: string | undefined;
  /** The panel whose tab the open one is under, which is most often itself. */
  readonly tab: string | undefined;
  /** Whether the open panel is kept shut, because it would give the hidden regions away. */
  readonly isShut: boolean;
  /** Whether something has taken the main plot's place, and the plots that it shows. */
  readonly hasStage: boolean;
  readonly plots: Plot[];
  /** The names by which the `controls` attribute may list a panel, or a button in the header. */
  namesOf(kind: "panel" | "button"): string[];
  /** Whether so few controls are shown that the element is a figure with its controls beneath. */
  isCompact(shows: (control: string) => boolean): boolean;
  /** Whether every feature that is wanted has loaded, and finished its pictures. */
  readonly current: boolean;
  /** Opens a panel, and on a phone scrolls to it. */
  open(panel: string): void;
  render(slot: Slot): unknown;
}

/** A small picture of a figure, as the attributes of an `<img>`. */
export type Still = Record<"src" | "alt" | "width" | "height", string>;

export interface Host extends HTMLElement {
  readonly shadowRoot: ShadowRoot;
  get scene(): PlainScene;
  set scene(input: SceneInput);
  link(): Promise<string>;
  still(): Promise<Still>;
}

/** What a feature is handed: a viewer of the workspace, and the page around it. */
export interface Shell extends Viewer<Host> {
  readonly plot: Plot;
  readonly group: Group;
  readonly features: Outlets;
  /** Whether the element is the whole page, and so may use the address, storage and keyboard. */
  readonly ownsPage: boolean;
  /** The page that opens this element's links. */
  readonly site: URL;
}

export interface FeatureModule {
  create(shell: Shell): Feature;
  styles?: CSSResult | readonly CSSResult[];
  /** The packs of words that it needs. */
  words?: readonly string[];
}

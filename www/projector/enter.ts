/** The part of projector mode that cannot wait to be loaded: full screen is granted only during a click. */
import type { Lab } from "../lab/lab.ts";

export const isProjecting = (lab: Lab): boolean => lab.ui.projector;

/** The labs whose regions were showing when the mode began. */
export const hiddenByMode = new WeakSet<Lab>();

/** An iPhone has no full screen, and a frame may be denied it. The mode then fills the element. */
export const fillScreen = (lab: Lab): void => void lab.host.requestFullscreen?.().catch(() => undefined);

export function project(lab: Lab): void {
  fillScreen(lab);
  hiddenByMode[lab.scene.layers.regions ? "add" : "delete"](lab);
  lab.look({ layers: { ...lab.scene.layers, regions: false } });
  lab.set({ projector: true });
}

/** The part of projector mode that cannot wait to be loaded: full screen is granted only during a click. */
import type { Lab } from "../lab/lab.ts";

export const isProjecting = (lab: Lab): boolean => lab.ui.projector;

export function project(lab: Lab): void {
  // An iPhone has no full screen, and a frame may be denied it. The mode then fills the element.
  lab.host.requestFullscreen?.().catch(() => undefined);
  lab.look({ layers: { ...lab.scene.layers, regions: false } });
  lab.set({ projector: true });
}

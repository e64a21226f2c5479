/** The part of projector mode that cannot wait to be loaded: full screen is granted only during a click. */

import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export const isProjecting = (viewer: Viewer): boolean => viewer.ui.projector;

/** The labs whose regions were showing when the mode began. */
export const hiddenByMode = new WeakSet<Workspace>();

/** An iPhone has no full screen, and a frame may be denied it. The mode then fills the element. */
export const fillScreen = (viewer: Viewer): void => void viewer.host.requestFullscreen?.().catch(() => undefined);

export function project(viewer: Viewer): void {
  const { workspace } = viewer;
  fillScreen(viewer);
  hiddenByMode[workspace.scene.layers.regions ? "add" : "delete"](workspace);
  workspace.look({ layers: { ...workspace.scene.layers, regions: false } });
  viewer.set({ projector: true });
}

/** The canvas that shows a fit's regions. */

import type { Viewport } from "../../engine/types.ts";
import { span } from "../../scene/view.ts";
import type { Image, PictureRequest } from "../../worker/jobs/picture.ts";
import { giveBack } from "../../worker/pool.ts";
import type { Easel } from "../../workspace/fit.ts";
import type { Scale } from "../scale.ts";
import { sources } from "../vector/source.ts";
import type { Viewer } from "../viewer.ts";
import type { Backdrop, Part } from "./backdrop.ts";

export class Painter implements Backdrop {
  readonly canvas = document.createElement("canvas");
  order: Easel["order"];
  /** The window that the canvas shows; undefined while it is blank. */
  shown: Viewport | undefined;
  readonly #viewer: Viewer;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
  }

  request(side: number, { part, ownScale }: Part): void {
    const { palette, workspace } = this.#viewer;
    const { scene, projection, valueRange } = workspace;
    const regions = { ...projection.viewport(scene.view), width: side, height: side, part };
    const inks = palette.inks(projection.data.classes.length, ownScale ? null : valueRange, scene.layers.shading);
    this.order = side > 0 ? { regions, inks } : undefined;
  }

  draw(scale: Scale): void {
    const { canvas, shown } = this;
    canvas.hidden = !shown || !this.#viewer.workspace.scene.layers.regions;
    if (!shown) return;
    // While the view moves, the last picture stays over the data that it is of.
    const zoom = `${span(shown.xRange) / span(scale.xRange)}, ${span(shown.yRange) / span(scale.yRange)}`;
    const shift = `${scale.x(shown.xRange[0])}px, ${scale.y(shown.yRange[1])}px`;
    canvas.style.transform = zoom === "1, 1" && shift === "0px, 0px" ? "" : `translate(${shift}) scale(${zoom})`;
  }

  show({ pixels, width, height, top }: Image, request: PictureRequest): void {
    const { regions } = request;
    const before = this.shown;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(pixels, width), 0, top);
    giveBack(pixels);
    this.shown = regions;
    sources.set(this.canvas, request);
    // The canvas shows new pixels by itself, unless they are of another window.
    if (before?.xRange !== regions.xRange || before?.yRange !== regions.yRange) this.#viewer.update();
  }

  clear(): void {
    this.shown = undefined;
  }
}

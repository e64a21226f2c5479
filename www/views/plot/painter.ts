/** The canvas that shows a fit's regions. */
import type { Viewport } from "../../engine/types.ts";
import type { Image, PictureRequest } from "../../worker/jobs/picture.ts";
import { giveBack } from "../../worker/pool.ts";
import type { Easel } from "../../workspace/fit.ts";

export class Painter implements Easel {
  readonly canvas = document.createElement("canvas");
  order: Easel["order"];
  /** The window that the canvas shows; undefined while it is blank. */
  shown: Viewport | undefined;
  readonly #onMove: () => void;

  /** The canvas shows new pixels by itself, so `onMove` is called only when they are of another window. */
  constructor(onMove: () => void) {
    this.#onMove = onMove;
  }

  show({ pixels, width, height, top }: Image, { regions }: PictureRequest): void {
    const before = this.shown;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(pixels, width), 0, top);
    giveBack(pixels);
    this.shown = regions;
    if (before?.xRange !== regions.xRange || before?.yRange !== regions.yRange) this.#onMove();
  }

  clear(): void {
    this.shown = undefined;
  }
}

/** What is behind a plot's points. A plane and a curve differ in this alone. */
import type { Easel } from "../../workspace/fit.ts";
import type { Scale } from "../scale.ts";

/** A part of the model to show instead of the whole. */
export interface Part {
  part?: number;
  /** Whether the part's values are on a scale of their own, and not the target's. */
  ownScale?: boolean;
}

export interface Backdrop extends Easel {
  readonly canvas: HTMLCanvasElement;
  /** Sets its order, for a square of `side` device pixels. */
  request(side: number, part: Part): void;
  draw(scale: Scale): void;
}

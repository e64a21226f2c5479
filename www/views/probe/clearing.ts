/** Finds room on a plot for a label, where it covers no point. */
import type { Position } from "../../scene/scene.ts";
import type { Scale } from "../scale.ts";

/** The side of the squares in which points are counted, in pixels. */
const CELL = 3;
/** A label is tried in this many directions, at gaps that grow from the least to a share of the plot. */
const DIRECTIONS = 16;
const [LEAST_GAP, GAP_STEP, REACH] = [18, 9, 0.45];
/** A label stays on its side of the probe unless another is this many pixels nearer, so that it does not flit about. */
const RELUCTANCE = 30;
const EDGE = 3;

export type Size = readonly [width: number, height: number];

export class Clearings {
  readonly #size: number;
  readonly #side: number;
  /** For each corner of a square, how many points lie above and to the left of it. */
  readonly #counts: Uint32Array;

  constructor(xs: ArrayLike<number>, ys: ArrayLike<number>, scale: Scale) {
    this.#size = scale.size;
    this.#side = Math.ceil(scale.size / CELL) + 1;
    const [side, counts] = [this.#side, new Uint32Array(this.#side ** 2)];
    this.#counts = counts;
    const corner = (pixel: number) => Math.max(1, Math.min(side - 1, Math.floor(pixel / CELL) + 1));
    for (let row = 0; row < xs.length; row++) {
      const pixel: Position = [scale.x(xs[row]), scale.y(ys[row])];
      if (scale.holds(pixel, EDGE)) counts[corner(pixel[1]) * side + corner(pixel[0])]++;
    }
    for (let i = side; i < counts.length; i++)
      if (i % side) counts[i] += counts[i - 1] + counts[i - side] - counts[i - side - 1];
  }

  /** Whether a box is on the plot, with no point's centre within `margin` of it. */
  #isClear([left, top]: Position, [width, height]: Size, margin: number): boolean {
    if (Math.min(left, top, this.#size - left - width, this.#size - top - height) < EDGE) return false;
    const corner = (cells: number) => Math.max(0, Math.min(this.#side - 1, cells));
    const [x0, y0] = [left, top].map((pixel) => corner(Math.floor((pixel - margin) / CELL)));
    const [x1, y1] = [left + width, top + height].map((pixel) => corner(Math.ceil((pixel + margin) / CELL)));
    const before = (x: number, y: number) => this.#counts[y * this.#side + x];
    return before(x1, y1) - before(x0, y1) - before(x1, y0) + before(x0, y0) === 0;
  }

  /** The top left corner of the nearest clear box, and which way it lies. `before` is the way that it lay last time. */
  near([x, y]: Position, size: Size, margin: number, before = 0): { corner: Position; direction: number } | undefined {
    const clamp = (value: number) => Math.max(-1, Math.min(1, value));
    let best: { corner: Position; direction: number; cost: number } | undefined;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const angle = (2 * Math.PI * direction) / DIRECTIONS;
      const [right, down] = [Math.sin(angle), -Math.cos(angle)];
      for (let gap = LEAST_GAP; gap < REACH * this.#size; gap += GAP_STEP) {
        // The side or the corner that faces the probe is `gap` away from it.
        const corner: Position = [
          Math.round(x + gap * right + ((clamp(1.5 * right) - 1) * size[0]) / 2),
          Math.round(y + gap * down + ((clamp(1.5 * down) - 1) * size[1]) / 2),
        ];
        if (!this.#isClear(corner, size, margin)) continue;
        const cost = gap + (direction === before ? 0 : RELUCTANCE);
        if (!best || cost < best.cost) best = { corner, direction, cost };
        break;
      }
    }
    return best;
  }
}

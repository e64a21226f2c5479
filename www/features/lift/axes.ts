/** The lift's three axes, on whichever edges the box does not hide. */
import type { Column } from "../../engine/encode.ts";
import { formatFull } from "../../engine/numbers.ts";
import type { Range } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import type { Palette } from "../../views/palette.ts";
import { ticks } from "../../views/scale.ts";
import { SQUARE, shareOf, type Vector } from "../../worker/lift/space.ts";
import { type Camera, FLOOR } from "./camera.ts";
import type { Pencil } from "./pencil.ts";

export interface Axis {
  name: string;
  range: Range;
  categories?: Column["categories"];
}

/** In em: the least room along an axis for each label, and the longest label. */
const [ROOM, LONGEST] = [3.4, 12];
/** An axis that is seen shorter than this many em has no labels. */
const SHORTEST = 4;
const TICK = 4;
/** The most that the upright axis outgrows the box, as a share of its height. */
const TIP = 0.3;

/** The corner of the floor that the upright axis stands on. */
function leftmost(camera: Camera): Position {
  const across = ([u, v]: Position) => camera.pixel([u, v, FLOOR])[0];
  return SQUARE.reduce((best, corner) => (across(corner) < across(best) - 1e-6 ? corner : best));
}

/** The tip of the upright axis. It goes on past the box, so that its name clears the sheet. */
export function tipOf(camera: Camera): Vector {
  const corner = leftmost(camera);
  const [bottom, top] = [0, 1].map((w) => camera.pixel([...corner, w])[1]);
  return [...corner, 1 + Math.min(TIP, (top - camera.top) / Math.max(1, bottom - top))];
}

function labelsOf({ range, categories }: Axis, most: number): [share: number, label: string][] {
  const values = ticks(range, ticks(range, most).length < 2 ? 2 * most : most, { whole: Boolean(categories) });
  return values.flatMap((value) => {
    const label = categories ? categories[value] : formatFull(value, 1e7);
    return label === undefined ? [] : [[shareOf(range, value), label]];
  });
}

const shortened = (text: string, most: number) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

export class Axes {
  readonly #pencil: Pencil;
  readonly #palette: Palette;
  readonly #em: number;
  readonly #size: Position;

  constructor(pencil: Pencil, palette: Palette, em: number, size: Position) {
    this.#pencil = pencil;
    this.#palette = palette;
    this.#em = em;
    this.#size = size;
  }

  /** `index` is 0 for x and 1 for y. It runs along the nearer of its two edges, or from above as the plot's does. */
  level(index: number, axis: Axis): void {
    const { camera } = this.#pencil;
    const point = (along: number, across: number): Vector => (index ? [across, along, FLOOR] : [along, across, FLOOR]);
    const side = camera.pixel(point(0, 1))[1] > camera.pixel(point(0, -1))[1] + 1 ? 1 : -1;
    const [from, to, middle] = [point(-1, side), point(1, side), point(0, 0)].map((end) => camera.pixel(end));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < SHORTEST * this.#em) return;
    const across = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
    const way =
      Math.sign(across[0] * (from[0] - middle[0]) + across[1] * (from[1] - middle[1])) || Math.sign(across[1]);
    const out: Position = [way * across[0], way * across[1]];
    const depth = this.#ticks(axis, (share) => point(2 * share - 1, side), length, out, 1);
    this.#font(600, 1);
    this.#write(shortened(axis.name, 2 * LONGEST), camera.pixel(point(0, side)), out, depth + 0.3 * this.#em, 0.95);
  }

  upright(axis: Axis, opacity: number): void {
    const { camera } = this.#pencil;
    const corner = leftmost(camera);
    const point = (w: number): Vector => [...corner, w];
    const length = camera.pixel(point(0))[1] - camera.pixel(point(1))[1];
    if (length < SHORTEST * this.#em || opacity === 0) return;
    const line = (from: number, to: number) => this.#pencil.path([[point(from), point(to)]]);
    this.#pencil.stroke(line(FLOOR, 0), this.#palette.ink, 1, 0.35 * opacity, [2, 4]);
    this.#pencil.stroke(line(0, tipOf(camera)[2]), this.#palette.ink, 1, 0.55 * opacity);
    this.#ticks(axis, point, length, [-1, 0], opacity);
  }

  /** Returns how far out the labels reach. */
  #ticks(axis: Axis, point: (share: number) => Vector, length: number, out: Position, opacity: number): number {
    const { camera, context } = this.#pencil;
    this.#font(400, 0.85);
    const widest = (most: number) =>
      Math.max(0, ...labelsOf(axis, most).map(([, label]) => context.measureText(shortened(label, LONGEST)).width));
    const room = Math.max(ROOM * this.#em, Math.abs(out[1]) * (widest(6) + this.#em));
    const most = Math.max(2, Math.min(7, Math.floor(length / room)));
    context.beginPath();
    for (const [share, label] of labelsOf(axis, most)) {
      const [x, y] = camera.pixel(point(share));
      context.moveTo(x, y);
      context.lineTo(x + TICK * out[0], y + TICK * out[1]);
      this.#write(shortened(label, LONGEST), [x, y], out, TICK + 2, 0.7 * opacity);
    }
    context.setLineDash([]);
    Object.assign(context, { strokeStyle: this.#palette.ink, lineWidth: 1, globalAlpha: 0.5 * opacity }).stroke();
    return TICK + 2 + Math.abs(out[0]) * widest(most) + Math.abs(out[1]) * this.#em;
  }

  #font(weight: number, ems: number): void {
    const font = `${weight} ${ems * this.#em}px ${this.#palette.font}`;
    Object.assign(this.#pencil.context, { font, textAlign: "center", textBaseline: "middle" });
  }

  /** With its nearest edge `gap` out from a pixel, and all of it on the canvas. */
  #write(text: string, [x, y]: Position, out: Position, gap: number, globalAlpha: number): void {
    const { context } = this.#pencil;
    const halves = [context.measureText(text).width / 2, this.#em / 2];
    const [left, top] = [x, y].map((along, axis) => {
      const wanted = along + out[axis] * gap + Math.max(-1, Math.min(1, 1.5 * out[axis])) * halves[axis];
      return Math.max(halves[axis], Math.min(this.#size[axis] - halves[axis], wanted));
    });
    Object.assign(context, { fillStyle: this.#palette.ink, globalAlpha }).fillText(text, left, top);
  }
}

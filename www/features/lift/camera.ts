/** From the lift's box to the screen. */
import type { Position } from "../../scene/scene.ts";
import { type Plane, sideOf, type Vector } from "../../worker/lift/space.ts";

/** In degrees. With no turn, x runs to the right. A tilt of 0 looks from the side, and 90 from above. */
export interface Angles {
  turn: number;
  tilt: number;
}

export const FIRST_ANGLES: Angles = { turn: 28, tilt: 19 };
export const FROM_ABOVE: Angles = { turn: 0, tilt: 90 };

/** In halves of the floor's side: how far the box floats above the floor, and how tall it is. */
const [GAP, TALL] = [0.42, 1.32];
const MIDDLE = (GAP + TALL) / 2;
/** The height of the floor, in the box's own terms. */
export const FLOOR = -GAP / TALL;
/** One over the eye's distance. It fades to none from above, where the cut must cover the boundary. */
const PERSPECTIVE = 0.11;
/** In em: the room for ticks and names at the sides, above and below. */
const [SIDES, ABOVE, BELOW] = [2.4, 2.2, 2.3];

const radians = (degrees: number) => (degrees * Math.PI) / 180;

export class Camera {
  /** The last point that was projected: its pixel, and how near to the eye it is. */
  x = 0;
  y = 0;
  nearness = 0;
  /** The pixels in half the floor's side. */
  readonly scale: number;
  /** From 0 above the floor to 1 beside it. */
  readonly upright: number;
  /** The highest pixel that the box can reach. */
  readonly top: number;
  readonly #right: Vector;
  readonly #up: Vector;
  readonly #toEye: Vector;
  readonly #perspective: number;
  readonly #centre: Position;

  constructor({ turn, tilt }: Angles, width: number, height: number, em: number) {
    const [sin, cos] = [Math.sin(radians(turn)), Math.cos(radians(turn))];
    const [rise, upright] = [Math.sin(radians(tilt)), Math.cos(radians(tilt))];
    this.upright = upright;
    this.#right = [cos, sin, 0];
    this.#up = [-sin * rise, cos * rise, upright];
    this.#toEye = [sin * upright, -cos * upright, rise];
    this.#perspective = PERSPECTIVE * upright;
    // The room that the box needs at any turn, so that it keeps its size as it turns.
    const reach = (along: number, up: number) =>
      (up * upright - along * rise) / (1 - this.#perspective * (along * upright + up * rise));
    const top = Math.max(reach(-Math.SQRT2, MIDDLE), reach(Math.SQRT2, MIDDLE));
    const bottom = Math.min(reach(Math.SQRT2, -MIDDLE), reach(-Math.SQRT2, -MIDDLE));
    const room = height - (ABOVE + BELOW) * em;
    this.scale = Math.max(1, Math.min((width - 2 * SIDES * em) / 2.9, room / (top - bottom)));
    this.#centre = [width / 2, ABOVE * em + room / 2 + (this.scale * (top + bottom)) / 2];
    this.top = this.#centre[1] - this.scale * top;
  }

  /** Sets `x`, `y` and `nearness`, since this runs ten thousand times for a picture. */
  project(u: number, v: number, w: number): void {
    const z = GAP + TALL * w - MIDDLE;
    this.nearness = this.#toEye[0] * u + this.#toEye[1] * v + this.#toEye[2] * z;
    const scale = this.scale / (1 - this.#perspective * this.nearness);
    this.x = this.#centre[0] + scale * (this.#right[0] * u + this.#right[1] * v);
    this.y = this.#centre[1] - scale * (this.#up[0] * u + this.#up[1] * v + this.#up[2] * z);
  }

  pixel(point: Vector): Position {
    this.project(...point);
    return [this.x, this.y];
  }

  /** Whether the eye is on a plane's positive side. */
  isOnPositiveSide(plane: Plane): boolean {
    const [u, v, z] = this.#toEye;
    const middle = sideOf(plane, [0, 0, (MIDDLE - GAP) / TALL]);
    return plane[0] * u + plane[1] * v + (plane[2] * z) / TALL + this.#perspective * middle > 0;
  }

  /** How squarely a surface faces a lamp over the viewer's left shoulder, from 0 to 1. `normal` is as in a `Plane`. */
  lightOn(a: number, b: number, c: number): number {
    const along = (way: Vector) => way[0] * a + way[1] * b + (way[2] * c) / TALL;
    const lit = 0.75 * along(this.#toEye) + 0.5 * along(this.#up) - 0.43 * along(this.#right);
    return Math.min(1, Math.abs(lit) / Math.sqrt(a * a + b * b + (c / TALL) ** 2)) || 0;
  }
}

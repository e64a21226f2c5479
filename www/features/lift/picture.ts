/** One picture of the lift, from the floor up. */
import { mix } from "../../engine/colouring.ts";
import type { Range } from "../../engine/types.ts";
import type { Projection } from "../../scene/projection.ts";
import type { Position } from "../../scene/scene.ts";
import { css, type Palette } from "../../views/palette.ts";
import { drawShapes, pointRadius } from "../../views/plot/points.ts";
import { Scale } from "../../views/scale.ts";
import type { Lift, LiftRequest } from "../../worker/jobs/lift.ts";
import { REST } from "../../worker/lift/floor.ts";
import { clipped, onFloor, SQUARE, sectionOf, type Vector } from "../../worker/lift/space.ts";
import { FLOOR } from "./camera.ts";
import type { Pencil } from "./pencil.ts";
import type { Phases } from "./story.ts";

/** A job's answer, with the scene as it was when it was asked. */
export interface Shown {
  lift: Lift;
  asked: LiftRequest;
  projection: Projection;
  values: Range | null;
}

/** Takes pixels as they are. */
const PIXELS = new Scale({ xRange: [0, 1], yRange: [1, 0] }, 1);
/** About so many threads hang from the cut. */
const THREADS = 20;
const DASH = [6, 4];

const lying = (line: readonly Position[]) => line.map((place): Vector => [...place, FLOOR]);
const isInBox = ([, , w]: Vector) => w >= 0 && w <= 1;

/** The stretches of some lines whose points all pass a test. */
function stretches(lines: readonly (readonly Vector[])[], passes: (point: Vector) => boolean): Vector[][] {
  const found: Vector[][] = [];
  for (const line of lines)
    line.forEach((point, i) => {
      if (!passes(point)) return;
      if (i === 0 || !passes(line[i - 1])) found.push([]);
      found[found.length - 1].push(point);
    });
  return found;
}

/** Points of some lines, about evenly spaced along them. */
function spacedAlong(lines: readonly (readonly Vector[])[], count: number): Vector[] {
  const step = (line: readonly Vector[], i: number) =>
    i ? Math.hypot(line[i][0] - line[i - 1][0], line[i][1] - line[i - 1][1]) : 0;
  const gap = Math.max(
    0.14,
    lines.reduce((sum, line) => line.reduce((sum, _, i) => sum + step(line, i), sum), 0) / count,
  );
  let gone = 0;
  return lines.flatMap((line) =>
    line.filter((_, i) => {
      gone += step(line, i);
      if (gone < gap) return false;
      gone %= gap;
      return true;
    }),
  );
}

export class Picture {
  readonly #pencil: Pencil;
  readonly #palette: Palette;
  readonly #shown: Shown;
  readonly #phases: Phases;
  /** Lines and points grow with the picture, so that they read on a projector. */
  readonly #unit: number;
  readonly #places: Position[];

  constructor(pencil: Pencil, palette: Palette, shown: Shown, phases: Phases) {
    const { lift, asked, projection } = shown;
    this.#pencil = pencil;
    this.#palette = palette;
    this.#shown = shown;
    this.#phases = phases;
    this.#unit = Math.max(0.75, pencil.camera.scale / 190);
    this.#places = lift.points.rows.map((row) => onFloor(asked.window, [projection.xs[row], projection.ys[row]]));
  }

  draw(): void {
    const { plane } = this.#shown.lift;
    const nearSide = Number(plane !== undefined && this.#pencil.camera.isOnPositiveSide(plane));
    this.#floor();
    this.#stems();
    this.#fallingCut();
    this.#sheet(1 - nearSide);
    this.#plane(false);
    this.#sheet(nearSide);
    // Through the other class's sheet, the far points would lose their colour. The plane alone veils them.
    this.#points(1 - nearSide);
    this.#plane(true);
    this.#cut();
    this.#points(nearSide);
  }

  #colourOf(label: number): string {
    return label === REST ? this.#palette.ink : this.#palette.classColour(label);
  }

  #floor(): void {
    const [pencil, palette, { lift, asked }, { rise, land }] = [this.#pencil, this.#palette, this.#shown, this.#phases];
    const square = pencil.path([lying(SQUARE)], true);
    // Opaque colours are quicker to fill, and the first region needs no outline, since the others lie over it.
    const tinted = (colour: string, share: number) => mix(palette.rgb(palette.ground), palette.rgb(colour), share);
    const bare = tinted(palette.ink, 0.035);
    if (lift.regions.length === 0 || land === 0) pencil.fill(square, css(bare), 1);
    for (const [i, { label, rings }] of land > 0 ? lift.regions.entries() : []) {
      const colour = mix(bare, tinted(this.#colourOf(label), label === REST ? 0.06 : 0.2), land);
      pencil.fill(i === 0 ? square : pencil.path(rings.map(lying)), css(colour), 1);
    }
    pencil.stroke(square, palette.ink, 1, 0.45);

    // Each point leaves a small shadow where it lay.
    const { context, camera } = pencil;
    const side = 2.4 * this.#unit;
    context.globalAlpha = 0.55 * rise;
    lift.points.rows.forEach((row, i) => {
      camera.project(...this.#places[i], FLOOR);
      context.fillStyle = this.#colourOf(lift.plane ? asked.data.targets[row] : REST);
      context.fillRect(camera.x - side / 2, camera.y - side / 2, side, side);
    });
    if (lift.modelBoundary)
      pencil.stroke(pencil.path(lift.modelBoundary.map(lying)), palette.accent, 1.5 * this.#unit, land, DASH);
  }

  #raised(i: number, height = this.#shown.lift.points.heights[i]): Vector {
    return [...this.#places[i], FLOOR + this.#phases.rise * (height - FLOOR)];
  }

  /** While the points rise, a stem joins each to its shadow. For regression, one joins it to its prediction. */
  #stems(): void {
    const [pencil, { plane, points }, { rise, cut }] = [this.#pencil, this.#shown.lift, this.#phases];
    const opacity = plane ? 0.14 * rise * (1 - cut) : 0.4;
    if (opacity === 0) return;
    const stems = points.answers.map((answer, i) => [this.#raised(i), this.#raised(i, plane ? FLOOR : answer)]);
    pencil.stroke(pencil.path(stems), this.#palette.ink, pencil.hairline, opacity);
  }

  /** It has no sides until the plane gives it some. */
  #sheet(side: number): void {
    const [palette, { lift, asked }, { rise, cut }] = [this.#palette, this.#shown, this.#phases];
    const coloured = lift.plane ? cut : 0;
    const label = side ? asked.chosen : asked.data.classes.length === 2 ? 0 : REST;
    const plain = lift.plane ? 0.45 : 0.6;
    this.#pencil.sheet(
      lift.sheets[side],
      lift.plane ? palette.ink : palette.accent,
      plain * rise * (1 - coloured),
      rise,
    );
    this.#pencil.sheet(lift.sheets[side], this.#colourOf(label), coloured * (label === REST ? 0.4 : 1), rise);
  }

  #points(side: number): void {
    const [{ context, camera }, { lift, asked, values }] = [this.#pencil, this.#shown];
    const { rows, areInside } = lift.points;
    const own = [...rows.keys()].filter((i) => Number(areInside[i]) === side);
    const [xs, ys, nearness] = [0, 1, 2].map(() => new Float64Array(rows.length));
    for (const i of own) {
      camera.project(...this.#raised(i));
      [xs[i], ys[i], nearness[i]] = [camera.x, camera.y, camera.nearness];
    }
    const targets = Float64Array.from(rows, (row) => asked.data.targets[row]);
    const data = { ...asked.data, targets, test: Uint8Array.from(rows, (row) => asked.data.test[row]) };
    // A point on the wrong side of the plane is crossed, as a mistake is on the plot.
    const judged = targets.map((target, i) => ((target === asked.chosen) === areInside[i] ? target : -1));
    const predicted = this.#phases.cut === 1 ? judged : undefined;
    const radius = pointRadius(2.2 * camera.scale, rows.length);
    const points = { data, xs, ys, values, colour: values ? this.#palette.dot : undefined, predicted, radius };
    const ratio = context.getTransform().a;
    context.save();
    context.resetTransform();
    const order = Int32Array.from(own.sort((a, b) => nearness[a] - nearness[b]));
    drawShapes({ context, scale: PIXELS, ratio, points, palette: this.#palette }, order);
    context.restore();
  }

  /** The plane comes in from the left, like a knife. */
  get #edge(): number {
    return 2 * this.#phases.cut - 1;
  }

  #plane(hasOutline: boolean): void {
    const { plane } = this.#shown.lift;
    if (!plane || this.#phases.cut === 0) return;
    const [pencil, palette] = [this.#pencil, this.#palette];
    const path = pencil.path([clipped(sectionOf(plane), [-1, 0, 0, this.#edge])], true);
    // From above it would only dull all that is under it.
    const veil = Math.min(1, 2 * pencil.camera.upright);
    pencil.fill(path, palette.isDark ? "#566078" : "#ccd3e2", 0.22 * veil);
    if (hasOutline) pencil.stroke(path, palette.ink, 1.1 * this.#unit, 0.6);
  }

  #cut(): void {
    const lines = stretches(this.#shown.lift.cut, (point) => isInBox(point) && point[0] <= this.#edge);
    this.#pencil.stroke(this.#pencil.path(lines), this.#palette.ink, 2 * this.#unit, Math.min(1, 9 * this.#phases.cut));
  }

  /** A copy of the cut drops to the floor, on threads. */
  #fallingCut(): void {
    const [pencil, { ink }, { cut }, { fall }] = [this.#pencil, this.#palette, this.#shown.lift, this.#phases];
    if (fall === 0) return;
    const fallen = ([u, v, w]: Vector): Vector => [u, v, FLOOR + (1 - fall) * (Math.max(0, Math.min(1, w)) - FLOOR)];
    const threads = spacedAlong(cut, THREADS)
      .filter(isInBox)
      .map((point) => [point, fallen(point)]);
    pencil.stroke(pencil.path(threads), ink, pencil.hairline, Math.min(0.3, 0.14 / pencil.hairline));
    pencil.stroke(pencil.path(cut.map((line) => line.map(fallen))), ink, 1.7 * this.#unit);
  }
}

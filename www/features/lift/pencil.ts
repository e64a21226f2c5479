/** Draws lines and polygons of the lift's box on a canvas. */
import { newPath } from "../../views/vector/source.ts";
import type { Sheet } from "../../worker/lift/sheet.ts";
import type { Vector } from "../../worker/lift/space.ts";
import { type Camera, FLOOR } from "./camera.ts";

/** The sheet has this many shades. Polygons of one shade are filled together, which is what makes it quick. */
const SHADES = 20;
/** The sheet's opacity in full light, and in none. */
const [CLEAREST, DEEPEST] = [0.13, 0.46];

export class Pencil {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;

  constructor(context: CanvasRenderingContext2D, camera: Camera) {
    this.context = context;
    this.camera = camera;
    context.lineJoin = "round";
  }

  /** One device pixel. A line no wider is drawn several times faster. */
  get hairline(): number {
    return 1 / Math.max(1, devicePixelRatio);
  }

  path(lines: readonly (readonly Vector[])[], areClosed = false): Path2D {
    const [path, { camera }] = [newPath(), this];
    for (const line of lines) {
      line.forEach((point, i) => {
        camera.project(point[0], point[1], point[2]);
        if (i === 0) path.moveTo(camera.x, camera.y);
        else path.lineTo(camera.x, camera.y);
      });
      if (areClosed) path.closePath();
    }
    return path;
  }

  fill(path: Path2D, fillStyle: string, globalAlpha: number): void {
    if (globalAlpha > 0) Object.assign(this.context, { fillStyle, globalAlpha }).fill(path);
  }

  stroke(path: Path2D, strokeStyle: string, lineWidth: number, globalAlpha = 1, dash: number[] = []): void {
    this.context.setLineDash(dash);
    if (globalAlpha > 0) Object.assign(this.context, { strokeStyle, lineWidth, globalAlpha }).stroke(path);
  }

  /**
   * Like tinted glass, so that the points show through it. Layers of one colour may be drawn in any order.
   * `rise` is how far it has come from the floor, from 0 to 1.
   */
  sheet({ corners, sizes, rules }: Sheet, colour: string, opacity: number, rise: number): void {
    if (opacity === 0) return;
    const { camera } = this;
    const project = (list: Float32Array, i: number) =>
      camera.project(list[i], list[i + 1], FLOOR + rise * (list[i + 2] - FLOOR));
    // Polygons that face away are kept apart, or they would cancel those that they lie behind.
    const paths: (Path2D | undefined)[] = [];
    const [xs, ys] = [[] as number[], [] as number[]];
    let first = 0;
    for (const size of sizes) {
      let [a, b, c, area] = [0, 0, 0, 0];
      for (let i = 0; i < size; i++) {
        const [at, next] = [first + 3 * i, first + 3 * ((i + 1) % size)];
        // Newell's formula for a polygon's normal.
        a += (corners[at + 1] - corners[next + 1]) * (corners[at + 2] + corners[next + 2]);
        b += (corners[at + 2] - corners[next + 2]) * (corners[at] + corners[next]);
        c += (corners[at] - corners[next]) * (corners[at + 1] + corners[next + 1]);
        project(corners, at);
        xs[i] = camera.x;
        ys[i] = camera.y;
      }
      for (let i = 0; i < size; i++) area += xs[i] * ys[(i + 1) % size] - ys[i] * xs[(i + 1) % size];
      const shade = Math.round((1 - camera.lightOn(rise * a, rise * b, c)) * (SHADES - 1));
      const index = 2 * shade + Number(area > 0);
      const path = paths[index] ?? newPath();
      paths[index] = path;
      path.moveTo(xs[0], ys[0]);
      for (let i = 1; i < size; i++) path.lineTo(xs[i], ys[i]);
      first += 3 * size;
    }
    paths.forEach((path, index) => {
      if (path) this.fill(path, colour, opacity * (CLEAREST + ((DEEPEST - CLEAREST) * (index >> 1)) / (SHADES - 1)));
    });
    const lines = newPath();
    for (let i = 0; i < rules.length; i += 6) {
      project(rules, i);
      lines.moveTo(camera.x, camera.y);
      project(rules, i + 3);
      lines.lineTo(camera.x, camera.y);
    }
    this.stroke(lines, colour, this.hairline, opacity * Math.min(0.7, 0.36 / this.hairline));
  }
}

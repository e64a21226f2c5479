/** Draws lines and polygons of the lift's box on a canvas. */
import { newPath } from "../../views/vector/source.ts";
import { tracePatches } from "../../worker/lift/mesh.ts";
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
    context.lineJoin = "bevel";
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
  sheet(sheet: Sheet, colour: string, opacity: number, rise: number): void {
    if (opacity === 0) return;
    const [{ camera }, { corners, owners, nexts, normals, rules }] = [this, sheet];
    const project = (list: Float32Array, i: number) =>
      camera.project(list[i], list[i + 1], FLOOR + rise * (list[i + 2] - FLOOR));
    const [xs, ys] = [new Float32Array(owners.length), new Float32Array(owners.length)];
    for (let corner = 0; corner < owners.length; corner++) {
      project(corners, 3 * corner);
      xs[corner] = camera.x;
      ys[corner] = camera.y;
    }
    const areas = new Float64Array(normals.length / 3);
    for (let edge = 0; edge < owners.length; edge++)
      areas[owners[edge]] += xs[edge] * ys[nexts[edge]] - ys[edge] * xs[nexts[edge]];
    // Polygons that face away are a kind apart, or they would cancel those that they lie behind.
    const kinds = new Uint8Array(areas.length).map((_, i) => {
      const light = camera.lightOn(rise * normals[3 * i], rise * normals[3 * i + 1], normals[3 * i + 2]);
      return 2 * Math.round((1 - light) * (SHADES - 1)) + Number(areas[i] > 0);
    });
    const paths: Path2D[] = [];
    tracePatches(sheet, kinds, (corner, kind, isFirst) => {
      paths[kind] ??= newPath();
      if (isFirst) paths[kind].moveTo(xs[corner], ys[corner]);
      else paths[kind].lineTo(xs[corner], ys[corner]);
    });
    paths.forEach((path, index) => {
      this.fill(path, colour, opacity * (CLEAREST + ((DEEPEST - CLEAREST) * (index >> 1)) / (SHADES - 1)));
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

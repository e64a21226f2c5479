/** One editable square plot: the regions or the curve, the points, and a layer for overlays and the cursor. */

import type { Position } from "../../scene/scene.ts";
import type { Fit } from "../../workspace/fit.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { CurveBackdrop } from "../curve/backdrop.ts";
import { Scale } from "../scale.ts";
import { sources } from "../vector/source.ts";
import type { Viewer } from "../viewer.ts";
import type { Backdrop, Part } from "./backdrop.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { Painter } from "./painter.ts";
import { PointLayer } from "./point-layer.ts";
import { listenToPointer } from "./pointer.ts";
import { type PointStyle, pointRadius } from "./points.ts";
import { brushRadius, hasBrush, inside, rowsNear, type Surface } from "./tools.ts";

const MAX_DEVICE_PIXELS = 4096;
const THUMBNAIL_RADIUS = 1.7;

/** What a plot shows besides the scene's points. */
export interface Content extends Part {
  pointStyle?: PointStyle;
  /** Whose mistakes to cross while the model's are hidden. */
  predicted?: Float64Array;
  /** So small that crosses on the mistakes would hide the regions. */
  isThumbnail?: boolean;
  /** Draws over the points, in CSS pixels. */
  draw?(context: CanvasRenderingContext2D, scale: Scale): void;
  /** All that `draw` depends on, besides the plot's size, window and colours. Without it, it draws in every frame. */
  drawnFrom?(): unknown[] | undefined;
}

function cleared(canvas: HTMLCanvasElement, side: number): CanvasRenderingContext2D {
  if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.resetTransform();
  context.clearRect(0, 0, side, side);
  return context;
}

function ring(
  context: CanvasRenderingContext2D,
  [x, y]: Position,
  radius: number,
  colour: string,
  width: number,
): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}

export class Plot implements Surface {
  readonly element = document.createElement("div");
  /** The model that it draws. */
  readonly fit: Fit;
  readonly #painter: Painter;
  /** Loaded when the scene is first a curve. */
  #curve: CurveBackdrop | undefined;
  #curveLoad: "begun" | "failed" | undefined;
  #backdrop: Backdrop;
  readonly #viewer: Viewer;
  readonly #workspace: Workspace;
  readonly #points = new PointLayer();
  readonly #top = document.createElement("canvas");
  readonly #resizes: ResizeObserver;
  #pointer: Position | undefined;
  /** In the data's units, so that it stays with its point when the view moves. */
  #cursor: Position | undefined;
  #content: Content | undefined;
  #size = 0;
  #side = 0;
  /** What the top layer was last drawn from, if that is known. */
  #topInputs: unknown[] | undefined;

  constructor(viewer: Viewer, fit: Fit) {
    this.#viewer = viewer;
    this.#workspace = viewer.workspace;
    this.fit = fit;
    this.#backdrop = this.#painter = new Painter(viewer);
    Object.assign(this.element, { className: "plot", tabIndex: 0 });
    this.element.setAttribute("role", "application");
    this.element.append(this.#painter.canvas, this.#points.canvas, this.#top);
    this.#painter.canvas.className = "regions";
    this.#points.canvas.className = "points";
    listenToPointer(viewer, this);
    listenToKeyboard(viewer, this);
    this.#resizes = new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect.width || this.#size;
      viewer.update();
    });
    this.#resizes.observe(this.element);
  }

  get scale(): Scale {
    return new Scale(this.#workspace.scene.view, this.#size || 1);
  }

  /** Whether the finished picture of the latest `request` is showing. */
  get current(): boolean {
    return this.fit.easel === this.#backdrop && this.fit.current;
  }

  /** What is behind the points, while that is a curve. */
  get curve(): CurveBackdrop | undefined {
    return this.#workspace.projection.isCurve ? this.#curve : undefined;
  }

  get radius(): number {
    if (this.#content?.isThumbnail) return THUMBNAIL_RADIUS;
    return pointRadius(this.#size, this.#workspace.scene.data.x.length) * (this.#viewer.ui.projector ? 1.3 : 1);
  }

  /** The row drawn at a pixel, if any; the selected one if it is among several. */
  rowAt(pixel: Position, reach = 0): number | undefined {
    const rows = rowsNear(this.#workspace, this.scale, pixel, Math.max(reach, this.radius + 2));
    const { xs, ys } = this.#workspace.projection;
    const isAsNear = (row: number) => this.cursor || (xs[row] === xs[rows[0]] && ys[row] === ys[rows[0]]);
    return rows.find((row) => row === this.#workspace.selection && isAsNear(row)) ?? rows[0];
  }

  /** The pixel of the keyboard's cursor, while the keyboard is in use. */
  get cursor(): Position | undefined {
    return this.#cursor && inside(this.scale, this.scale.pixel(this.#cursor));
  }

  /** Puts the keyboard's cursor at a place in the data, or hides it. */
  moveCursor(position: Position | undefined): void {
    if (position === this.#cursor) return;
    this.#cursor = position;
    this.#pointer = undefined;
    this.#viewer.set({ hover: position });
  }

  /** Tells the plot where the mouse is. It takes over from the keyboard, unless that is carrying a point. */
  point(pixel: Position | undefined): void {
    if (this.#cursor && (!pixel || this.#workspace.isHolding)) return;
    this.#pointer = pixel;
    this.#cursor = undefined;
    this.#viewer.set({ hover: pixel && this.scale.position(pixel) });
  }

  /** Orders the picture, which comes with the fit's next answer. Cheap, so call it on every update, before the fit is asked for. */
  request(content: Content = {}): void {
    this.#content = content;
    this.#side = Math.min(MAX_DEVICE_PIXELS, Math.round(this.#size * devicePixelRatio));
    const awaitsCurve = this.#workspace.projection.isCurve && !this.#curve;
    if (awaitsCurve) void this.#loadCurve();
    const backdrop = this.curve ?? this.#painter;
    if (backdrop !== this.#backdrop || awaitsCurve) this.#backdrop.clear();
    if (backdrop !== this.#backdrop) this.#backdrop.canvas.replaceWith(backdrop.canvas);
    this.#backdrop = backdrop;
    // With no order, the fit waits.
    backdrop.request(awaitsCurve ? 0 : this.#side, content);
    this.fit.easel = awaitsCurve && this.#curveLoad === "failed" ? undefined : backdrop;
  }

  async #loadCurve(): Promise<void> {
    if (this.#curveLoad) return;
    this.#curveLoad = "begun";
    try {
      const { CurveBackdrop, words } = await import("../curve/backdrop.ts");
      await this.#viewer.needWords(words);
      this.#curve = new CurveBackdrop(this.#viewer, this.fit);
      this.#curve.canvas.className = "regions";
      this.#viewer.update();
    } catch {
      this.#curveLoad = "failed";
      this.#viewer.refuse({ code: "page.noPart", params: {} });
    }
  }

  /** Stops drawing until the next `request`. The fit goes on without a picture. */
  withdraw(): void {
    // A linked figure without a plot shares its fit with one that has.
    if (this.fit.easel === this.#backdrop) this.fit.easel = undefined;
    this.#backdrop.clear();
    this.#side = 0;
  }

  /** Brings the canvases up to date. Call it once per display frame. */
  draw(): void {
    if (!this.#side) return;
    const { scale, element } = this;
    const { tool } = this.#viewer;
    this.#backdrop.draw(scale);
    element.classList.toggle("stale", this.fit.stale);
    const overPoint = tool === "add" && this.#pointer && this.rowAt(this.#pointer) !== undefined;
    element.dataset.tool = overPoint ? "move" : (tool ?? "");
    this.#drawPoints(scale);
    this.#drawTop(scale);
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.withdraw();
    for (const canvas of [this.#backdrop.canvas, this.#points.canvas, this.#top]) canvas.width = 0;
  }

  #drawPoints(scale: Scale): void {
    const { palette } = this.#viewer;
    const { projection, valueRange, scene, selection } = this.#workspace;
    const { outcome, stale } = this.fit;
    // Predictions are by row, so those from before a deletion would land on the wrong points.
    const fits = outcome && outcome.predicted.length <= projection.xs.length && !stale && scene.layers.regions;
    // The crosses are the whole model's mistakes, and would mislead over the picture of one part.
    const predicted =
      fits && !valueRange && this.#content?.part === undefined && !this.#content?.isThumbnail
        ? outcome.predicted
        : this.#content?.predicted;
    const { data, xs, ys } = projection;
    // A curve's point shows its value by its height.
    const colour = projection.isCurve && valueRange ? palette.dot : undefined;
    const points = { data, xs, ys, values: valueRange, colour, predicted, selection, radius: this.radius };
    // They are not on the scale that the axis then shows.
    const aside = projection.isCurve && this.#content?.ownScale && { faded: data.test.map(() => 1) };
    this.#points.draw(this.#side, scale, { ...points, ...this.#content?.pointStyle, ...aside }, palette);
  }

  #drawTop(scale: Scale): void {
    const { palette, tool } = this.#viewer;
    const brush = tool && hasBrush(tool) && (this.cursor ?? this.#pointer);
    const isBlank = !this.#content?.draw && !brush && !this.cursor;
    this.#top.hidden = isBlank;
    const content = this.#content?.draw ? this.#content.drawnFrom?.() : [];
    const setting = [this.#side, scale.size, ...scale.xRange, ...scale.yRange, palette, this.radius];
    const [before, inputs] = [this.#topInputs, content && [...setting, tool, `${brush} ${this.cursor}`, ...content]];
    this.#topInputs = isBlank ? undefined : inputs;
    if (isBlank || (inputs?.length === before?.length && inputs?.every((input, i) => input === before?.[i]))) return;

    const context = cleared(this.#top, this.#side);
    const drawContent = (context: CanvasRenderingContext2D) => {
      context.scale(context.canvas.width / scale.size, context.canvas.width / scale.size);
      context.save();
      this.#content?.draw?.(context, scale);
      context.restore();
    };
    drawContent(context);
    sources.set(this.#top, drawContent);
    if (brush) ring(context, brush, brushRadius(tool, scale.size), palette.ink, 1);
    if (this.cursor) {
      ring(context, this.cursor, 11, palette.ground, 5);
      ring(context, this.cursor, 11, palette.ink, 2);
      ring(context, this.cursor, 0.75, palette.ink, 1.5);
    }
  }
}

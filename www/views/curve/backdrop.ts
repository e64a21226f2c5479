/** What is behind the points where the plot is one column against the target: the model's curve. */
import { html, svg, type TemplateResult } from "lit";
import { formatFull } from "../../engine/numbers.ts";
import type { Range } from "../../engine/types.ts";
import { heightsOf } from "../../scene/heights.ts";
import type { Position } from "../../scene/scene.ts";
import { span } from "../../scene/view.ts";
import type { CurveOrder, CurveUpdate } from "../../worker/jobs/curve.ts";
import type { Easel, Fit } from "../../workspace/fit.ts";
import { swatchOf } from "../marks.ts";
import type { Backdrop, Part } from "../plot/backdrop.ts";
import { type Scale, ticks } from "../scale.ts";
import { sources } from "../vector/source.ts";
import type { Viewer } from "../viewer.ts";
import { type Drawing, type Look, looksIn, type Outline, outlinesOf, rangeOf, thresholdHeight } from "./outlines.ts";

export const words = ["curve"];

const MAX_PLACES = 1200;
/** With more rows, residuals would be a blur and slow to draw. */
const MAX_RESIDUAL_ROWS = 2500;

export class CurveBackdrop implements Backdrop {
  readonly canvas = document.createElement("canvas");
  order: Easel["order"];
  readonly #viewer: Viewer;
  readonly #fit: Fit;
  #shown: { update: CurveUpdate; request: CurveOrder; ownScale: boolean } | undefined;
  #wanted: Part = {};
  #side = 0;
  #drawnFrom: unknown[] = [];

  constructor(viewer: Viewer, fit: Fit) {
    this.#viewer = viewer;
    this.#fit = fit;
  }

  request(side: number, wanted: Part): void {
    const { scene, projection } = this.#viewer.workspace;
    const { xRange, axes, at } = projection.viewport(scene.view);
    const places = Math.max(2, Math.min(side, MAX_PLACES));
    this.order = side > 0 ? { along: { xRange, column: axes?.[0], at, places, part: wanted.part } } : undefined;
    this.#wanted = wanted;
    this.#side = side;
  }

  showCurve(update: CurveUpdate, request: CurveOrder): void {
    this.#shown = { update, request, ownScale: request.along.part !== undefined && Boolean(this.#wanted.ownScale) };
    this.#viewer.update();
  }

  clear(): void {
    this.#shown = undefined;
  }

  /** The curve and all about it, in CSS pixels. */
  outlines(scale: Scale): Outline[] {
    const { palette, ui } = this.#viewer;
    const drawing = this.#drawing;
    const unit = Math.max(0.7, Math.sqrt(scale.size / 560)) * (ui.projector ? 1.3 : 1);
    return drawing ? outlinesOf({ ...drawing, residuals: this.#residuals }, scale, palette, unit) : [];
  }

  draw(scale: Scale): void {
    const { canvas } = this;
    const { palette, workspace, ui } = this.#viewer;
    const inputs = [
      this.#shown,
      this.#fit.outcome,
      workspace.scene,
      palette,
      ui.projector,
      ui.keepsTimeline,
      this.#side,
      scale.size,
    ];
    if (inputs.every((input, i) => input === this.#drawnFrom[i])) return;
    this.#drawnFrom = inputs;
    canvas.hidden = !this.#drawing;
    canvas.width = canvas.height = this.#side;
    const drawOn = (context: CanvasRenderingContext2D) => this.#drawOutlines(context, scale);
    drawOn(canvas.getContext("2d") as CanvasRenderingContext2D);
    sources.set(canvas, drawOn);
  }

  #drawOutlines(context: CanvasRenderingContext2D, scale: Scale): void {
    context.scale(context.canvas.width / scale.size, context.canvas.width / scale.size);
    for (const { lines, colour, opacity, width, dash = [] } of this.outlines(scale)) {
      context.beginPath();
      for (const line of lines) {
        context.moveTo(...line[0]);
        for (const corner of line) context.lineTo(...corner);
      }
      context.setLineDash(dash);
      Object.assign(context, {
        fillStyle: colour,
        strokeStyle: colour,
        globalAlpha: opacity,
        lineWidth: width,
        lineJoin: "round",
      });
      if (width) context.stroke();
      else context.fill();
    }
  }

  /** Where the curve passes over or under a place; of several curves, the highest. */
  pointOn([x, y]: Position): Position {
    const drawing = this.#drawing;
    if (!drawing) return [x, y];
    const { curve, xRange } = drawing;
    const place = Math.round(((x - xRange[0]) / span(xRange)) * (curve.scores[0].length - 1));
    const scores = curve.scores.map((values) => values[place]);
    const [height] = heightsOf([scores.length === 2 ? scores[1] : Math.max(...scores)], this.#range(drawing));
    const { yRange } = this.#viewer.workspace.scene.view;
    return [x, Number.isFinite(height) ? Math.max(yRange[0], Math.min(yRange[1], height)) : y];
  }

  /** What the heights are, if not values of the target. */
  get axisName(): string | undefined {
    const { t, workspace } = this.#viewer;
    const { classes } = workspace.scene.data;
    if (classes.length === 0) return this.#drawing?.ownScale ? t("curve.ownScale") : undefined;
    const kind = this.#drawing?.curve.areShares === false ? "decision" : "chance";
    return classes.length === 2 ? t(`curve.${kind}Of`, { class: 1 }) : t(`curve.${kind}`);
  }

  /** Labels for the vertical axis, each with its share of the way up, if the heights are not values of the target. */
  get ticks(): [share: number, label: string][] | undefined {
    if (!this.axisName) return undefined;
    const { yRange } = this.#viewer.workspace.scene.view;
    const drawing = this.#drawing;
    const range: Range = drawing ? this.#range(drawing) : [0, 1];
    const [low, high] = yRange.map((height) => range[0] + height * span(range));
    const isPossible = (score: number) => drawing?.curve.areShares === false || (score >= 0 && score <= 1);
    return ticks([low, high], 7)
      .filter(isPossible)
      .map((score) => [(score - low) / (high - low), formatFull(score, 1e7)]);
  }

  /** What each kind of line and area stands for. */
  get legend(): [look: Look, label: string][] {
    const { t, say, palette } = this.#viewer;
    const [drawing, looks] = [this.#drawing, looksIn(palette)];
    if (!drawing) return [];
    const entries = drawing.curve.traces.map(({ kind, legend }): [Look, string] => [looks[kind], say(legend)]);
    if (thresholdHeight(drawing) !== undefined) entries.unshift([looks.threshold, t("curve.threshold")]);
    if (this.#hasResiduals) entries.unshift([looks.residuals, t("curve.residuals")]);
    return entries;
  }

  /** Its own legend as a key, or that of several plots. */
  key(legend = this.legend): TemplateResult[] {
    const sample = ({ colour, opacity, width, dash }: Look) =>
      svg`<path d=${width ? "M-1.5 0H1.5" : "M-1.5-1H1.5V1H-1.5Z"} fill=${colour} stroke=${colour} stroke-width=${width ? 0.3 : 0}
        stroke-dasharray=${dash ? "1.2 .6" : "none"} opacity=${Math.min(1, 1.6 * opacity)} />`;
    return [...new Map(legend.map(([look, label]) => [label, look]))].map(
      ([label, look]) => html`<span>${swatchOf(sample(look))}${label}</span>`,
    );
  }

  #range(drawing: Drawing): Range {
    return rangeOf(drawing, this.#viewer.workspace.scene.view.yRange);
  }

  /** None while the answer is hidden, or if it is of another task. */
  get #drawing(): Drawing | undefined {
    const { layers, data, panel } = this.#viewer.workspace.scene;
    if (!this.#shown || !layers.regions || this.#shown.request.data.classes.length !== data.classes.length)
      return undefined;
    const { update, request, ownScale } = this.#shown;
    const showsMarks = layers.overlay || panel === "inside";
    const isStepping = request.step !== null || this.#viewer.asksFor("timeline") || this.#viewer.ui.keepsTimeline;
    const isShown = { band: true, correction: showsMarks || isStepping, functions: showsMarks };
    const traces = update.curve.traces.filter(({ kind }) => isShown[kind]);
    const threshold = request.along.part === undefined ? request.threshold : 0.5;
    return { curve: { ...update.curve, traces }, xRange: request.along.xRange, threshold, ownScale, residuals: [] };
  }

  /** In a slice, a row's prediction is not on the curve. */
  get #hasResiduals(): boolean {
    const { valueRange, projection } = this.#viewer.workspace;
    const isWhole = this.#shown?.request.along.part === undefined;
    return valueRange !== null && isWhole && !projection.isSlice && projection.xs.length <= MAX_RESIDUAL_ROWS;
  }

  /** Predictions are by row, so those from before a deletion would land on the wrong points. */
  get #residuals(): Drawing["residuals"] {
    const { xs, ys, data } = this.#viewer.workspace.projection;
    const predicted = this.#fit.outcome?.predicted ?? [];
    if (!this.#hasResiduals || predicted.length > xs.length) return [];
    const rows = [...predicted.keys()].filter((row) => !data.test[row] && !Number.isNaN(xs[row]));
    return rows.map((row) => [
      [xs[row], ys[row]],
      [xs[row], predicted[row]],
    ]);
  }
}

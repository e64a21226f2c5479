/** One plot's truth layers: the generator's best possible boundary, and the model's boundaries on fresh draws. */

import type { Spec, Viewport } from "../../engine/types.ts";
import { hasTruth } from "../../scene/draws.ts";
import { span } from "../../scene/view.ts";
import type { Scale } from "../../views/scale.ts";
import { sources } from "../../views/vector/source.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Boundary } from "../../worker/jobs/truth.ts";
import { Latest } from "../../worker/latest.ts";

interface Traced {
  boundary: Boundary;
  window: Viewport;
}

function trace(
  context: CanvasRenderingContext2D,
  scale: Scale,
  { boundary, window: { xRange, yRange } }: Traced,
): void {
  const x = (i: number) => scale.x(xRange[0] + boundary[i] * span(xRange));
  const y = (i: number) => scale.y(yRange[1] - boundary[i] * span(yRange));
  context.beginPath();
  for (let i = 0; i < boundary.length; i += 4) {
    if (boundary[i] !== boundary[i - 2] || boundary[i + 1] !== boundary[i - 1]) context.moveTo(x(i), y(i + 1));
    context.lineTo(x(i + 2), y(i + 3));
  }
}

export class Boundaries {
  best: Traced | undefined;
  draws: Traced[] = [];
  readonly #viewer: Viewer;
  readonly #bestJob: Latest<"bestBoundary">;
  readonly #drawsJob: Latest<"drawnBoundaries">;
  // The plot redraws its top layer on every pointer move, and twenty boundaries are too slow for that.
  readonly #sheet = document.createElement("canvas");
  #sheetInputs: unknown[] = [];
  #isCurve = false;

  /** The fresh draws are fitted on `lane`. */
  constructor(viewer: Viewer, lane: number) {
    this.#viewer = viewer;
    this.#bestJob = new Latest("bestBoundary", {
      onUpdate: (boundary, { window }) => {
        this.best = { boundary, window };
      },
      onChange: viewer.update,
    });
    this.#drawsJob = new Latest("drawnBoundaries", {
      lane,
      onUpdate: ({ draw, boundary }, { window }) => {
        this.draws = [...this.draws.slice(0, draw), { boundary, window }];
        viewer.update();
      },
      onChange: () => {
        if (this.#drawsJob.error) this.draws = [];
        viewer.update();
      },
    });
  }

  get current(): boolean {
    return this.#bestJob.current && this.#drawsJob.current;
  }

  want(model: { spec: Spec; step: number | null; threshold: number }): void {
    const { scene, projection } = this.#viewer.workspace;
    const { layers, view, testShare } = scene;
    const source = hasTruth(scene) &&
      scene.source && { ...scene.source, noiseColumns: projection.data.columns.length - view.axes.length };
    const window = projection.viewport(view);
    // A boundary and a curve have no place on each other's axes.
    if (projection.isCurve !== this.#isCurve)
      [this.best, this.draws, this.#isCurve] = [undefined, [], projection.isCurve];
    if (source && layers.truth) {
      const shape = { ...source, size: 0, seed: 0, noiseColumns: 0 };
      this.#bestJob.want({ source: shape, window: { ...window, at: undefined } });
    } else {
      this.#bestJob.stop();
      this.best = undefined;
    }
    // The fresh draws would give hidden regions away.
    if (source && layers.draws && layers.regions) this.#drawsJob.want({ source, testShare, ...model, window });
    else {
      this.#drawsJob.stop();
      if (this.draws.length > 0) this.draws = [];
    }
  }

  draw(context: CanvasRenderingContext2D, scale: Scale): void {
    const inputs = [
      this.best,
      this.draws,
      this.#viewer.workspace.scene.view,
      this.#viewer.palette,
      context.canvas.width,
    ];
    if (inputs.some((input, i) => input !== this.#sheetInputs[i])) this.#drawSheet(scale, context.canvas.width);
    this.#sheetInputs = inputs;
    context.drawImage(this.#sheet, 0, 0, scale.size, scale.size);
  }

  stop(): void {
    this.#bestJob.stop();
    this.#drawsJob.stop();
  }

  #drawSheet(scale: Scale, side: number): void {
    const drawOn = (context: CanvasRenderingContext2D) => this.#drawLines(context, scale);
    this.#sheet.width = this.#sheet.height = side;
    drawOn(this.#sheet.getContext("2d") as CanvasRenderingContext2D);
    sources.set(this.#sheet, drawOn);
  }

  #drawLines(context: CanvasRenderingContext2D, scale: Scale): void {
    const { palette } = this.#viewer;
    const side = context.canvas.width;
    const stroke = (strokeStyle: string, lineWidth: number, globalAlpha: number) =>
      Object.assign(context, { strokeStyle, lineWidth, globalAlpha }).stroke();
    context.scale(side / scale.size, side / scale.size);
    context.lineJoin = "round";
    for (const traced of this.draws) {
      trace(context, scale, traced);
      stroke(palette.ink, 1, 0.36);
    }
    if (!this.best) return;
    context.lineCap = "round";
    trace(context, scale, this.best);
    // The best curve runs along the model's, and must not hide it.
    if (!this.#isCurve) stroke(palette.ground, 5, 0.7);
    stroke(palette.truth, this.#isCurve ? 1.5 : 2.8, 1);
  }
}

/** The areas of a drawing: each side in its class's colour, or hatching where the revealed model says otherwise. */
import { finish } from "../../engine/slices.ts";
import type { Viewport } from "../../engine/types.ts";
import { areaData, layersOf } from "../../export/outlines.ts";
import { paintSides, type Sides } from "../../scene/sides.ts";
import type { Scale } from "../../views/scale.ts";
import { newPath } from "../../views/vector/source.ts";
import type { Viewer } from "../../views/viewer.ts";
import { Latest } from "../../worker/latest.ts";

/** The side of the picture that the areas are traced from. */
const GRID = 360;
const HATCH_GAP = 7;

type Window = Pick<Viewport, "xRange" | "yRange">;

function trace(labels: Uint8Array): Map<number, string> {
  const layers = finish(layersOf({ width: GRID, height: GRID, labels, levels: new Uint8Array(labels.length) }));
  return new Map(layers.map(({ label, rings }) => [label, areaData(rings)]));
}

export class Areas {
  readonly #viewer: Viewer;
  readonly #job: Latest<"labels">;
  #model: { labels: Uint8Array; window: Window } | undefined;
  #traced: { inputs: unknown[]; paths: Map<number, string> } | undefined;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#job = new Latest("labels", {
      lane: viewer.workspace.fit.lane,
      onUpdate: (labels, { regions }) => {
        this.#model = { labels, window: regions };
      },
      onChange: viewer.update,
    });
  }

  get current(): boolean {
    return this.#job.current;
  }

  /** Whether the hatching is showing. */
  get compares(): boolean {
    return this.#model !== undefined;
  }

  /** The model is asked only once the plot's worker has fitted it. */
  want(isCompared: boolean): void {
    const { scene, projection, fit, outcome, request } = this.#viewer.workspace;
    const { threshold, ...subject } = request;
    const regions = { ...projection.viewport(scene.view), width: GRID, height: GRID, threshold };
    if (!isCompared || fit.error) this.stop();
    else if (outcome) this.#job.want({ ...subject, regions });
  }

  stop(): void {
    this.#job.stop();
    this.#model = undefined;
  }

  tint(context: CanvasRenderingContext2D, scale: Scale, sides: Sides): void {
    const { palette } = this.#viewer;
    const paths = this.#paths([sides, scale.xRange, scale.yRange], () => paintSides(sides, scale, GRID));
    context.save();
    context.scale(scale.size / GRID, scale.size / GRID);
    for (const [label, data] of paths)
      Object.assign(context, { fillStyle: palette.classColour(label), globalAlpha: 0.14 }).fill(newPath(data));
    context.restore();
  }

  hatch(context: CanvasRenderingContext2D, scale: Scale, sides: Sides): void {
    if (!this.#model) return;
    const { labels, window } = this.#model;
    const differences = () => paintSides(sides, window, GRID).map((label, i) => Number(label !== labels[i]));
    const data = this.#paths([sides, labels], differences).get(1);
    if (!data) return;
    // While the view moves, the last answer stays over the data that it is of.
    const [left, top] = scale.pixel([window.xRange[0], window.yRange[1]]);
    const [right, bottom] = scale.pixel([window.xRange[1], window.yRange[0]]);
    const inPixels = context.getTransform();
    const { ink } = this.#viewer.palette;
    context.save();
    context.transform((right - left) / GRID, 0, 0, (bottom - top) / GRID, left, top);
    context.clip(newPath(data));
    context.setTransform(inPixels);
    Object.assign(context, { fillStyle: ink, globalAlpha: 0.07 }).fillRect(0, 0, scale.size, scale.size);
    context.beginPath();
    for (let along = 0; along < 2 * scale.size; along += HATCH_GAP) {
      context.moveTo(along, 0);
      context.lineTo(0, along);
    }
    Object.assign(context, { strokeStyle: ink, lineWidth: 1, globalAlpha: 0.35 }).stroke();
    context.restore();
  }

  #paths(inputs: unknown[], paint: () => Uint8Array): Map<number, string> {
    if (!this.#traced?.inputs.every((input, i) => input === inputs[i]))
      this.#traced = { inputs, paths: trace(paint()) };
    return this.#traced.paths;
  }
}

/** The lift's canvas: it keeps the geometry up to date with the scene, and draws it as the visitor has posed it. */
import type { Message } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import type { LiftPose } from "../../views/ui.ts";
import { sources } from "../../views/vector/source.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { LiftRequest } from "../../worker/jobs/lift.ts";
import { Latest } from "../../worker/latest.ts";
import type { Height } from "../../worker/lift/heights.ts";
import { laneOfFit } from "../figures/lane.ts";
import { Axes, tipOf } from "./axes.ts";
import { type Angles, Camera, FIRST_ANGLES } from "./camera.ts";
import { Pencil } from "./pencil.ts";
import { Picture, type Shown } from "./picture.ts";
import { axisNames } from "./sentences.ts";
import { anglesAt, LAST_STEP, phasesAt, Story } from "./story.ts";
import { listenForTurns } from "./turning.ts";

/** The most device pixels to a CSS pixel, at rest and while a pointer turns it. A finer canvas is slower, and looks no better. */
const [MOST_DENSE, DENSE_IN_HAND] = [2, 1.5];

export class LiftView {
  readonly canvas = Object.assign(document.createElement("canvas"), { className: "lifted", tabIndex: 0 });
  /** The upright axis's name, which may be a formula and so is not on the canvas. */
  readonly label = Object.assign(document.createElement("div"), { className: "lift-label" });
  shown: Shown | undefined;
  readonly #viewer: Viewer;
  readonly #job: Latest<"lift">;
  readonly #story = new Story();
  readonly #resizes: ResizeObserver;
  readonly #scenes = new WeakMap<LiftRequest, Pick<Shown, "projection" | "values">>();
  #size: Position = [0, 0];
  #em = 13;
  #isHeld = false;
  #moment = Number.NaN;
  /** What the canvas was last drawn from. */
  #drawn: unknown[] = [];

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#job = new Latest("lift", {
      lane: laneOfFit(viewer.workspace),
      onUpdate: (lift, asked) => {
        const [scene, isFirst] = [this.#scenes.get(asked), !this.shown && !viewer.ui.lift];
        this.shown = scene && { lift, asked, ...scene };
        if (isFirst) this.play();
      },
      onChange: () => {
        if (this.#job.error) this.shown = undefined;
        viewer.update();
      },
    });
    this.canvas.setAttribute("role", "application");
    listenForTurns(
      this.canvas,
      () => anglesAt(this.#story.momentOf(this.step), this.#angles),
      // The flat plot is seen from above, so turning it lifts the points.
      (angles) => {
        if (this.#story.momentOf(this.step) < 1) this.#story.begin(1, this.step);
        this.pose({ angles, step: this.step || 1 });
      },
      (isHeld) => {
        this.#isHeld = isHeld;
        viewer.update();
      },
    );
    this.#resizes = new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.#em = Number.parseFloat(getComputedStyle(this.canvas).fontSize) || this.#em;
      viewer.update();
    });
    this.#resizes.observe(this.canvas);
  }

  /** Regression has no plane, so its story ends once the points have risen. */
  get lastStep(): number {
    return this.#viewer.workspace.valueRange ? 1 : LAST_STEP;
  }

  /** The step that it is at, or on its way to. */
  get step(): number {
    return Math.min(this.#viewer.ui.lift?.step ?? LAST_STEP, this.lastStep);
  }

  /** The step that is being told just now. */
  get told(): number {
    return Math.ceil(this.#story.momentOf(this.step));
  }

  get error(): Message | undefined {
    return this.#job.error;
  }

  get isWorking(): boolean {
    return !this.#job.current;
  }

  get isCurrent(): boolean {
    return this.#job.current && (!this.shown || !this.canvas.isConnected || this.#moment === this.step);
  }

  get #angles(): Angles {
    return this.#viewer.ui.lift?.angles ?? FIRST_ANGLES;
  }

  pose(changes: LiftPose): void {
    this.#viewer.set({ lift: { ...this.#viewer.ui.lift, ...changes } });
  }

  goTo(step: number): void {
    this.#story.begin(this.#story.momentOf(this.step), step);
    this.pose({ step });
  }

  play(): void {
    this.#story.begin(0, this.lastStep);
    this.pose({ step: LAST_STEP });
  }

  /** `height` is the author's choice, which holds until the visitor makes one. */
  want(height?: Height): void {
    const { workspace, ui } = this.#viewer;
    const { scene, projection, valueRange: values } = workspace;
    const { classes } = projection.data;
    const request = {
      ...workspace.request,
      window: projection.viewport(scene.view),
      height: ui.lift?.height ?? height,
      chosen: classes.length === 2 ? 1 : Math.max(0, classes.indexOf(ui.lift?.chosen ?? classes[0])),
      hasTestRows: scene.annotation.testPoints,
    };
    this.#scenes.set(request, { projection, values });
    this.#job.want(request);
  }

  stop(): void {
    this.#job.stop();
    this.shown = undefined;
  }

  /** Call it once per display frame. */
  draw(): void {
    const { canvas, shown } = this;
    const { palette, workspace, wording } = this.#viewer;
    const [size, moment] = [this.#size, this.#story.momentOf(this.step)];
    const ratio = Math.min(this.#isHeld ? DENSE_IN_HAND : MOST_DENSE, devicePixelRatio);
    const hasAxes = workspace.scene.annotation.axes;
    const inputs = [shown, palette, wording, size, ratio, moment, this.#angles, hasAxes];
    if (inputs.every((input, i) => input === this.#drawn[i])) return;
    this.#drawn = inputs;
    // One more render follows the last picture of a step, so that its button is lit.
    if (moment !== this.step || this.#moment !== moment) this.#viewer.update();
    this.#moment = size[0] > 0 ? moment : Number.NaN;

    const [width, height] = size.map((length) => Math.round(length * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const camera = new Camera(anglesAt(moment, this.#angles), ...size, this.#em);
    const phases = phasesAt(moment);
    const redraw = (context: CanvasRenderingContext2D) => {
      if (!shown) return;
      context.save();
      context.scale(context.canvas.width / size[0], context.canvas.width / size[0]);
      const pencil = new Pencil(context, camera);
      if (hasAxes) {
        const axes = new Axes(pencil, palette, this.#em, size);
        const { xRange, yRange } = shown.asked.window;
        for (const [i, name] of axisNames(shown).entries())
          axes.level(i, { name, range: i ? yRange : xRange, categories: shown.projection.column(i).categories });
        axes.upright({ name: "", range: shown.lift.range }, phases.rise);
      }
      new Picture(pencil, palette, shown, phases).draw();
      context.restore();
    };
    // An opaque canvas is quicker to show.
    const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    Object.assign(context, { fillStyle: palette.ground }).fillRect(0, 0, width, height);
    redraw(context);
    sources.set(canvas, redraw);

    const [left, top] = camera.pixel(tipOf(camera));
    const opacity = shown && hasAxes ? phases.rise * Math.min(1, 3 * camera.upright) : 0;
    this.label.style.cssText = `translate:${Math.round(Math.max(0, left - 1.5 * this.#em))}px ${Math.round(top)}px;opacity:${opacity}`;
  }

  dispose(): void {
    this.stop();
    this.#resizes.disconnect();
    this.canvas.width = 0;
  }
}

/** One compared model's plot, with the same layers as the main plot. */
import type { Encoded } from "../../engine/encode.ts";
import type { Spec } from "../../engine/types.ts";
import { isSameJson, taskOf } from "../../scene/scene.ts";
import { drawLabels } from "../../views/labels/draw.ts";
import { type Content, Plot } from "../../views/plot/plot.ts";
import { drawProbe } from "../../views/probe/pen.ts";
import { Probe } from "../../views/probe/probe.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Cost } from "../../worker/jobs/cost.ts";
import { Latest } from "../../worker/latest.ts";
import { Fit } from "../../workspace/fit.ts";
import { isSampled } from "../adjustments/list.ts";
import type { Shell } from "../feature.ts";
import { Boundaries } from "../truth/boundaries.ts";

export const isProbing = ({ tool, workspace: { scene } }: Viewer): boolean =>
  scene.probe !== null || scene.layers.overlay || tool === "probe";

export class Tile {
  readonly plot: Plot;
  readonly probe: Probe;
  step: number | null = null;
  threshold = 0.5;
  readonly #shell: Shell;
  readonly #boundaries: Boundaries;
  readonly #costJob: Latest<"cost">;
  #cost: { answer: Cost; data: Encoded; spec: Spec } | undefined;

  constructor(shell: Shell, lane: number) {
    this.#shell = shell;
    this.plot = new Plot(shell, new Fit(lane, shell.update));
    this.probe = Probe.of(shell, this.plot);
    this.#boundaries = new Boundaries(shell, lane);
    this.#costJob = new Latest("cost", {
      lane,
      onUpdate: (answer, asked) => {
        this.#cost = { answer, ...asked };
      },
      onChange: shell.update,
    });
  }

  /** The last that was measured of this algorithm. */
  get cost(): Cost | undefined {
    return this.#cost?.spec.algorithm === this.plot.fit.subject?.spec.algorithm ? this.#cost?.answer : undefined;
  }

  get isCostCurrent(): boolean {
    const { subject, current } = this.plot.fit;
    return current && this.#cost?.data === subject?.data && isSameJson(this.#cost?.spec, subject?.spec);
  }

  /** Times the model that is shown. Other work would spoil the timing, and the timing would slow that work. */
  measure(isQuiet: boolean): void {
    const { subject } = this.plot.fit;
    if (!isQuiet || !subject) this.#costJob.stop();
    else if (!this.isCostCurrent) this.#costJob.want({ data: subject.data, spec: subject.spec });
  }

  get current(): boolean {
    return this.plot.current && this.probe.current && this.#boundaries.current;
  }

  /** Its scores, unless the regions are hidden. */
  get outcome() {
    return this.#shell.workspace.scene.layers.regions ? this.plot.fit.outcome : undefined;
  }

  /** The scene's step is the chosen model's alone, and its threshold is on the scale of that one algorithm's scores. */
  show(spec: Spec, isChosen: boolean, isFirst: boolean): void {
    const shell = this.#shell;
    const { scene } = shell.workspace;
    this.step = isChosen ? scene.step : null;
    this.threshold = spec.algorithm === scene.model.algorithm ? scene.threshold : 0.5;
    const model = { spec: { ...spec, task: taskOf(scene) }, step: this.step, threshold: this.threshold };
    const [hasMarks, hasTruth] = [isProbing(shell), scene.layers.truth || scene.layers.draws];
    if (hasMarks || isSampled(spec)) this.probe.update(this.threshold);
    else this.probe.stop();
    this.#boundaries.want(model);
    const hasLabels = scene.annotation.points.length > 0;
    const draw: Content["draw"] = (context, scale) => {
      if (hasTruth) this.#boundaries.draw(context, scale);
      if (hasLabels) drawLabels(shell, context, this.plot, isFirst);
      if (hasMarks) drawProbe(shell, context, this.probe);
    };
    const { pointStyle } = this.probe;
    this.plot.request({
      pointStyle: hasMarks ? pointStyle : { faded: pointStyle?.faded },
      draw: hasMarks || hasTruth || hasLabels ? draw : undefined,
    });
    this.plot.fit.want({ data: shell.workspace.projection.data, ...model }, shell.workspace.isDragging);
  }

  dispose(): void {
    this.plot.dispose();
    this.plot.fit.stop();
    this.probe.stop();
    this.#boundaries.stop();
    this.#costJob.stop();
  }
}

/** One compared model's plot, with the same layers as the main plot. */
import type { Spec } from "../../engine/types.ts";
import { drawProbe } from "../../explain/pen.ts";
import { Probe } from "../../explain/probe.ts";
import type { Lab } from "../../lab/lab.ts";
import { type Content, Plot } from "../../plot/plot.ts";
import { taskOf } from "../../scene/scene.ts";
import { isSampled } from "../adjustments/list.ts";
import { Boundaries } from "../truth/boundaries.ts";

export const isProbing = ({ scene, tool }: Lab): boolean =>
  scene.probe !== null || scene.layers.overlay || tool === "probe";

export class Tile {
  readonly plot: Plot;
  readonly probe: Probe;
  step: number | null = null;
  threshold = 0.5;
  readonly #lab: Lab;
  readonly #boundaries: Boundaries;

  constructor(lab: Lab, lane: number) {
    this.#lab = lab;
    this.plot = new Plot(lab, lane);
    this.probe = new Probe(lab, this.plot, lane);
    this.#boundaries = new Boundaries(lab, lane);
  }

  get current(): boolean {
    return this.plot.current && this.probe.current && this.#boundaries.current;
  }

  /** Its scores, unless the regions are hidden. */
  get outcome() {
    return this.#lab.scene.layers.regions ? this.plot.painter.outcome : undefined;
  }

  /** The scene's step is the chosen model's alone, and its threshold is on the scale of that one algorithm's scores. */
  show(spec: Spec, isChosen: boolean): void {
    const lab = this.#lab;
    const { scene } = lab;
    this.step = isChosen ? scene.step : null;
    this.threshold = spec.algorithm === scene.model.algorithm ? scene.threshold : 0.5;
    const model = { spec: { ...spec, task: taskOf(scene) }, step: this.step, threshold: this.threshold };
    const [hasMarks, hasTruth] = [isProbing(lab), scene.layers.truth || scene.layers.draws];
    if (hasMarks || isSampled(spec)) this.probe.update(this.threshold);
    else this.probe.stop();
    this.#boundaries.want(model);
    const draw: Content["draw"] = (context, scale) => {
      if (hasTruth) this.#boundaries.draw(context, scale);
      if (hasMarks) drawProbe(lab, context, this.probe);
    };
    const { pointStyle } = this.probe;
    this.plot.request({
      ...model,
      pointStyle: hasMarks ? pointStyle : { faded: pointStyle?.faded },
      draw: hasMarks || hasTruth ? draw : undefined,
    });
  }

  dispose(): void {
    this.plot.dispose();
    this.probe.stop();
    this.#boundaries.stop();
  }
}

/** What a plot's model says at the probe, and its marks. The main plot and the panels share one per lab. */
import type { Lab } from "../lab/lab.ts";
import type { Plot } from "../plot/plot.ts";
import type { PointStyle } from "../plot/points.ts";
import type { ProbeAnswer, ProbeRequest, Subject } from "../worker/jobs/explain.ts";
import { Latest } from "../worker/latest.ts";
import { PLOT_LANE } from "../worker/pool.ts";
import { Aim } from "./aim.ts";
import { pointStyleOf } from "./point-style.ts";

/** With more rows, the worker has let go of the last fit by the time it is busy with the next. */
const ROWS_KEPT_WHILE_BUSY = 5000;

export interface Reading extends ProbeAnswer {
  asked: ProbeRequest;
}

/** The model in a plot's picture. Asking about that one needs no new fit, and agrees with what is on screen. */
export function pictured({ plot }: { plot: Plot }): Subject | undefined {
  const { answered } = plot.painter;
  return answered && { data: answered.data, spec: answered.spec, step: answered.step };
}

export class Probe {
  static readonly #ofPlot = new WeakMap<Plot, Probe>();

  readonly plot: Plot;
  /** The row of the term that is being pointed at. */
  pointedRow: number | undefined;
  readonly #lab: Lab;
  readonly #job: Latest<"probe">;
  #reading: Reading | undefined;
  #pointStyle: PointStyle | undefined;

  /** `lane` is the plot's, whose worker has its fit. */
  constructor(lab: Lab, plot: Plot, lane: number) {
    this.#lab = lab;
    this.plot = plot;
    this.#job = new Latest("probe", {
      lane,
      onUpdate: (answer, asked) => {
        this.#reading = { ...answer, asked };
        this.#pointStyle = pointStyleOf(answer.shapes, asked.data);
      },
      onChange: () => {
        if (this.#job.error) this.#reading = undefined;
        lab.update();
      },
    });
  }

  static of(lab: Lab): Probe {
    const probe = Probe.#ofPlot.get(lab.plot) ?? new Probe(lab, lab.plot, PLOT_LANE);
    Probe.#ofPlot.set(lab.plot, probe);
    return probe;
  }

  /** None while the regions are hidden. Marks are by row, so those from before a deletion would land on the wrong points. */
  get reading(): Reading | undefined {
    const { layers, data } = this.#lab.scene;
    const fits = this.#reading && this.#reading.asked.data.targets.length <= data.x.length;
    return layers.regions && fits ? this.#reading : undefined;
  }

  get pointStyle(): PointStyle | undefined {
    return this.reading && this.#pointStyle;
  }

  get current(): boolean {
    return this.#job.current;
  }

  update(threshold = this.#lab.scene.threshold): void {
    const lab = this.#lab;
    const subject = pictured(this);
    if (!subject) this.stop();
    else if (this.plot.painter.current || subject.data.targets.length <= ROWS_KEPT_WHILE_BUSY) {
      const viewport = lab.projection.viewport(lab.scene.view);
      this.#job.want({ ...subject, viewport, focus: Aim.of(lab).focus, threshold });
    }
  }

  stop(): void {
    this.#job.stop();
    this.#reading = undefined;
  }
}

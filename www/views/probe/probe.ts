/** What a plot's model says at the probe, and its marks. The overlay and the panels share one. */

import { Latest } from "../../worker/latest.ts";
import type { Reading } from "../model/verdict.ts";
import type { Plot } from "../plot/plot.ts";
import type { PointStyle } from "../plot/points.ts";
import type { Viewer } from "../viewer.ts";
import { Aim } from "./aim.ts";
import { pointStyleOf } from "./point-style.ts";

/** With more rows, the worker has let go of the last fit by the time it is busy with the next. */
const ROWS_KEPT_WHILE_BUSY = 5000;

export class Probe {
  static readonly #ofPlot = new WeakMap<Plot, Probe>();

  readonly plot: Plot;
  /** The row of the term that is being pointed at. */
  pointedRow: number | undefined;
  readonly #viewer: Viewer;
  readonly #job: Latest<"probe">;
  #reading: Reading | undefined;
  #pointStyle: PointStyle | undefined;

  private constructor(viewer: Viewer, plot: Plot) {
    this.#viewer = viewer;
    this.plot = plot;
    this.#job = new Latest("probe", {
      lane: plot.fit.lane,
      onUpdate: (answer, asked) => {
        this.#reading = { ...answer, asked };
        this.#pointStyle = pointStyleOf(answer.shapes, asked.data);
      },
      onChange: () => {
        if (this.#job.error) this.#reading = undefined;
        viewer.update();
      },
    });
  }

  /** The one probe of a plot. */
  static of(viewer: Viewer, plot: Plot): Probe {
    const probe = Probe.#ofPlot.get(plot) ?? new Probe(viewer, plot);
    Probe.#ofPlot.set(plot, probe);
    return probe;
  }

  /** None while the regions are hidden. Marks are by row, so those from before a deletion would land on the wrong points. */
  get reading(): Reading | undefined {
    const { layers, data } = this.#viewer.workspace.scene;
    const fits = this.#reading && this.#reading.asked.data.targets.length <= data.x.length;
    return layers.regions && fits ? this.#reading : undefined;
  }

  get pointStyle(): PointStyle | undefined {
    return this.reading && this.#pointStyle;
  }

  get current(): boolean {
    return this.#job.current;
  }

  update(threshold = this.#viewer.workspace.scene.threshold): void {
    const viewer = this.#viewer;
    const { subject, current } = this.plot.fit;
    if (!subject) this.stop();
    else if (current || subject.data.targets.length <= ROWS_KEPT_WHILE_BUSY) {
      const viewport = viewer.workspace.projection.viewport(viewer.workspace.scene.view);
      this.#job.want({ ...subject, viewport, focus: Aim.of(viewer).focus, threshold });
    }
  }

  stop(): void {
    this.#job.stop();
    this.#reading = undefined;
  }
}

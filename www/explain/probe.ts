/** Where the probe is and what the model says there. The plot's marks and the panels share one per lab. */
import type { Focus } from "../engine/shown.ts";
import type { Lab } from "../lab/lab.ts";
import type { Position } from "../scene/scene.ts";
import { middleOf } from "../scene/view.ts";
import type { ProbeAnswer, ProbeRequest, Subject } from "../worker/jobs/explain.ts";
import { Latest } from "../worker/latest.ts";
import { PLOT_LANE } from "../worker/pool.ts";

/** With more rows, the worker has let go of the last fit by the time it is busy with the next. */
const ROWS_KEPT_WHILE_BUSY = 5000;

export interface Reading extends ProbeAnswer {
  asked: ProbeRequest;
}

/** The model in the plot's picture. Asking about that one needs no new fit, and agrees with what is on screen. */
export function pictured(lab: Lab): Subject | undefined {
  const { answered } = lab.plot.painter;
  return answered && { data: answered.data, spec: answered.spec, step: answered.step };
}

export class Probe {
  static readonly #ofLab = new WeakMap<Lab, Probe>();

  reading: Reading | undefined;
  /** The row of the term that is being pointed at. */
  pointedRow: number | undefined;
  readonly #lab: Lab;
  readonly #job: Latest<"probe">;

  private constructor(lab: Lab) {
    this.#lab = lab;
    this.#job = new Latest("probe", {
      lane: PLOT_LANE,
      onUpdate: (answer, asked) => {
        this.reading = { ...answer, asked };
      },
      onChange: () => {
        if (this.#job.error) this.reading = undefined;
        lab.update();
      },
    });
  }

  static of(lab: Lab): Probe {
    const probe = Probe.#ofLab.get(lab) ?? new Probe(lab);
    Probe.#ofLab.set(lab, probe);
    return probe;
  }

  /** Pinned, or under the pointer. The Why panel always has a point to explain. */
  get position(): Position | undefined {
    const { scene, ui, features } = this.#lab;
    return scene.probe ?? ui.hover ?? (features.panel === "why" ? middleOf(scene.view) : undefined);
  }

  get focus(): Focus {
    const { projection, ui } = this.#lab;
    const { position } = this;
    return { probe: position && projection.modelRow(projection.rowAt(position)), part: ui.part };
  }

  get current(): boolean {
    return this.#job.current;
  }

  update(): void {
    const lab = this.#lab;
    const subject = pictured(lab);
    if (!subject) this.stop();
    else if (lab.plot.painter.current || subject.data.targets.length <= ROWS_KEPT_WHILE_BUSY) {
      const { view, threshold } = lab.scene;
      this.#job.want({ ...subject, viewport: lab.projection.viewport(view), focus: this.focus, threshold });
    }
  }

  stop(): void {
    this.#job.stop();
    this.reading = undefined;
  }
}

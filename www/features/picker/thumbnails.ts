/** Small plots of several models on the scene's points. They are fitted one at a time, away from the plot's worker. */
import type { Spec } from "../../engine/types.ts";
import { Plot } from "../../views/plot/plot.ts";
import type { Viewer } from "../../views/viewer.ts";
import { Fit } from "../../workspace/fit.ts";

/** A slow model gives way to those behind it after this long, and gets its turn again at the end. */
const PATIENCE_MS = 1500;
const LANE = 1;

export class Thumbnails {
  readonly plots: Plot[];
  readonly #viewer: Viewer;
  readonly #specs: readonly Spec[];
  readonly #waiting: number[];
  readonly #slow = new Set<number>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(viewer: Viewer, specs: readonly Spec[]) {
    this.#viewer = viewer;
    this.#specs = specs;
    this.plots = specs.map(() => new Plot(viewer, new Fit(LANE, viewer.update)));
    this.#waiting = [...specs.keys()];
  }

  update(): void {
    const { scene, projection } = this.#viewer.workspace;
    for (const plot of this.plots) plot.request({ isThumbnail: true });
    // Hidden regions are for a class to guess.
    while (scene.layers.regions && this.#waiting.length > 0) {
      const [first] = this.#waiting;
      const { fit } = this.plots[first];
      fit.want({ data: projection.data, spec: this.#specs[first], step: null, threshold: 0.5 });
      if (!fit.current) {
        if (!this.#slow.has(first)) this.#timer ??= setTimeout(() => this.#postpone(first), PATIENCE_MS);
        return;
      }
      this.#advance();
    }
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const plot of this.plots) {
      plot.dispose();
      plot.fit.stop();
    }
  }

  #advance(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waiting.shift();
  }

  #postpone(index: number): void {
    this.#slow.add(index);
    if (this.#waiting.length === 1) return;
    this.plots[index].fit.stop();
    this.#advance();
    this.#waiting.push(index);
    this.#viewer.update();
  }
}

/** The loss's contours over two weights, and the solvers' paths across them. */
import type { Descent } from "../../engine/generated.ts";
import { chart, type Line, type Picker, type Plot, type Tone } from "../../views/charts/index.ts";
import type { Viewer } from "../../views/viewer.ts";
import { Latest } from "../../worker/latest.ts";

const TONES: readonly Tone[] = ["ink", 6, 2];
const STROKES = [undefined, undefined, "dashed"] as const;

export class SolversView {
  readonly #viewer: Viewer;
  readonly #job: Latest<"descent">;
  #shown: Descent | undefined;

  constructor(viewer: Viewer, lane: number) {
    this.#viewer = viewer;
    this.#job = new Latest("descent", {
      lane,
      onUpdate: (descent) => {
        this.#shown = descent;
      },
      onChange: viewer.update,
    });
  }

  get current(): boolean {
    return this.#job.current;
  }

  /** It needs no fit, so a slow model does not hold it up. */
  update(): void {
    const { request, projection, scene } = this.#viewer.workspace;
    const { axes = [0, 1] } = projection.viewport(scene.view);
    this.#job.want({ data: request.data, spec: request.spec, axes });
  }

  dispose(): void {
    this.#job.stop();
  }

  render(absent: (sentence: string) => unknown): unknown {
    const { t, say, wording } = this.#viewer;
    if (this.#job.error) return absent(say(this.#job.error));
    return this.#shown ? chart(this.#plot(this.#shown), wording) : absent(t("explain.waiting"));
  }

  #plot({ labels, ranges, levels, paths, own, about }: Descent): Plot {
    const { t, say, workspace } = this.#viewer;
    // The paths of another model's stand-in have nothing to do with its timeline.
    const step = own === null ? null : workspace.scene.step;
    const reached = paths.map(({ x }) => Math.min(step ?? x.length, x.length - 1));
    const lines = paths.map(({ name, x, y, losses, end }, i): Line => {
      const count = reached[i] + 1;
      const params = { end, loss: losses[reached[i]], step: reached[i] };
      return {
        name: say(name),
        x: x.slice(0, count),
        y: y.slice(0, count),
        tone: TONES[i],
        stroke: i === own ? "bold" : STROKES[i],
        dotted: true,
        labels: losses.slice(0, count).map((loss, step) => t("descent.step", { step, loss })),
        reading: t(count < x.length ? "descent.reading.step" : "descent.reading.end", params),
      };
    });
    const [x, y] = [0, 1].map((axis) => ({ label: say(labels[axis]), range: ranges[axis] }));
    const heights = { high: levels[0]?.loss ?? null, low: levels.at(-1)?.loss ?? null };
    const plot: Plot = {
      kind: "plot",
      title: t("descent.title"),
      square: true,
      x,
      y,
      areas: levels,
      lines,
      summary: [...about.map((sentence) => say(sentence)), t("descent.levels", heights)].join(" "),
      stale: !this.#job.current,
    };
    if (own === null) return plot;

    const stops = paths[own].x.map((x, i) => ({ x, y: paths[own].y[i] }));
    const picker: Picker = {
      label: t("timeline.step"),
      stops,
      current: reached[own],
      reading: t("timeline.position", { step: reached[own], steps: stops.length - 1 }),
      pick: (stop) => workspace.look({ step: stop < (workspace.fit.outcome?.steps ?? 0) ? stop : null }),
    };
    const summary = `${plot.summary} ${t("descent.ring")}`;
    return { ...plot, summary, picker, rings: [stops[reached[own]]], hint: t("descent.hint") };
  }
}

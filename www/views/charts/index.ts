/**
 * Charts for Lit templates: `${chart({ kind: "bars", … }, words)}`, or `${viewChart(view, viewer)}` for
 * a model's view. `words` must hold the `explain` pack. Colours are the host's `--lab-` properties.
 */
import { AsyncDirective, directive } from "lit/async-directive.js";
import type { View } from "../../engine/shown.ts";
import type { Message } from "../../engine/types.ts";
import type { Wording } from "../../engine/wording.ts";
import type { Palette } from "../palette.ts";
import type { Viewer } from "../viewer.ts";
import { Figure } from "./figure.ts";
import type { Bars, Chart, Line, Plot } from "./types.ts";

export type * from "./types.ts";

const MOST_BARS = 20;

class ChartDirective extends AsyncDirective {
  #figure: Figure | undefined;

  render(description: Chart, words: Wording): HTMLElement {
    if (!this.#figure) {
      this.#figure = new Figure(description, words);
      if (this.isConnected) this.#figure.watch();
    }
    this.#figure.show(description, words);
    return this.#figure.element;
  }

  override disconnected(): void {
    this.#figure?.unwatch();
  }

  override reconnected(): void {
    this.#figure?.watch();
  }
}

export const chart = directive(ChartDirective);

export const nearestIndex = (values: readonly number[], target: number): number =>
  values.reduce((best, value, i) => (Math.abs(value - target) < Math.abs(values[best] - target) ? i : best), 0);

/** Of many bars, only the largest. */
export function largestBars(bars: Bars, words: Wording): Bars {
  const { values, labels, tones } = bars;
  if (values.length <= MOST_BARS) return bars;
  const kept = [...values.keys()].sort((a, b) => Math.abs(values[b]) - Math.abs(values[a])).slice(0, MOST_BARS);
  const note = words.text("chart.largest", { shown: MOST_BARS, count: values.length });
  return {
    ...bars,
    labels: kept.map((i) => labels[i]),
    values: kept.map((i) => values[i]),
    tones: tones && kept.map((i) => tones[i]),
    summary: `${bars.summary ?? ""} ${note}`.trim(),
  };
}

type Curve = Extract<View, { kind: "curve" }>;

/** `set` is called all along a gesture, and `release` at its end. */
interface Setter {
  set(param: string, value: number): void;
  release(): void;
}

const STYLES: Pick<Line, "tone" | "stroke">[] = [
  { tone: "accent", stroke: "bold" },
  { tone: "ink", stroke: "dashed" },
  { tone: "muted" },
];

/** A series that is named after a class has its colour. */
const styleOf = ({ params }: Message, i: number, palette: Palette) =>
  typeof params.class === "number" ? { tone: palette.lookOf(params.class) } : (STYLES[i] ?? { tone: i });

function curve(view: Curve, { wording: words, palette }: Viewer, setter?: Setter): Plot {
  const { series, stepped, marker, param } = view;
  const xs = [...new Set(series.flatMap(({ x }) => x))].filter(Number.isFinite).sort((a, b) => a - b);
  const label = words.say(view.xLabel);
  const plot: Plot = {
    kind: "plot",
    title: words.say(view.title),
    // A setting that runs through orders of magnitude would be squeezed against one end.
    x:
      param !== null && xs[0] > 0 && xs[xs.length - 1] >= 1000 * xs[0]
        ? { label, log: true }
        : { label, integer: xs.every(Number.isInteger) },
    y: {
      label: words.say(view.yLabel),
      log: view.logY && series.some(({ y }) => y.some((value) => value > 0)),
      integer: series.every(({ y }) => y.every(Number.isInteger)),
    },
    lines: series.map(({ name, x, y }, i) => ({ name: words.say(name), x, y, stepped, ...styleOf(name, i, palette) })),
    marker: marker === null ? undefined : { x: marker },
  };
  if (param === null || !setter) return plot;
  const picker = {
    label,
    stops: xs.map((x) => ({ x })),
    current: nearestIndex(xs, marker ?? xs[0]),
    reading: words.say(marker),
    pick: (stop: number) => setter.set(param, xs[stop]),
    release: setter.release,
  };
  return { ...plot, picker };
}

/** A model's `curve` or `bars` view. Dragging on a curve that names a parameter sets it through `setter`. */
export function viewChart(view: Extract<View, { kind: "curve" | "bars" }>, viewer: Viewer, setter?: Setter) {
  const words = viewer.wording;
  if (view.kind === "curve") return chart(curve(view, viewer, setter), words);
  const labels = view.labels.map((label) => words.say(label));
  const bars: Bars = { kind: "bars", title: words.say(view.title), x: { label: "" }, labels, values: view.values };
  return chart(largestBars(bars, words), words);
}

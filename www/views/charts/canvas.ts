/** Draws a chart on a canvas at device resolution, and finds places on it. */
import initCharts, { draw } from "#wasm/charts";
import { assetUrl } from "../../engine/assets.ts";
import type { ChartFrame } from "../../engine/generated.ts";
import { type Palette, toLayers } from "./layers.ts";
import { chartTicks } from "./ticks.ts";
import type { Chart, Place } from "./types.ts";

let loading: Promise<unknown> | undefined;

/** Fetches the module once. After a failure the next chart tries again. */
export function loadCharts(): Promise<unknown> {
  loading ??= fetch(assetUrl("charts.wasm"))
    .then(async (response) => initCharts({ module_or_path: await response.arrayBuffer() }))
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** Draws what belongs on `canvas`, whose styles give the font, on a context of the same shape and any size. */
export function drawChart(
  context: CanvasRenderingContext2D,
  canvas: HTMLCanvasElement,
  chart: Chart,
  palette: Palette,
): ChartFrame {
  const { fontFamily: font, fontSize } = getComputedStyle(canvas);
  const em = (Number.parseFloat(fontSize) * context.canvas.width) / canvas.clientWidth;
  const [ink, muted, line, surface] = (["ink", "muted", "line", "surface"] as const).map(palette);
  // An axis of names has no need to ask.
  const ticks = (axis: number, low: number, high: number, most: number) =>
    chartTicks(axis === 1 && chart.kind === "plot" ? chart.y : chart.x, [low, high], most);
  context.lineJoin = "round";
  return draw(context.canvas, { ...toLayers(chart, palette), theme: { ink, muted, line, surface, font, em } }, ticks);
}

/** Returns nothing for a canvas that is not laid out. */
export function paint(canvas: HTMLCanvasElement, chart: Chart, palette: Palette): ChartFrame | undefined {
  const { clientWidth, clientHeight } = canvas;
  const context = canvas.getContext("2d");
  if (clientWidth === 0 || clientHeight === 0 || !context) return undefined;
  // Setting the size also clears the canvas.
  canvas.width = Math.round(clientWidth * devicePixelRatio);
  canvas.height = Math.round(clientHeight * devicePixelRatio);
  return drawChart(context, canvas, chart, palette);
}

/** The index of the place nearest to a device pixel. */
export function nearest(chart: Chart, frame: ChartFrame, places: readonly Place[], pixel: readonly number[]): number {
  const logs = chart.kind === "plot" ? [chart.x.log, chart.y.log] : [];
  const offset = (axis: number, value: number | undefined) => {
    if (value === undefined) return 0;
    const [[from, to], [low, high]] = [frame.pixels[axis], frame.ranges[axis]];
    const share = ((logs[axis] ? Math.log10(value) : value) - low) / (high - low);
    const downwards = chart.kind === "bars" && axis === 1;
    return from + (downwards ? 1 - share : share) * (to - from) - pixel[axis];
  };
  const distances = places.map(({ x, y }) => Math.hypot(offset(0, x), offset(1, y)));
  return distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0);
}

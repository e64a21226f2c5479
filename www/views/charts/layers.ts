/** Turns a chart into the layers that `src/charts/layer.rs` draws. */
import type { Rgb } from "../../engine/colouring.ts";
import { reversed } from "../../engine/lists.ts";
import { formatNumber, formatPercent } from "../../engine/numbers.ts";
import { extent } from "../../scene/view.ts";
import type { Axis, Bars, Chart, Heat, Line, Place, Plot, Tone, Values } from "./types.ts";

export type Palette = (tone: Tone | "line" | "surface") => Rgb;

export const format = (axis: Axis, value: number): string =>
  axis.percent && Number.isFinite(value) ? formatPercent(value) : formatNumber(value);

export const finite = (values: Values): number[] => values.filter((value): value is number => Number.isFinite(value));

const gapped = (values: Values) => values.map((value) => value ?? Number.NaN);
const columns = (places: readonly Required<Place>[]) => ({ x: places.map((p) => p.x), y: places.map((p) => p.y) });

/** In ems. */
const WIDTHS = { bold: 0.22, plain: 0.14, dashed: 0.14, thin: 0.1, guide: 0.08 };

function lineLayers({ x, y, tone, stroke, stepped = false, dotted, spread }: Line, palette: Palette) {
  const colour = palette(tone);
  const width = WIDTHS[stroke ?? "plain"];
  const edge = (side: number) => gapped(y).map((value, i) => Math.max(value + side * (spread?.[i] ?? 0), 0));
  return [
    ...(spread ? [{ band: { x, low: edge(-1), high: edge(1), colour } }] : []),
    { line: { x, y: gapped(y), colour, width, dashed: stroke === "dashed" || stroke === "guide", stepped } },
    ...(dotted ? [{ dots: { x, y: gapped(y), colour, radius: width + 0.08 } }] : []),
  ];
}

function plotLayers({ x, y, lines = [], groups = [], areas = [], marker, rings = [] }: Plot, palette: Palette) {
  const ink = palette("ink");
  const radius = groups.reduce((count, group) => count + group.x.length, 0) > 400 ? 0.18 : 0.27;
  const drawn = (...strokes: (keyof typeof WIDTHS)[]) =>
    lines.filter(({ stroke }) => strokes.includes(stroke ?? "plain")).flatMap((line) => lineLayers(line, palette));
  const layers: object[] = [
    ...areas.map(({ x, y }) => ({ area: { x, y, colour: palette("accent") } })),
    ...drawn("thin", "plain", "dashed"),
    ...drawn("bold"),
    ...groups.map(({ x, y, tone }) => ({
      points: { x, y, colour: palette(tone), radius, shape: typeof tone === "number" ? tone : 0 },
    })),
    ...drawn("guide"),
    { rings: { ...columns(rings), colour: ink, radius: 0.55 } },
  ];
  if (marker?.x !== undefined && marker.y === undefined) layers.push({ rule: { x: marker.x, colour: ink } });
  else if (marker) layers.push({ points: { x: [marker.x], y: [marker.y], colour: ink, radius: 0.45, shape: 0 } });
  return { x, y, layers };
}

function barLayers({ x, labels, values, tones }: Bars, palette: Palette) {
  const bars = {
    values: reversed(values),
    texts: values.map((value) => format(x, value)).reverse(),
    colours: values.map((_, i) => palette(tones?.[i] ?? "accent")).reverse(),
  };
  return { x, y: { names: reversed(labels) }, layers: [{ bars }] };
}

function heatLayers({ x, y, value: axis, values, lowIsStrong, marker, rings = [] }: Heat, palette: Palette) {
  const [low, high] = extent(finite([...values, ...(axis.include ?? [])])) ?? [0, 0];
  const share = (value: number) => (high > low ? (value - low) / (high - low) : value * 0 + 0.5);
  // Shading by rank tells the best cells apart, however bad the worst are.
  const known = finite(values);
  const beaten = (value: number) => known.filter((other) => other >= value).length / known.length;
  const shades = gapped(values).map((value) => (lowIsStrong ? (1 - share(value)) * beaten(value) : share(value)));
  const text = (value: number) => (axis.percent ? formatNumber(Math.round(value * 100)) : formatNumber(value, 2));
  const texts = values.map((value) => (value === null ? "" : text(value)));
  const layers = [
    { cells: { shades, texts, colour: palette("accent"), outlined: marker } },
    { rings: { ...columns(rings), colour: palette("surface"), radius: 0.85 } },
  ];
  return { x, y, layers };
}

export function toLayers(chart: Chart, palette: Palette): object {
  if (chart.kind === "plot") return plotLayers(chart, palette);
  return chart.kind === "bars" ? barLayers(chart, palette) : heatLayers(chart, palette);
}

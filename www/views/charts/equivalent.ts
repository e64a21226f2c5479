/** A chart in words and in a table, and what the picture has to leave out. */
import type { Wording } from "../../engine/wording.ts";
import { extent } from "../../scene/view.ts";
import { finite, format } from "./layers.ts";
import type { Axis, Chart, Line, Plot, Values } from "./types.ts";

export interface Table {
  header: string[];
  rows: string[][];
}

const dataLines = ({ lines = [] }: Plot) => lines.filter((line) => line.stroke !== "guide");
const cell = (axis: Axis, value: number | null) => (value === null ? "–" : format(axis, value));

/** Each point of the chart, as its coordinates with their axes. */
function measurements(chart: Chart): [Axis, number | null][][] {
  if (chart.kind !== "plot")
    return chart.values.map((value) => [[chart.kind === "bars" ? chart.x : chart.value, value]]);
  return [...dataLines(chart), ...(chart.groups ?? [])].flatMap(({ x, y }) =>
    y.map((value, i): [Axis, number | null][] => [
      [chart.x, x[i]],
      [chart.y, value],
    ]),
  );
}

/** Whether there is anything to draw, and why some of it is not drawn. */
export function omissions(chart: Chart, words: Wording): { empty: boolean; notes: string[] } {
  const known = measurements(chart).filter((point) => point.every(([, value]) => value !== null));
  const real = known.filter((point) => point.every(([, value]) => Number.isFinite(value)));
  const drawn = real.filter((point) => point.every(([axis, value]) => !axis.log || Number(value) > 0));
  const notes = [];
  if (known.length === 0 && !chart.busy) notes.push(words.text("chart.empty"));
  if (real.length < known.length) notes.push(words.text("chart.infinite", { count: known.length - real.length }));
  if (drawn.length < real.length) notes.push(words.text("chart.notPositive", { count: real.length - drawn.length }));
  return { empty: drawn.length === 0 && !chart.busy, notes };
}

function describeLine({ name, x, y }: Line, chart: Plot, words: Wording): string {
  const values = finite(y);
  const [lowest, highest] = extent(values) ?? [];
  if (lowest === undefined) return "";
  const [first, last, low] = [values[0], values[values.length - 1], lowest].map((value) => format(chart.y, value));
  if (lowest === highest) return words.text("chart.flat", { name, value: low });
  return words.text("chart.line", { name, first, last, low, at: format(chart.x, x[y.indexOf(lowest)]) });
}

function describeExtremes(values: Values, axis: Axis, name: (index: number) => string, words: Wording): string {
  const ends = extent(finite(values));
  if (!ends) return "";
  const [low, high] = ends;
  const [bottom, top] = [low, high].map((value) => name(values.indexOf(value)));
  return words.text("chart.extremes", { top, high: format(axis, high), bottom, low: format(axis, low) });
}

export function describe(chart: Chart, words: Wording): string {
  if (chart.kind === "bars") return describeExtremes(chart.values, chart.x, (i) => chart.labels[i], words);
  if (chart.kind === "heat") {
    const { x, y } = chart;
    const name = (i: number) =>
      `${x.label} ${x.names[i % x.names.length]} × ${y.label} ${y.names[Math.floor(i / x.names.length)]}`;
    return describeExtremes(chart.values, chart.value, name, words);
  }
  return [
    ...dataLines(chart).map((line) => describeLine(line, chart, words)),
    ...(chart.groups ?? []).map(({ name, x }) => words.text("chart.points", { name, count: x.length })),
  ].join(" ");
}

function tabulatePlot(chart: Plot): Table {
  const { x, y, groups = [] } = chart;
  const lines = dataLines(chart);
  const shareX = (line: Line) => line.x.length === lines[0].x.length && line.x.every((at, i) => at === lines[0].x[i]);
  if (groups.length === 0 && lines.length > 0 && lines.every((line) => shareX(line) && !line.labels)) {
    return {
      header: [x.label, ...(lines.length > 1 ? lines.map((line) => line.name) : [y.label])],
      rows: lines[0].x.map((at, i) => [cell(x, at), ...lines.map((line) => cell(y, line.y[i]))]),
    };
  }
  // Points come first, since the table is cut short and a curve may have hundreds of samples.
  const rows = [...groups, ...lines].flatMap((series) =>
    series.x.map((at, i) => {
      const label = series.labels ? `${series.name}, ${series.labels[i]}` : series.name;
      return [label, cell(x, at), cell(y, series.y[i])];
    }),
  );
  return { header: ["", x.label, y.label], rows };
}

export function tabulate(chart: Chart): Table {
  if (chart.kind === "plot") return tabulatePlot(chart);
  if (chart.kind === "bars") {
    const rows = chart.labels.map((label, i) => [label, cell(chart.x, chart.values[i])]);
    return { header: ["", chart.x.label || chart.title], rows };
  }
  const { x, y, value, values } = chart;
  const row = (name: string, i: number) => [
    name,
    ...x.names.map((_, j) => cell(value, values[i * x.names.length + j])),
  ];
  return { header: [y.label && `${y.label} \\ ${x.label}`, ...x.names], rows: y.names.map(row).reverse() };
}

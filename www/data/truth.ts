/** The best that any classifier can do on a generated shape: the class whose density is highest. */
import { sorted } from "../engine/lists.ts";
import type { Source } from "./generate.ts";
import { CLASS_SHAPES, type Piece } from "./shapes.ts";

/** Samples along a curve, or across a box, in the integral. */
const SAMPLES = 160;
/** A shape with no noise is given this much, so that the nearest class wins off its curves. */
const LEAST_BLUR = 0.01;
/** A term this far below the largest, in logarithms, adds nothing. */
const NEGLIGIBLE = 16;

/** A Gaussian, or a blurred box: its log-density is a term in x plus a term in y. */
interface Kernel {
  alongX: number[];
  alongY: number[];
}

function logSumExp(terms: Float64Array): number {
  let top = Number.NEGATIVE_INFINITY;
  for (const term of terms) if (term > top) top = term;
  let sum = 0;
  for (const term of terms) if (term > top - NEGLIGIBLE) sum += Math.exp(term - top);
  return top + Math.log(sum);
}

const spread = (count: number) => Float64Array.from({ length: count }, (_, i) => (i + 0.5) / count);

function logDensities(places: readonly number[], centre: number, width: number, blur: number): number[] {
  const deviation = Math.max(blur, LEAST_BLUR, width / SAMPLES);
  const centres = spread(width > 0 ? SAMPLES : 1).map((share) => centre + (share - 0.5) * width);
  const logScale = Math.log(deviation * centres.length);
  return places.map((place) => logSumExp(centres.map((at) => -0.5 * ((place - at) / deviation) ** 2)) - logScale);
}

function kernels({ curve, box = [0, 0], blur, weight }: Piece, xs: readonly number[], ys: readonly number[]): Kernel[] {
  const isPoint = `${curve(0.1)}` === `${curve(0.6)}`;
  const centres = [...spread(isPoint ? 1 : SAMPLES)].map(curve);
  return centres.map(([x, y]) => ({
    alongX: logDensities(xs, x, box[0], blur[0]).map((log) => log + Math.log(weight / centres.length)),
    alongY: logDensities(ys, y, box[1], blur[1]),
  }));
}

/** Returns a function that gives, at `xs[col]` and `ys[row]`, the likeliest class and its lead in log-odds. */
export function bestClasses(source: Source, xs: readonly number[], ys: readonly number[]) {
  const pieces = CLASS_SHAPES[source.shape].pieces(source.classes, source.noise);
  const classes = Array.from({ length: source.classes }, (_, label) => {
    const parts = pieces.filter((piece) => piece.label === label).flatMap((piece) => kernels(piece, xs, ys));
    return { parts, terms: new Float64Array(parts.length) };
  });
  return (col: number, row: number): [label: number, lead: number] => {
    const logs = classes.map(({ parts, terms }) => {
      for (let i = 0; i < parts.length; i++) terms[i] = parts[i].alongX[col] + parts[i].alongY[row];
      return logSumExp(terms);
    });
    const [top, next] = sorted(logs, (a, b) => b - a);
    return [logs.indexOf(top), top - next];
  };
}

/** Draws points from a built-in shape. */
import { randomNormal } from "d3-random";
import { compareLabels } from "../engine/encode.ts";
import type { Label, Row, Task } from "../engine/types.ts";
import { CLASS_CURVES, doseChances, VALUE_CURVES } from "./curves.ts";
import { noiseNames, withNoise } from "./noise.ts";
import type { SceneData } from "./rows.ts";
import { firstIds } from "./rows.ts";
import { CLASS_SHAPES, type Piece, VALUE_SHAPES } from "./shapes.ts";
import { seeded, splitRows } from "./split.ts";

export interface Source {
  shape: string;
  size: number;
  /** From 0 to 1. */
  noise: number;
  /** Ignored for regression. */
  classes: number;
  seed: number;
  /** What its classes are called, in place of A, B and so on. */
  names?: readonly Label[];
  /** How many columns of noise follow the shape's own. None if absent. */
  noiseColumns?: number;
}

/** In the order of the gallery. */
export const SHAPES: Record<Task, Record<string, { noise: number; size?: number; classes?: number }>> = {
  classify: { ...CLASS_SHAPES, ...CLASS_CURVES },
  regress: { ...VALUE_CURVES, ...VALUE_SHAPES },
};
const DEFAULT_SHAPES = { classify: "moons", regress: "hills" };
export const SOURCE_LIMITS = { size: [1, 50_000], noise: [0, 1], classes: [2, 8], noiseColumns: [0, 100] } as const;
const CLASS_NAMES = "ABCDEFGH";
/** The standard deviation of a regression target at noise 1. */
const VALUE_NOISE = 0.25;

export function completeSource(given: Partial<Source>, task: Task): Source {
  const shape = given.shape ?? DEFAULT_SHAPES[task];
  const { size = 200, noise, classes = 2 } = SHAPES[task][shape];
  return { shape, size, noise, classes, seed: 1, ...given };
}

/** A name for every class that a generator can have, no two alike. */
export const classNamesOf = ({
  shape,
  names = shape in CLASS_CURVES ? firstIds(CLASS_NAMES.length) : [],
}: Source): Label[] =>
  [...new Set([...names, ...CLASS_NAMES.slice(names.length), ...CLASS_NAMES])].slice(0, CLASS_NAMES.length);

/** The columns that a shape itself has, which come before any noise. */
export const shapeAxes = ({ shape }: Source, task: Task): [number] | [number, number] =>
  shape in (task === "classify" ? CLASS_CURVES : VALUE_CURVES) ? [0] : [0, 1];

const rounded = (value: number) => Number(value.toFixed(Math.abs(value) < 100 ? 3 : 1)) + 0;

/** Deals pieces out in proportion to their weights, so that even a small draw is balanced. */
function dealer(pieces: Piece[]): () => Piece {
  const total = pieces.reduce((sum, { weight }) => sum + weight, 0);
  const owed = pieces.map(() => 0);
  return () => {
    pieces.forEach(({ weight }, i) => {
      owed[i] += weight;
    });
    const next = owed.indexOf(Math.max(...owed));
    owed[next] -= total;
    return pieces[next];
  };
}

/** The target is a value, or the index of a class. */
type Draw = () => [row: Row, target: number];

function onPlane({ shape, noise, classes }: Source, task: Task, random: () => number, normal: () => number): Draw {
  if (task === "regress") {
    return () => {
      const point = [rounded(6 * random() - 3), rounded(6 * random() - 3)];
      const value = VALUE_SHAPES[shape].value(point[0], point[1]) + VALUE_NOISE * noise * normal();
      return [point, rounded(Math.min(1, Math.max(0, value)))];
    };
  }
  const deal = dealer(CLASS_SHAPES[shape].pieces(classes, noise));
  return () => {
    const { label, curve, box, blur } = deal();
    const scatter = (along: number, i: number) =>
      rounded(along + (box?.[i] ?? 0) * (random() - 0.5) + blur[i] * normal());
    return [curve(random()).map(scatter), label];
  };
}

function onCurve({ shape, noise, classes }: Source, task: Task, random: () => number, normal: () => number): Draw {
  let share = random();
  return () => {
    // Steps of the golden ratio leave no wide gap, even among ten points.
    share = (share + 0.6180339887) % 1;
    const x = rounded(6 * share - 3);
    let lot = random();
    if (task === "classify") {
      const chances = doseChances(x, classes, noise);
      let label = 0;
      for (; label < classes - 1 && lot >= chances[label]; label++) lot -= chances[label];
      return [[x], label];
    }
    const { mean, strays = 0 } = VALUE_CURVES[shape];
    const thrown = (0.2 + 0.1 * random()) * (lot < strays / 2 ? 1 : lot < strays ? -1 : 0);
    return [[x], rounded(mean(x) + thrown + VALUE_NOISE * noise * normal())];
  };
}

/** With one seed, more points or columns add to the same ones, and more noise moves each further the same way. */
export function generate(source: Source, task: Task, testShare: number): SceneData {
  const { size, classes, seed, noiseColumns = 0 } = source;
  const [random, noiseRandom] = [seeded(seed), seeded(seed ^ 0x2c1b3c6d)];
  const signal = shapeAxes(source, task).length;
  const draw = (signal === 1 ? onCurve : onPlane)(source, task, random, randomNormal.source(random)());
  const [x, targets]: [Row[], number[]] = [[], []];
  for (let row = 0; row < size; row++) {
    const [cells, target] = draw();
    x.push(withNoise(cells, signal, noiseColumns, noiseRandom));
    targets.push(target);
  }
  const test = splitRows(targets, task === "classify", testShare, seed);
  const names = task === "regress" ? [] : classNamesOf(source).slice(0, classes);
  const y = task === "regress" ? targets : targets.map((index) => names[index]);
  names.sort(compareLabels);
  const features = [...["x", "y"].slice(0, signal), ...noiseNames(noiseColumns)];
  return { x, y, features, test, classes: names, target: "", ids: firstIds(size) };
}

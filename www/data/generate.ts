/** Draws points from a built-in shape. */
import { randomNormal } from "d3-random";
import { compareLabels } from "../engine/encode.ts";
import type { Label, Task } from "../engine/types.ts";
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
}

export const SHAPES = { classify: CLASS_SHAPES, regress: VALUE_SHAPES };
export const SOURCE_LIMITS = { size: [1, 50_000], noise: [0, 1], classes: [2, 8] } as const;
const CLASS_NAMES = "ABCDEFGH";
/** The standard deviation of a regression target at noise 1. */
const VALUE_NOISE = 0.25;

export function completeSource(given: Partial<Source>, task: Task): Source {
  const shape = given.shape ?? Object.keys(SHAPES[task])[0];
  return {
    shape,
    size: 200,
    noise: SHAPES[task][shape].noise,
    classes: CLASS_SHAPES[shape]?.classes ?? 2,
    seed: 1,
    ...given,
  };
}

/** A name for every class that a generator can have, no two alike. */
export const classNamesOf = ({ names = [] }: Source): Label[] =>
  [...new Set([...names, ...CLASS_NAMES.slice(names.length), ...CLASS_NAMES])].slice(0, CLASS_NAMES.length);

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

/** With one seed, more points add to the same ones, and more noise moves each further the same way. */
export function generate(source: Source, task: Task, testShare: number): SceneData {
  const { shape, size, noise, classes, seed } = source;
  const random = seeded(seed);
  const normal = randomNormal.source(random)();
  const [x, y]: [number[][], Label[]] = [[], []];
  const deal = task === "classify" ? dealer(CLASS_SHAPES[shape].pieces(classes, noise)) : undefined;
  for (let row = 0; row < size; row++) {
    if (deal) {
      const { label, curve, box, blur } = deal();
      x.push(
        curve(random()).map((along, i) => rounded(along + (box?.[i] ?? 0) * (random() - 0.5) + blur[i] * normal())),
      );
      y.push(CLASS_NAMES[label]);
    } else {
      const point = [rounded(6 * random() - 3), rounded(6 * random() - 3)];
      const value = VALUE_SHAPES[shape].value(point[0], point[1]) + VALUE_NOISE * noise * normal();
      x.push(point);
      y.push(rounded(Math.min(1, Math.max(0, value))));
    }
  }
  const test = splitRows(y, Boolean(deal), testShare, seed);
  const names = deal ? classNamesOf(source).slice(0, classes) : [];
  // Named after the split, which must not depend on the names.
  if (deal) for (const [row, letter] of y.entries()) y[row] = names[CLASS_NAMES.indexOf(`${letter}`)];
  names.sort(compareLabels);
  return { x, y, features: ["x", "y"], test, classes: names, target: "", ids: firstIds(size) };
}

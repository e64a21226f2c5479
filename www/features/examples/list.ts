/** The worked examples: each one's data and settings, and none of its results. Scenes name them, so the names must not change. */
import type { SampleName } from "../../data/samples/index.ts";
import type { TextbookTable } from "../../data/textbook/index.ts";
import type { Spec } from "../../engine/types.ts";
import type { Axes, SceneInput } from "../../scene/scene.ts";

export type Book = "li" | "zhou" | "mitchell";

export interface Table {
  file: { textbook: TextbookTable } | { sample: SampleName };
  /** The features, by their places in the file from 0. The target is its last column. */
  columns: readonly number[];
  /** Those of them that are categories, although they are written as numbers. */
  categorical?: readonly number[];
  /** Which features are plotted, if not the first two. */
  axes?: Axes;
  /** What the model is asked about: for each feature, the row that has the cell, counted from 1 as the books do. */
  query?: readonly number[];
}

export interface Example {
  /** The book, and the number of its example or section. A classic figure has neither. */
  place?: readonly [book: Book, number: string];
  table?: Table;
  scene: SceneInput & { model: Spec };
}

const row = (number: number, width: number) => Array<number>(width).fill(number);

const THREE_POINTS: Table = { file: { textbook: "three-points" }, columns: [0, 1] };
const FIFTEEN_ROWS: Table = { file: { textbook: "fifteen-rows" }, columns: [0, 1], categorical: [0], query: row(6, 2) };
const WATERMELON = { textbook: "watermelon" } as const;
const WEATHER: Table = { file: { sample: "weather" }, columns: [1, 2, 3, 4], axes: [0, 2] };
/** Room for the origin, through which the perceptron's first lines pass, and for the SVM's margins. */
const AROUND_THREE_POINTS = { view: { xRange: [-1, 6], yRange: [-1, 6] }, probe: [2, 5] } as const;

const polynomial = (degree: number): Spec => ({ algorithm: "linear", task: "regress", scale: "standard", degree });
const POLYNOMIALS = [...[0, 1, 3, 9].map(polynomial), { ...polynomial(9), penalty: "ridge", alpha: 0.1 }];
const STIFF_TO_SUPPLE = [{ algorithm: "linear" }, { algorithm: "knn", k: 15 }, { algorithm: "knn", k: 1 }];
const LINE_AND_CURVE = [{ algorithm: "linear" }, { algorithm: "logistic" }];

export const EXAMPLES: Readonly<Record<string, Example>> = {
  "li-2.1": {
    place: ["li", "2.1"],
    table: THREE_POINTS,
    scene: { model: { algorithm: "perceptron", learningRate: 1 }, ...AROUND_THREE_POINTS },
  },
  "li-4.1": { place: ["li", "4.1"], table: FIFTEEN_ROWS, scene: { model: { algorithm: "bayes", alpha: 0 } } },
  "li-4.2": {
    place: ["li", "4.2"],
    table: FIFTEEN_ROWS,
    scene: { model: { algorithm: "bayes", alpha: 1, smoothPrior: true } },
  },
  "li-5.2": {
    place: ["li", "5.2"],
    table: { file: { textbook: "loans" }, columns: [0, 1, 2, 3], axes: [2, 1], query: row(3, 4) },
    scene: { model: { algorithm: "id3" } },
  },
  "li-7.1": {
    place: ["li", "7.1"],
    table: THREE_POINTS,
    scene: { model: { algorithm: "svm", kernel: "linear", c: null }, ...AROUND_THREE_POINTS },
  },
  "li-8.1": {
    place: ["li", "8.1"],
    table: { file: { textbook: "ten-signs" }, columns: [0] },
    scene: { model: { algorithm: "adaboost", rounds: 3 }, probe: [6.5, 0.5] },
  },
  "li-8.2": {
    place: ["li", "8.2"],
    table: { file: { textbook: "ten-values" }, columns: [0] },
    scene: { model: { algorithm: "gbdt", task: "regress", rounds: 6, learningRate: 1, maxDepth: 1 }, probe: [4.75, 7] },
  },
  "zhou-4.2": {
    place: ["zhou", "4.2"],
    table: { file: WATERMELON, columns: [1, 2, 3, 4, 5, 6], axes: [3, 1], query: row(1, 6) },
    scene: { model: { algorithm: "id3" } },
  },
  "zhou-4.4": {
    place: ["zhou", "4.4"],
    table: { file: WATERMELON, columns: [7, 8] },
    scene: { model: { algorithm: "cart", criterion: "entropy" }, probe: [0.52, 0.35] },
  },
  "zhou-7.3": {
    place: ["zhou", "7.3"],
    table: { file: WATERMELON, columns: [1, 2, 3, 4, 5, 6, 7, 8], axes: [6, 7], query: row(1, 8) },
    scene: { model: { algorithm: "bayes", alpha: 0, variance: "unbiased", varSmoothing: 0 } },
  },
  "mitchell-3.4": {
    place: ["mitchell", "3.4"],
    table: { ...WEATHER, query: row(2, 4) },
    scene: { model: { algorithm: "id3" } },
  },
  "mitchell-6.9": {
    place: ["mitchell", "6.9"],
    // Sunny, cool, high and windy, which no one day was.
    table: { ...WEATHER, query: [2, 5, 2, 2] },
    scene: { model: { algorithm: "bayes", alpha: 0 } },
  },

  xor: {
    scene: { source: { shape: "xor", size: 80 }, model: { algorithm: "perceptron" }, panel: "inside" },
  },
  iris: {
    table: { file: { sample: "iris" }, columns: [0, 1, 2, 3], axes: [2, 3] },
    scene: { model: { algorithm: "lda" }, panel: "metrics" },
  },
  polynomials: {
    scene: {
      source: { shape: "sine", size: 10, seed: 23 },
      testShare: 0,
      model: POLYNOMIALS[3],
      compare: POLYNOMIALS,
      layers: { truth: true },
      panel: "compare",
    },
  },
  mixture: {
    scene: {
      source: { shape: "mixture", size: 400 },
      testShare: 0.5,
      model: STIFF_TO_SUPPLE[1],
      compare: STIFF_TO_SUPPLE,
      layers: { truth: true },
      annotation: { testPoints: false },
      panel: "compare",
    },
  },
  "s-curve": {
    scene: {
      source: { shape: "dose", noise: 0.25 },
      model: LINE_AND_CURVE[1],
      compare: LINE_AND_CURVE,
      panel: "compare",
    },
  },
};

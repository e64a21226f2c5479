/** A model's own answer as a height. */
import { type Encoded, encodeRows } from "../../engine/encode.ts";
import type { Model } from "../../engine/model.ts";
import { inPortions, type Sliced } from "../../engine/slices.ts";
import type { Viewport } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { along } from "../jobs/curve.ts";
import type { Lifting, Reading } from "./heights.ts";

/**
 * With two classes, the second's `share` or its `decision` value. With more, the chosen class's `lead` over the best of
 * the others, which is 0 just where its region ends. For regression, the predicted `value`.
 */
export type AnswerKind = "share" | "decision" | "lead" | "value";

/** As in `src/core/fitted.rs`: a share that is on the threshold but for rounding is not above it. */
const ROUNDING = 1e-12;

export class Answer implements Lifting {
  readonly kind: AnswerKind;
  /** The height of the boundary. */
  level = 0;
  readonly #model: Model;
  readonly #data: Encoded;
  readonly #window: Viewport;
  readonly #chosen: number;
  readonly #threshold: number;

  constructor(model: Model, data: Encoded, window: Viewport, chosen: number, threshold: number) {
    const { length } = data.classes;
    const { areShares } = model.curve(along(window, 2));
    this.kind = length === 0 ? "value" : length > 2 ? "lead" : areShares ? "share" : "decision";
    this.#model = model;
    this.#data = data;
    this.#window = window;
    this.#chosen = chosen;
    this.#threshold = length === 2 ? threshold : 0.5;
    if (this.kind === "share") this.level = threshold;
  }

  get parting() {
    return this.kind === "value" ? undefined : { constant: -this.level, x: 0, y: 0, z: 1 };
  }

  /**
   * A threshold is set on ½ + ½ tanh(f / unit), and the unit is the model's own. It is read off at whichever of
   * these places rounding harms least, and the readings are judged again.
   */
  findLevel(places: readonly Position[], readings: Reading[]): void {
    if (this.kind !== "decision" || this.#threshold === 0.5) return;
    const leans = this.#model.raw.leanings(this.#cellsAt(places)).map((leaning) => 2 * leaning - 1);
    const harm = (i: number) => Math.abs(Math.abs(leans[i]) - 0.5);
    const best = leans.reduce((best, _, i) => (harm(i) < harm(best) ? i : best), 0);
    const unit = readings[best].height / Math.atanh(leans[best]);
    this.level = (unit || 1) * Math.atanh(2 * this.#threshold - 1);
    for (const reading of readings) reading.isInside = reading.height > this.level;
  }

  at(places: readonly Position[]): Sliced<Reading[]> {
    return this.#read(places.length, (from, to) => this.#cellsAt(places.slice(from, to)));
  }

  /** A row is judged on all its cells, so in a slice it need not lie on the sheet. */
  ofRows(rows: readonly number[]): Sliced<Reading[]> {
    const { cells, columns } = this.#data;
    const cellsOf = (row: number) => [...cells.subarray(row * columns.length, (row + 1) * columns.length)];
    return this.#read(rows.length, (from, to) => Float64Array.from(rows.slice(from, to).flatMap(cellsOf)));
  }

  #cellsAt(places: readonly Position[]): Float64Array {
    const { columns } = this.#data;
    const { axes = [0, 1], at = [null, null] } = this.#window;
    const [others, cells] = [encodeRows([at], columns), new Float64Array(places.length * columns.length)];
    places.forEach((place, i) => {
      cells.set(others, i * columns.length);
      axes.forEach((column, axis) => {
        const bands = columns[column].categories?.length;
        cells[i * columns.length + column] = bands
          ? Math.max(0, Math.min(bands - 1, Math.round(place[axis])))
          : place[axis];
      });
    });
    return cells;
  }

  *#read(count: number, cellsOf: (from: number, to: number) => Float64Array): Sliced<Reading[]> {
    const [readings, each] = [[] as Reading[], this.#data.classes.length || 1];
    yield* inPortions(count, 64, (from, to) => {
      const scores = this.#model.raw.scores(cellsOf(from, to));
      for (let i = 0; i < scores.length; i += each) readings.push(this.#reading(scores.subarray(i, i + each)));
    });
    return readings;
  }

  /** Of equal scores, the first wins. */
  #reading(scores: Float64Array): Reading {
    if (this.kind === "value") return { height: scores[0], isInside: false };
    if (this.kind === "lead") {
      const own = scores[this.#chosen];
      const height = own - Math.max(...scores.filter((_, other) => other !== this.#chosen));
      return { height, isInside: height >= 0 && scores.indexOf(own) === this.#chosen };
    }
    const height = this.kind === "share" ? scores[1] : (scores[1] - scores[0]) / 2;
    return { height, isInside: this.#threshold === 0.5 ? scores[1] > scores[0] : height > this.level + ROUNDING };
  }
}

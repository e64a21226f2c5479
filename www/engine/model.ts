import type { RawModel, RawSheet } from "#wasm/engine";
import { type Column, type Encoded, encodeRows, scratch } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";
import type { Curve, Explanation, Focus, Shape, Stored, TreeNode, View, Working } from "./shown.ts";
import type { CurveRequest, Label, Message, Regions, RegionsRequest, Row, Summary, Viewport } from "./types.ts";

const pair = (value: unknown): unknown[] => (Array.isArray(value) && value.length === 2 ? value : [null, null]);
const numberOrNaN = (value: unknown): number => (typeof value === "number" ? value : Number.NaN);

function checkPart(part: number | null | undefined): number | undefined {
  if (part === undefined || part === null) return undefined;
  if (part === numberOrNaN(part) >>> 0) return part;
  throw new EngineError("view.part", { part: numberOrNaN(part) });
}

function checkOpened(opened: Focus["opened"]): Uint32Array {
  if (!Array.isArray(opened ?? [])) throw new EngineError("data.list", { name: "opened" });
  return Uint32Array.from(opened ?? [], (part) => checkPart(part) ?? 0);
}

function checkThreshold(threshold: number | undefined): number | undefined {
  if (threshold === undefined || (numberOrNaN(threshold) > 0 && threshold < 1)) return threshold;
  throw new EngineError("view.threshold");
}

/** A fitted model. It holds wasm memory until `free` is called. */
export class Model {
  /** Sorted: numbers by value, text by code point. Empty for regression. */
  readonly classes: readonly Label[];
  readonly columns: readonly Column[];
  #raw: RawModel | undefined;

  /** @internal */
  constructor(raw: RawModel, columns: readonly Column[], classes: readonly Label[]) {
    this.#raw = raw;
    this.columns = columns;
    this.classes = classes;
  }

  /** @internal The wasm object, which takes encoded rows. */
  get raw(): RawModel {
    if (!this.#raw) throw new EngineError("engine.freed");
    return this.#raw;
  }

  /** One label, or one number, per row. `threshold` is as in `regions`. */
  predict(rows: readonly Row[], options?: { threshold?: number }): Label[] {
    const predicted = guarded(() =>
      this.raw.predict(encodeRows(rows, this.columns, scratch), checkThreshold(options?.threshold)),
    );
    return Array.from(predicted, (value) => (this.classes.length > 0 ? this.classes[value] : value));
  }

  /** One array per row, in the order of `classes`. For regression it holds the one value. */
  scores(rows: readonly Row[]): number[][] {
    const flat = guarded(() => this.raw.scores(encodeRows(rows, this.columns, scratch)));
    const width = Math.max(this.classes.length, 1);
    return Array.from(rows, (_, i) => Array.from(flat.subarray(i * width, (i + 1) * width)));
  }

  summary(): Summary {
    return guarded(() => this.raw.summary());
  }

  /** `summary().notes`, without the cost of the rest of the summary. */
  notes(): Message[] {
    return this.raw.notes();
  }

  /** @internal For each setting that may be a word such as "scale", the number in use. */
  chosen(): Record<string, number> {
    return this.raw.chosen();
  }

  /** The prediction for one row, and the arithmetic behind it. */
  explain(row: Row): Explanation {
    const cells = encodeRows([row], this.columns);
    const why = guarded(() => ({ ...this.raw.explain(cells), prepared: this.raw.prepared(cells) }));
    return { prediction: this.predict([row])[0], scores: this.scores([row])[0], ...why };
  }

  regions(request: RegionsRequest): Regions {
    const [frame, at] = this.#place(request);
    const planes = guarded(() =>
      this.raw.regions(frame, at, checkThreshold(request?.threshold), checkPart(request?.part)),
    );
    return planes.length === 1 ? { values: planes[0] } : { labels: planes[0], confidence: planes[1] };
  }

  /** @internal The same as `regions`, but left in wasm memory below what `sheet` has already. */
  paintOnto(sheet: RawSheet, request: RegionsRequest): void {
    const [frame, at] = this.#place(request);
    guarded(() => sheet.paint(this.raw, frame, at, checkThreshold(request.threshold), checkPart(request.part)));
  }

  /** The model along one column, with its band or its latest correction if it has one. */
  curve(request: CurveRequest): Curve {
    const { xRange, at, places, column = 0, threshold, part } = request ?? {};
    const [frame, row] = this.#place({ xRange, yRange: [0, 1], width: places, height: 1, axes: [column, column], at });
    return guarded(() => this.raw.curve(frame, row, checkThreshold(threshold), checkPart(part)));
  }

  /** How many parameters, training rows or nodes it keeps, if it says. */
  stored(): Stored | null {
    return guarded(() => this.raw.stored());
  }

  /** What the model draws over its regions. */
  overlay(viewport: Viewport, focus: Focus = {}): Shape[] {
    const [frame, at] = this.#place({ ...viewport, width: 1, height: 1, rows: undefined });
    return guarded(() => this.raw.overlay(frame, at, this.#probe(focus), checkPart(focus?.part)));
  }

  /** The model's insides: tables, a tree, curves, thumbnails. A curve of losses also scores the encoded `test` rows. */
  views(focus: Focus = {}, test?: Pick<Encoded, "cells" | "targets">): View[] {
    return guarded(() =>
      this.raw.views(
        this.#probe(focus),
        checkPart(focus?.part),
        checkOpened(focus?.opened),
        test?.cells ?? new Float64Array(),
        test?.targets ?? new Float64Array(),
      ),
    );
  }

  /** Its formulas, with the numbers of this fit, of its latest step and of the probe. */
  working(focus: Focus = {}): Working {
    return guarded(() => this.raw.working(this.#probe(focus), checkPart(focus?.part), checkOpened(focus?.opened)));
  }

  /** A stretch of all the nodes of a single tree, each followed by its subtree; undefined for another model. */
  nodes(from: number, to: number): TreeNode[] | undefined {
    return guarded(() => this.raw.nodes(from, Math.min(to, 2 ** 32 - 1))) ?? undefined;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  #probe(focus: Focus): Float64Array | undefined {
    return focus?.probe ? encodeRows([focus.probe], this.columns) : undefined;
  }

  #place(request: RegionsRequest): [frame: Float64Array, at: Float64Array] {
    const { xRange, yRange, width, height, axes = [0, 1], at, rows = [0, height] } = request ?? {};
    const frame = Float64Array.from(
      [xRange, yRange, [width, height], axes, rows].flatMap((two) => [...pair(two)]),
      numberOrNaN,
    );
    return [
      frame,
      at?.length === this.columns.length
        ? encodeRows([at], this.columns)
        : new Float64Array(at ? 0 : Math.min(2, this.columns.length)),
    ];
  }
}

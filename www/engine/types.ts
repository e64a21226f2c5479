/** The plain data that goes into and comes out of the engine. */
import type { Algorithm, Json, Message, Param } from "./generated.ts";

export type { Algorithm, Json, Message, Metrics, Param } from "./generated.ts";
export type * from "./spec.ts";

/** A number, a category, or null for a missing cell. */
export type Cell = number | string | null;
export type Row = readonly Cell[];
export type Label = number | string;
export type Range = readonly [number, number];

export interface Data {
  x: readonly Row[];
  y: readonly Label[];
  features?: readonly string[];
  /** One per row. Only their ratios matter. */
  weights?: readonly number[];
  /** Rows marked true are held out of training. */
  test?: readonly boolean[];
  /** Classes to keep in the list even if no row has them. */
  classes?: readonly Label[];
}

export interface Summary {
  notes: Message[];
  [fact: string]: Json;
}

export interface Viewport {
  xRange: Range;
  yRange: Range;
  /** The columns along x and y; [0, 1] by default. Category i is the band from i − ½ to i + ½. */
  axes?: readonly [number, number];
  /** A whole row, which gives the values of the other columns. */
  at?: Row;
}

export interface RegionsRequest extends Viewport {
  width: number;
  height: number;
  /** The first pixel row to paint and the one to stop before. */
  rows?: Range;
  /** For two classes: how far a pixel must lean to the second. 0.5 by default. */
  threshold?: number;
  /** Paint this weak learner, tree or neuron instead of the model. */
  part?: number;
}

export interface CurveRequest extends Pick<RegionsRequest, "xRange" | "at" | "threshold" | "part"> {
  /** How many evenly spread places to ask at, from one end of `xRange` to the other. */
  places: number;
  /** The column along x; 0 by default. */
  column?: number;
}

export type Regions =
  | { labels: Uint8Array<ArrayBuffer>; confidence: Uint8Array<ArrayBuffer>; values?: undefined }
  | { values: Float32Array<ArrayBuffer>; labels?: undefined; confidence?: undefined };

export interface Catalogue {
  algorithms: Algorithm[];
  /** The parameters that every spec takes. */
  shared: Param[];
}

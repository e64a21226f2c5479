/** The plain data that goes into and comes out of the engine. */

/** A number, a category, or null for a missing cell. */
export type Cell = number | string | null;
export type Row = readonly Cell[];
export type Label = number | string;
export type Range = readonly [number, number];
export type Task = "classify" | "regress";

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

export type ParamValue = number | string | boolean | null | readonly number[] | Spec;

export interface Spec {
  algorithm: string;
  task?: Task;
  [param: string]: ParamValue | undefined;
}

export type Json = number | string | boolean | null | readonly Json[] | Message | { readonly [key: string]: Json };

/** Something to say, in no particular language. */
export interface Message {
  code: string;
  params: { readonly [name: string]: Json };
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

export type Regions =
  | { labels: Uint8Array<ArrayBuffer>; confidence: Uint8Array<ArrayBuffer>; values?: undefined }
  | { values: Float32Array<ArrayBuffer>; labels?: undefined; confidence?: undefined };

/** One row of an algorithm's parameter table. `src/core/param.rs` describes the fields. */
export interface Param {
  name: string;
  kind: "integer" | "real" | "positive" | "choice" | "flag" | "layers" | "model";
  defaults: [classify: ParamValue, regress: ParamValue];
  range: Range;
  slider: Range;
  log: boolean;
  upToRows: boolean;
  words: string[];
  nullable: boolean;
  when: [param: string, values: string[]][];
  rare: boolean;
}

export interface Algorithm {
  name: string;
  family: string;
  regresses: boolean;
  /** Whether its answers are the same in any units of the columns. An ensemble's base must say so too. */
  ignoresUnits: boolean;
  params: Param[];
  opensWith: [classify: Partial<Spec> | null, regress: Partial<Spec> | null];
}

export interface Catalogue {
  algorithms: Algorithm[];
  /** The parameters that every spec takes. */
  shared: Param[];
}

/** A figure that is undefined, or belongs to the other task, is null or empty. */
export interface Metrics {
  rows: number;
  accuracy: number | null;
  /** By true class, then by predicted class. */
  confusion: number[][];
  precision: (number | null)[];
  recall: (number | null)[];
  rmse: number | null;
  r2: number | null;
}

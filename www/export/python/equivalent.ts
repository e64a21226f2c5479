/** What a file in `models` gives: the scikit-learn equivalent of the algorithm that it is named after. */
import { type Argument, Code, source } from "./syntax.ts";

/** What the training rows are like. */
export interface Facts {
  rows: number;
  /** The rows that a nearest-neighbour model keeps. */
  keptRows: number;
  /** How many classes have rows. */
  classes: number;
  numeric: number;
  categorical: number;
  /** Whether any row lacks a cell, or has a category that training has not seen. */
  hasMissing: boolean;
  isWeighted: boolean;
  /** For a target that is a proportion: how near one comes to 0 or 1 without being it. */
  nearestEdge: number;
  /** Whether the weights are AdaBoost's. In scikit-learn those add up to 1, where ours have a mean of 1. */
  isBoosted: boolean;
  /** Whether the fit met a covariance with no inverse. It is not known for the members of an ensemble. */
  isSingular?: boolean;
}

/** Why the script's answers may differ. Each is worded as `script.caveat.NAME`. */
export type Caveat = string;

export interface Estimator {
  code: Code;
  /** Whether it takes missing cells as they are, and categories as codes. */
  takesMissing?: boolean;
  takesCodes?: boolean;
  takesWeights: boolean;
  /** Whether it is made of trees, which ignore units and round cells to single precision. */
  isTrees?: boolean;
  /** For two classes: an expression in `X_all` for what a decision threshold is set on. */
  leaning?: Code;
  /** Whether its learners have votes. scikit-learn gives a perfect one a vote of 1, where ours outvotes the rest. */
  isBoosting?: boolean;
  /** The least scikit-learn version, where it is above the usual one. */
  since?: string;
  /** A step between the preprocessing and the estimator. */
  expansion?: Code;
  /** Python that `code` refers to. */
  definition?: Code;
  caveats: readonly (Caveat | false)[];
}

/** A spec with every default filled in. */
export type Settings = Readonly<Record<string, Argument>>;

/** Undefined if these settings have no equivalent. An ensemble gets its base model's from `equivalentOf`. */
export type Equivalent = (
  spec: Settings,
  facts: Facts,
  equivalentOf: (spec: Settings, facts: Facts) => Estimator | undefined,
) => Estimator | undefined;

export const regresses = (spec: Settings) => spec.task === "regress";
export const forTask = (spec: Settings, stem: string) =>
  `sklearn.${stem}${regresses(spec) ? "Regressor" : "Classifier"}`;
export const balancing = (spec: Settings) =>
  !regresses(spec) && spec.classWeight === "balanced" ? "balanced" : undefined;
export const penalty = (c: Argument, { isBoosted }: Facts) => (isBoosted ? new Code(`${source(c)} * len(train)`) : c);

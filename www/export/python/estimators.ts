/** The scikit-learn equivalent of each algorithm that has one. */
import type { Spec } from "../../engine/types.ts";
import balancedTree from "./balanced_tree.py?raw";
import mixedBayes from "./mixed_bayes.py?raw";
import { type Argument, Code, call, source } from "./syntax.ts";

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
}

/** Why the script's answers may differ. Each is worded as `script.caveat.NAME`. */
export type Caveat =
  "random" | "subsets" | "pruning" | "median" | "dag" | "hardMargin" | "solver" | "weights" | "filled" | "ranks";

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
type Settings = Readonly<Record<string, Argument>>;
type Equivalent = (spec: Settings, facts: Facts) => Estimator | undefined;

/** scikit-learn has no hard margin. */
const HARD_MARGIN_C = 1e8;
/** As in src/models/logistic. */
const LOGIT_CLIP = 0.01;
const INFINITY = new Code("np.inf");

const regresses = (spec: Settings) => spec.task === "regress";
const forTask = (spec: Settings, stem: string) => `sklearn.${stem}${regresses(spec) ? "Regressor" : "Classifier"}`;
const balancing = (spec: Settings) => (!regresses(spec) && spec.classWeight === "balanced" ? "balanced" : undefined);
const penalty = (c: Argument, { isBoosted }: Facts) => (isBoosted ? new Code(`${source(c)} * len(train)`) : c);

const knn: Equivalent = (spec, { keptRows }) => {
  if (spec.metric === "gower") return undefined;
  const isMahalanobis = spec.metric === "mahalanobis";
  const code = call(forTask(spec, "neighbors.KNeighbors"), {
    n_neighbors: Math.min(Number(spec.k), keptRows),
    weights: spec.weights,
    metric: spec.metric,
    metric_params: isMahalanobis ? new Code('{"VI": np.linalg.pinv(np.cov(X_train.T), hermitian=True)}') : undefined,
    algorithm: isMahalanobis ? "brute" : undefined,
  });
  return { code, takesWeights: false, caveats: [] };
};

const cart: Equivalent = (spec, { categorical, isWeighted, isBoosted }) => {
  const isMedian = regresses(spec) && spec.leaf === "median";
  const balancesWeights = balancing(spec) && (isWeighted || isBoosted);
  const definition = balancesWeights
    ? new Code(balancedTree.trim(), ["sklearn.tree.DecisionTreeClassifier"])
    : undefined;
  const code = call(definition ? "BalancedTree" : forTask(spec, "tree.DecisionTree"), {
    criterion: regresses(spec) ? (isMedian ? "absolute_error" : undefined) : spec.criterion,
    max_depth: spec.maxDepth,
    min_samples_leaf: spec.minLeaf,
    min_samples_split: spec.minSplit,
    ccp_alpha: spec.pruning === "manual" ? spec.ccpAlpha : undefined,
    class_weight: definition ? undefined : balancing(spec),
    random_state: spec.seed,
  });
  const caveats = [categorical > 0 && "subsets", spec.pruning !== "manual" && "pruning", isMedian && "median"] as const;
  return { code, definition, takesMissing: !isMedian, takesWeights: true, isTrees: true, caveats };
};

const bayes: Equivalent = (spec, { numeric, categorical, hasMissing, isBoosted }) => {
  if ((spec.weighting ?? "none") !== "none") return undefined;
  const plain = { takesMissing: true, takesCodes: true, takesWeights: true, caveats: [] };
  const smoothing = { var_smoothing: spec.varSmoothing };
  // Without smoothing, GaussianNB divides by zero where a class's cells are all the same.
  if (categorical === 0 && !hasMissing && spec.varSmoothing !== 0) {
    return { ...plain, code: call("sklearn.naive_bayes.GaussianNB", smoothing) };
  }
  const imports = [
    "sklearn.base.BaseEstimator",
    "sklearn.base.ClassifierMixin",
    "scipy.special.softmax",
    "scipy.stats.norm",
  ];
  const alpha = isBoosted ? new Code(`${spec.alpha} / len(train)`) : spec.alpha;
  return {
    ...plain,
    definition: new Code(mixedBayes.trim(), imports),
    code: call("MixedNB", { numeric, ...smoothing, alpha }),
  };
};

const logistic: Equivalent = (spec, facts) => {
  const degree = { degree: spec.degree, include_bias: false };
  const expansion = spec.degree === 1 ? undefined : call("sklearn.preprocessing.PolynomialFeatures", degree);
  const shared = { expansion, takesWeights: true, caveats: [spec.solver !== "newton" && ("solver" as const)] };
  if (!regresses(spec)) {
    const keywords = {
      C: spec.c === null ? INFINITY : penalty(spec.c, facts),
      solver: "newton-cholesky",
      tol: 1e-8,
      max_iter: 1000,
    };
    return { ...shared, code: call("sklearn.linear_model.LogisticRegression", keywords) };
  }
  const edge = Number(Math.min(LOGIT_CLIP, facts.nearestEdge).toPrecision(12));
  const code = call("sklearn.compose.TransformedTargetRegressor", {
    regressor: call("sklearn.linear_model.Ridge", { alpha: spec.c === null ? 0 : 1 / Number(spec.c) }),
    func: new Code(`lambda share: logit(np.clip(share, ${edge}, 1 - ${edge}))`, ["scipy.special.logit"]),
    inverse_func: new Code("expit", ["scipy.special.expit"]),
    check_inverse: false,
  });
  return { ...shared, code };
};

const svm: Equivalent = (spec, facts) => {
  const hasOffset = spec.kernel === "poly" || spec.kernel === "sigmoid";
  const machine = call(`sklearn.svm.${regresses(spec) ? "SVR" : "SVC"}`, {
    kernel: spec.kernel,
    C: penalty(spec.c ?? HARD_MARGIN_C, facts),
    gamma: spec.kernel === "linear" ? undefined : spec.gamma,
    degree: spec.kernel === "poly" ? spec.degree : undefined,
    coef0: hasOffset ? spec.coef0 : undefined,
    epsilon: regresses(spec) ? spec.epsilon : undefined,
    tol: spec.tol,
    max_iter: spec.c === null ? 10_000_000 : undefined,
  });
  const strategy = facts.classes > 2 && spec.multiclass;
  return {
    code: strategy === "ovr" ? call("sklearn.multiclass.OneVsRestClassifier", {}, machine) : machine,
    takesWeights: strategy !== "ovr",
    leaning: new Code("(1 + np.tanh(model.decision_function(X_all))) / 2"),
    caveats: [spec.c === null && "hardMargin", strategy === "dag" && "dag"],
  };
};

const adaboost: Equivalent = (spec, facts) => {
  const base = estimatorFor(
    { ...(spec.base as unknown as Spec), seed: Number(spec.seed) },
    { ...facts, isBoosted: !regresses(spec) },
  );
  // scikit-learn boosts a classifier only by passing it row weights.
  if (!base || !(base.takesWeights || regresses(spec))) return undefined;
  const code = call(forTask(spec, "ensemble.AdaBoost"), {
    estimator: base.code,
    n_estimators: spec.rounds,
    learning_rate: spec.learningRate,
    random_state: spec.seed,
  });
  const fills = facts.hasMissing && base.takesMissing;
  return {
    ...base,
    code,
    takesMissing: false,
    // The second class's share of the votes.
    leaning: new Code("0.5 + model.decision_function(X_all) / 4"),
    isBoosting: true,
    caveats: [...base.caveats, regresses(spec) && "random", fills ? "filled" : false],
  };
};

const forest: Equivalent = (spec, { numeric, categorical }) => {
  const { maxFeatures } = spec;
  const code = call(forTask(spec, "ensemble.RandomForest"), {
    n_estimators: spec.trees,
    max_features:
      typeof maxFeatures === "number"
        ? Math.min(maxFeatures, numeric + categorical)
        : maxFeatures === "all"
          ? null
          : maxFeatures,
    max_depth: spec.maxDepth,
    min_samples_leaf: spec.minLeaf,
    class_weight: balancing(spec),
    random_state: spec.seed,
  });
  return {
    code,
    takesMissing: true,
    takesWeights: true,
    isTrees: true,
    caveats: ["random", categorical > 0 && "subsets"],
  };
};

const mlp: Equivalent = (spec, facts) => {
  const network = call(forTask(spec, "neural_network.MLP"), {
    hidden_layer_sizes: spec.hidden,
    activation: spec.activation === "sigmoid" ? "logistic" : spec.activation,
    solver: spec.optimizer,
    momentum: spec.optimizer === "sgd" ? 0 : undefined,
    learning_rate_init: spec.learningRate,
    alpha: spec.l2,
    batch_size: Math.min(Number(spec.batchSize ?? facts.rows), facts.rows),
    max_iter: spec.epochs,
    n_iter_no_change: spec.epochs,
    random_state: spec.seed,
  });
  const scaled = { regressor: network, transformer: call("sklearn.preprocessing.StandardScaler") };
  const code = regresses(spec) ? call("sklearn.compose.TransformedTargetRegressor", scaled) : network;
  return { code, takesWeights: true, since: facts.isWeighted ? "1.7" : undefined, caveats: ["random"] };
};

const EQUIVALENTS: Readonly<Record<string, Equivalent>> = { knn, cart, bayes, logistic, svm, adaboost, forest, mlp };

/** `spec` has every default filled in, its base model's too. */
export const estimatorFor = (spec: Spec, facts: Facts): Estimator | undefined =>
  EQUIVALENTS[spec.algorithm]?.(spec as Settings, facts);

/** Most of scikit-learn's classifiers refuse rows that are all of one class, and its AdaBoost a first learner at chance. */
export const CLASS_SHARES: Estimator = { code: call("sklearn.dummy.DummyClassifier"), takesWeights: true, caveats: [] };

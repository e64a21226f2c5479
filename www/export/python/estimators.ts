/** The scikit-learn equivalent of each algorithm that has a file in `models`. */
import type { Spec } from "../../engine/types.ts";
import type { Equivalent, Estimator, Facts, Settings } from "./equivalent.ts";
import { call } from "./syntax.ts";

const MODELS = import.meta.glob<{ equivalent: Equivalent; needsSummary?: boolean }>("./models/*.ts", { eager: true });

export const templateOf = (algorithm: unknown): (typeof MODELS)[string] | undefined =>
  MODELS[`./models/${algorithm}.ts`];

/** `spec` has every default filled in, its base model's too. */
export const estimatorFor = (spec: Spec | Settings, facts: Facts): Estimator | undefined =>
  templateOf(spec.algorithm)?.equivalent(spec as Settings, facts, estimatorFor);

/** Most of scikit-learn's classifiers refuse rows that are all of one class, and its AdaBoost a first learner at chance. */
export const CLASS_SHARES: Estimator = { code: call("sklearn.dummy.DummyClassifier"), takesWeights: true, caveats: [] };

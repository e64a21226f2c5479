import type { Equivalent } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";
import mixedBayes from "./mixed_bayes.py?raw";

export const equivalent: Equivalent = (spec, { numeric, categorical, hasMissing, isBoosted }) => {
  if ((spec.weighting ?? "none") !== "none") return undefined;
  const plain = { takesMissing: true, takesCodes: true, takesWeights: true, caveats: [] };
  const smoothing = { var_smoothing: spec.varSmoothing };
  const [unbiased, smoothPrior] = [spec.variance === "unbiased" || undefined, spec.smoothPrior || undefined];
  // Without smoothing, GaussianNB divides by zero where a class's cells are all the same.
  if (categorical === 0 && !hasMissing && spec.varSmoothing !== 0 && !unbiased && !smoothPrior) {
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
    code: call("MixedNB", { numeric, ...smoothing, alpha, unbiased, smooth_prior: smoothPrior }),
  };
};

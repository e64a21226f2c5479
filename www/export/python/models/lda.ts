import type { Equivalent } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";
import gaussians from "./gaussians.py?raw";

/** QDA has these settings too. */
export const equivalent: Equivalent = (spec, { isWeighted, isBoosted, isSingular }) => {
  const [pooled, unbiased, { shrinkage }] = [spec.algorithm === "lda", spec.variance === "unbiased", spec];
  if (!unbiased && !isWeighted && !isBoosted && isSingular === false) {
    const name = `sklearn.discriminant_analysis.${pooled ? "Linear" : "Quadratic"}DiscriminantAnalysis`;
    const code = call(name, { solver: "eigen", shrinkage, tol: pooled ? undefined : 0 });
    return { code, takesWeights: false, since: pooled ? undefined : "1.8", caveats: [] };
  }
  const imports = ["sklearn.base.BaseEstimator", "sklearn.base.ClassifierMixin", "scipy.special.softmax"];
  const definition = new Code(gaussians.trim(), imports);
  return { code: call("Gaussians", { pooled, shrinkage, unbiased }), definition, takesWeights: true, caveats: [] };
};

/** It needs to know whether a covariance is singular. */
export const needsSummary = true;

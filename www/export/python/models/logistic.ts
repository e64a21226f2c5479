import { type Equivalent, penalty, regresses } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";

/** As in src/models/logistic. */
const LOGIT_CLIP = 0.01;
const INFINITY = new Code("np.inf");

export const equivalent: Equivalent = (spec, facts) => {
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

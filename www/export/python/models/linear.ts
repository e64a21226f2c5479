import { type Equivalent, regresses } from "../equivalent.ts";
import { Code, call, chain } from "../syntax.ts";
import signClassifier from "./sign_classifier.py?raw";

export const equivalent: Equivalent = (spec, { isBoosted }) => {
  const penalty = spec.alpha === 0 ? "none" : spec.penalty;
  const regressors: Record<string, Code> = {
    none: call("sklearn.linear_model.LinearRegression"),
    ridge: call("sklearn.linear_model.Ridge", {
      alpha: isBoosted ? new Code(`${spec.alpha} / len(train)`) : spec.alpha,
    }),
    lasso: call("sklearn.linear_model.Lasso", { alpha: spec.alpha, tol: 1e-10, max_iter: 1_000_000 }),
  };
  const regressor = spec.degree === 0 ? call("sklearn.dummy.DummyRegressor") : regressors[String(penalty)];
  // With no penalty, standardising changes no answer, and keeps high powers apart.
  const steps = [
    penalty === "none" && call("sklearn.preprocessing.StandardScaler"),
    call("sklearn.preprocessing.PolynomialFeatures", { degree: spec.degree, include_bias: false }),
  ];
  const shared = { expansion: Number(spec.degree) > 1 ? chain(...steps) : undefined, takesWeights: true, caveats: [] };
  if (regresses(spec)) return { ...shared, code: regressor };
  const imports = ["BaseEstimator", "ClassifierMixin", "clone"].map((name) => `sklearn.base.${name}`);
  return {
    ...shared,
    definition: new Code(signClassifier.trim(), imports),
    code: call("SignClassifier", {}, regressor),
    leaning: new Code("(1 + np.tanh(model.responses(X_all)[:, 1])) / 2"),
  };
};

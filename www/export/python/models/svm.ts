import { type Equivalent, penalty, regresses } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";

/** scikit-learn has no hard margin. */
const HARD_MARGIN_C = 1e8;

export const equivalent: Equivalent = (spec, facts) => {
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

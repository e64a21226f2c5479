import { type Equivalent, forTask } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";

export const equivalent: Equivalent = (spec, { keptRows }) => {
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

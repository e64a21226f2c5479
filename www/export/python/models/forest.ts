import { balancing, type Equivalent, forTask } from "../equivalent.ts";
import { call } from "../syntax.ts";

export const equivalent: Equivalent = (spec, { numeric, categorical }) => {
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

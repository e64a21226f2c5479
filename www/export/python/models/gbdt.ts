import { type Equivalent, forTask } from "../equivalent.ts";
import { call } from "../syntax.ts";

export const equivalent: Equivalent = (spec, { numeric, categorical, hasMissing }) => {
  const code = call(forTask(spec, "ensemble.GradientBoosting"), {
    n_estimators: spec.rounds,
    learning_rate: spec.learningRate,
    max_depth: spec.maxDepth,
    min_samples_leaf: spec.minLeaf,
    random_state: spec.seed,
  });
  // Below the root, a few rows are often parted alike by several columns.
  const mayTie = numeric + categorical > 1 && spec.maxDepth !== 1;
  return {
    code,
    takesWeights: true,
    isTrees: true,
    caveats: [mayTie && "ties", categorical > 0 && "subsets", hasMissing && "filled"],
  };
};

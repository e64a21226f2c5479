import { balancing, type Equivalent, forTask, regresses } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";
import balancedTree from "./balanced_tree.py?raw";

export const equivalent: Equivalent = (spec, { categorical, isWeighted, isBoosted }) => {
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

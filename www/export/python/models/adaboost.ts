import { type Equivalent, forTask, regresses, type Settings } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";

export const equivalent: Equivalent = (spec, facts, equivalentOf) => {
  const base = equivalentOf(
    { ...(spec.base as unknown as Settings), seed: spec.seed },
    { ...facts, isBoosted: !regresses(spec) },
  );
  // scikit-learn boosts a classifier only by passing it row weights.
  if (!base || !(base.takesWeights || regresses(spec))) return undefined;
  const code = call(forTask(spec, "ensemble.AdaBoost"), {
    estimator: base.code,
    n_estimators: spec.rounds,
    learning_rate: spec.learningRate,
    random_state: spec.seed,
  });
  const fills = facts.hasMissing && base.takesMissing;
  return {
    ...base,
    code,
    takesMissing: false,
    // The second class's share of the votes.
    leaning: new Code("0.5 + model.decision_function(X_all) / 4"),
    isBoosting: true,
    caveats: [...base.caveats, regresses(spec) && "random", fills ? "filled" : false],
  };
};

/** It needs the votes. */
export const needsSummary = true;

import { type Equivalent, forTask, regresses, type Settings } from "../equivalent.ts";
import { call } from "../syntax.ts";

export const equivalent: Equivalent = (spec, facts, equivalentOf) => {
  const base = equivalentOf({ ...(spec.base as unknown as Settings), seed: spec.seed }, facts);
  if (!base) return undefined;
  const code = call(forTask(spec, "ensemble.Bagging"), {
    estimator: base.code,
    n_estimators: spec.models,
    random_state: spec.seed,
  });
  const votes = !regresses(spec) && (spec.base as unknown as Settings).algorithm !== "cart";
  return { ...base, code, leaning: undefined, caveats: [...base.caveats, "random", votes && "votes"] };
};

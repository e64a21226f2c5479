import { type Equivalent, forTask, regresses } from "../equivalent.ts";
import { call } from "../syntax.ts";

export const equivalent: Equivalent = (spec, facts) => {
  const network = call(forTask(spec, "neural_network.MLP"), {
    hidden_layer_sizes: spec.hidden,
    activation: spec.activation === "sigmoid" ? "logistic" : spec.activation,
    solver: spec.optimizer,
    momentum: spec.optimizer === "sgd" ? 0 : undefined,
    learning_rate_init: spec.learningRate,
    alpha: spec.l2,
    batch_size: Math.min(Number(spec.batchSize ?? facts.rows), facts.rows),
    max_iter: spec.epochs,
    n_iter_no_change: spec.epochs,
    random_state: spec.seed,
  });
  const scaled = { regressor: network, transformer: call("sklearn.preprocessing.StandardScaler") };
  const code = regresses(spec) ? call("sklearn.compose.TransformedTargetRegressor", scaled) : network;
  return { code, takesWeights: true, since: facts.isWeighted ? "1.7" : undefined, caveats: ["random"] };
};

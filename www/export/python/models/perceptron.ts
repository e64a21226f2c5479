import type { Equivalent } from "../equivalent.ts";
import { Code, call } from "../syntax.ts";
import pocketPerceptron from "./pocket.py?raw";

export const equivalent: Equivalent = ({ pocket, learningRate: rate, epochs }) => {
  const leaning = new Code(`(1 + np.tanh(model.decision_function(X_all) / ${rate})) / 2`);
  const shared = { leaning, takesWeights: true, caveats: [] };
  if (!pocket) {
    const keywords = { eta0: rate, max_iter: epochs, tol: null, shuffle: false };
    return { ...shared, code: call("sklearn.linear_model.Perceptron", keywords) };
  }
  const definition = new Code(pocketPerceptron.trim(), ["sklearn.base.BaseEstimator", "sklearn.base.ClassifierMixin"]);
  return { ...shared, definition, code: call("PocketPerceptron", { rate, epochs }) };
};

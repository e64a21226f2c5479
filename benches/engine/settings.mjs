// What the engine benchmark runs: each model's plain spec, the changes to it, and the data.
import { random, workload } from "../frame/frame.mjs";

const each = (name, ...values) => values.map((value) => ({ [name]: value }));
const REGRESS = { task: "regress" };
const bases = (...names) => names.map((algorithm) => ({ base: { algorithm } }));

/** `changes` are timed at 500 points, and those in `grows` on large tables too. `classes` changes the data. */
const TABLE = {
  knn: {
    plain: { k: 15 },
    changes: [
      ...each("metric", "manhattan", "chebyshev", "cosine", "mahalanobis", "gower"),
      ...each("k", 1, 100, 400),
      { weights: "distance" },
      { weights: "distance", k: 100 },
      { ...REGRESS, weights: "distance" },
    ],
    grows: [REGRESS, ...each("reduce", "condense", "edit")],
  },
  bayes: { changes: each("weighting", "gainRatio", "correlation"), grows: [{ weighting: "roughSet" }] },
  logistic: {
    changes: [...each("solver", "gd", "sgd"), { degree: 3 }, { degree: 7, classes: 5 }, REGRESS],
    grows: [{ degree: 7 }],
  },
  svm: {
    plain: { gamma: 2 },
    changes: [
      ...each("kernel", "linear", "poly", "sigmoid"),
      { gamma: 100 },
      { gamma: 30, columns: 30 },
      { c: 1000 },
      { multiclass: "ovr", classes: 5 },
      { multiclass: "dag", classes: 5 },
    ],
    grows: [REGRESS],
  },
  cart: { changes: [{ criterion: "entropy" }], grows: [REGRESS, { pruning: "crossValidation" }] },
  id3: { changes: [{ bins: 20 }] },
  c45: { changes: [{ prune: false }] },
  c50: { changes: [{ trials: 50 }] },
  adaboost: {
    changes: [{ rounds: 300 }, ...bases("cart", "bayes", "logistic", "svm", "knn", "elm")],
    grows: [REGRESS],
  },
  bagging: { changes: bases("bayes", "logistic", "svm", "knn"), grows: [REGRESS] },
  gbdt: { changes: [{ rounds: 500 }, { maxDepth: 8 }], grows: [REGRESS] },
  gp: {
    plain: { lengthScale: 0.5, amplitude: 3 },
    changes: [{ lengthScale: 0.05 }, { amplitude: 30 }, { optimize: true }],
    grows: [REGRESS],
  },
  forest: { changes: [{ maxFeatures: "all" }], grows: [REGRESS] },
  mlp: {
    changes: [...each("activation", "relu", "sigmoid"), { optimizer: "sgd" }, { batchSize: 16 }, REGRESS],
  },
  elm: { changes: [...each("activation", "tanh", "relu"), { ridge: 1e-6 }, { hidden: 200 }, REGRESS] },
};

export const MODELS = Object.keys(TABLE);

/** The plain setting comes first. Every model is also given 5 classes, and a slice through 10 columns. */
export function settingsOf(algorithm) {
  const { plain, changes, grows = [] } = TABLE[algorithm];
  return [{}, { classes: 5 }, { columns: 10 }, ...changes, ...grows].map((change, index) => {
    const { classes, columns, ...params } = change;
    const name = Object.entries(change).map(([name, value]) => `${name} ${value.algorithm ?? value}`);
    const spec = { algorithm, ...plain, ...params };
    return { name: name.join(", "), spec, classes, columns, grows: index === 0 || grows.includes(change) };
  });
}

/** The two moons. More classes are noisy sectors of them, and more columns are noisy mixtures of the two. */
export function rows(count, { task }, { classes = 2, columns = 2 } = {}) {
  const { data, view } = workload(count);
  const next = random(3);
  const noise = () => next() - 0.5;
  const sector = ([x, y]) => Math.floor(classes * (1 + (Math.atan2(y - 0.25, x - 0.5) + noise()) / (2 * Math.PI)));
  if (task === "regress") data.y = data.x.map(([x, y]) => 0.5 + 0.35 * Math.sin(2 * x + y) + 0.2 * noise());
  else if (classes > 2) data.y = data.x.map((point) => sector(point) % classes);
  const mixture = ([x, y], j) => 0.5 * (x * Math.cos(j) + y * Math.sin(j)) + noise();
  for (const point of data.x) for (let j = 2; j < columns; j++) point.push(mixture(point, j));
  const mean = (j) => data.x.reduce((sum, point) => sum + point[j], 0) / count;
  return { data, view: { ...view, at: data.x[0].map((_, j) => mean(j)) } };
}

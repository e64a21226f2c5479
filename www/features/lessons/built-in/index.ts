import dimensions from "./dimensions.json";
import drawing from "./drawing.json";
import generative from "./generative.json";
import gradientBoosting from "./gradient-boosting.json";
import hiddenLayers from "./hidden-layers.json";
import idColumn from "./id-column.json";
import imbalance from "./imbalance.json";
import leastSquares from "./least-squares.json";
import margins from "./margins.json";
import naiveBayes from "./naive-bayes.json";
import newton from "./newton.json";
import outliers from "./outliers.json";
import overfitting from "./overfitting.json";
import perceptron from "./perceptron.json";
import pruning from "./pruning.json";
import scaling from "./scaling.json";

/** The path, by chapter. A chapter's title is `course.NAME`. Links and saved progress hold the lessons' names. */
export const COURSE = {
  basics: { overfitting, drawing, scaling, imbalance, dimensions },
  lines: { perceptron, leastSquares, naiveBayes, generative, newton },
  trees: { idColumn, pruning, outliers, gradientBoosting },
  curves: { margins, hiddenLayers },
};

export const BUILT_IN = { ...COURSE.basics, ...COURSE.lines, ...COURSE.trees, ...COURSE.curves };

/** The name of the built-in lesson that this file is, if it is one. */
export function builtInName(file: object): string | undefined {
  const json = JSON.stringify(file);
  return Object.entries(BUILT_IN).find(([, other]) => JSON.stringify(other) === json)?.[0];
}

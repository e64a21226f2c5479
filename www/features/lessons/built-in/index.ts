import hiddenLayers from "./hidden-layers.json";
import idColumn from "./id-column.json";
import imbalance from "./imbalance.json";
import margins from "./margins.json";
import naiveBayes from "./naive-bayes.json";
import newton from "./newton.json";
import outliers from "./outliers.json";
import overfitting from "./overfitting.json";
import pruning from "./pruning.json";
import scaling from "./scaling.json";

/** In teaching order. */
export const BUILT_IN = {
  overfitting,
  scaling,
  imbalance,
  idColumn,
  pruning,
  naiveBayes,
  newton,
  margins,
  outliers,
  hiddenLayers,
};

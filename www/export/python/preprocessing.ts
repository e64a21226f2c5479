/** The steps between the table's cells and the estimator. */
import type { Encoded } from "../../engine/encode.ts";
import type { Spec } from "../../engine/types.ts";
import type { Caveat, Estimator, Facts } from "./equivalent.ts";
import { type Units, unitsFor } from "./precision.ts";
import { Code, call, chain, source } from "./syntax.ts";

const SCALERS: Readonly<Record<string, string>> = { standard: "StandardScaler", minmax: "MinMaxScaler" };
const FILLS: Readonly<Record<string, string>> = { auto: "mean", mean: "mean", median: "median", mode: "most_frequent" };
const NAN = new Code("np.nan");

/** Some columns, and what is done to them once they are filled. */
type Part = [columns: number[], ...steps: (Code | false)[]];

function inUnits(units: readonly Units[]): Code | false {
  const [origins, factors] = [units.map(({ origin }) => origin), units.map(({ factor }) => factor)];
  const [isShifted, isScaled] = [origins.some((origin) => origin !== 0), factors.some((factor) => factor !== 1)];
  const shifted = isShifted ? `(X.astype(float) - ${source(origins)})` : "X.astype(float)";
  const convert = new Code(`lambda X: ${shifted}${isScaled ? ` * ${source(factors)}` : ""}`);
  return (isShifted || isScaled) && call("sklearn.preprocessing.FunctionTransformer", {}, convert);
}

/** The columns that some units suit, and those that are replaced by their ranks. */
function forTrees({ columns, cells, targets }: Encoded, numeric: number[], { rows }: Facts): [Part, Part] {
  const units = numeric.map((j) => unitsFor(targets.map((_, i) => cells[i * columns.length + j])));
  const ranks = call("sklearn.preprocessing.QuantileTransformer", { n_quantiles: rows, subsample: null });
  return [
    [numeric.filter((_, i) => units[i]), inUnits(units.filter((one) => one !== undefined))],
    [numeric.filter((_, i) => !units[i]), ranks],
  ];
}

export interface Preprocessing {
  code: Code;
  /** Whether columns are changed only for the sake of single precision. */
  changesUnits: boolean;
  caveat: Caveat | false;
}

/** As the engine does it: a category that training has not seen is missing. Numbers come first. */
export function preprocessing(spec: Spec, data: Encoded, facts: Facts, estimator: Estimator): Preprocessing {
  const fills = spec.fill !== "auto" || !estimator.takesMissing;
  const imputer = (strategy: string) => call("sklearn.impute.SimpleImputer", { strategy, keep_empty_features: true });
  const indices = (isCategorical: boolean) =>
    data.columns.flatMap(({ categories }, j) => (Boolean(categories) === isCategorical ? [j] : []));
  const scaler = SCALERS[String(spec.scale)];
  const numbers: Part[] = estimator.isTrees
    ? forTrees(data, indices(false), facts)
    : [[indices(false), scaler !== undefined && call(`sklearn.preprocessing.${scaler}`)]];
  const filler = fills && facts.hasMissing && imputer(FILLS[String(spec.fill)]);
  const categories: Part = [
    indices(true),
    call("sklearn.preprocessing.OrdinalEncoder", { handle_unknown: "use_encoded_value", unknown_value: NAN }),
    fills && imputer(FILLS.mode),
    !estimator.takesCodes &&
      call("sklearn.preprocessing.OneHotEncoder", { handle_unknown: "ignore", sparse_output: false }),
  ];
  const parts = [...numbers.map(([columns, ...steps]): Part => [columns, filler, ...steps]), categories]
    .filter(([columns]) => columns.length > 0)
    .map(([columns, ...steps]) => call("", {}, chain(...steps) ?? "passthrough", columns));
  return {
    code: chain(call("sklearn.compose.make_column_transformer", {}, ...parts), estimator.expansion) as Code,
    changesUnits: Boolean(estimator.isTrees) && numbers.some(([columns, step]) => columns.length > 0 && step),
    caveat: numbers[1]?.[0].length > 0 && "ranks",
  };
}

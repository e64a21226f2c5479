/** A Python script that holds the data, and trains the same model on it with scikit-learn. */
import { decodeRow, decodeTarget, type Encoded, trainingRows } from "../../engine/encode.ts";
import type { Spec } from "../../engine/types.ts";
import type { Wording } from "../../locales/wording.ts";
import { type Caveat, type Estimator, estimatorFor, type Facts } from "./estimators.ts";
import { Code, call, chain, importLines, importsOf, indent, source } from "./syntax.ts";

const SCALERS: Readonly<Record<string, string>> = { standard: "StandardScaler", minmax: "MinMaxScaler" };
const FILLS: Readonly<Record<string, string>> = { auto: "mean", mean: "mean", median: "median", mode: "most_frequent" };
const NAN = new Code("np.nan");

function factsOf({ columns, cells, targets, classes, test }: Encoded): Facts {
  const gap = (value: number, row: number) => (test[row] ? 1 : Math.min(value, 1 - value) || 1);
  const categorical = columns.filter(({ categories }) => categories).length;
  return {
    rows: trainingRows({ test }),
    classes: classes.length,
    numeric: columns.length - categorical,
    categorical,
    nearestEdge: targets.reduce((least, value, row) => Math.min(least, gap(value, row)), 1),
    hasMissing: cells.some(Number.isNaN),
  };
}

/** As the engine does it: a category that training has not seen is missing. Numbers come first. */
function preprocessing(spec: Spec, { columns }: Encoded, facts: Facts, estimator: Estimator): Code {
  const fills = spec.fill !== "auto" || !estimator.takesMissing;
  const imputer = (strategy: string) => call("sklearn.impute.SimpleImputer", { strategy, keep_empty_features: true });
  const scaler = SCALERS[String(spec.scale)];
  const numbers = chain(
    fills && facts.hasMissing && imputer(FILLS[String(spec.fill)]),
    scaler !== undefined && call(`sklearn.preprocessing.${scaler}`),
  );
  const categories = chain(
    call("sklearn.preprocessing.OrdinalEncoder", { handle_unknown: "use_encoded_value", unknown_value: NAN }),
    fills && imputer(FILLS.mode),
    !estimator.takesCodes &&
      call("sklearn.preprocessing.OneHotEncoder", { handle_unknown: "ignore", sparse_output: false }),
  );
  const part = (steps: Code | undefined, isCategorical: boolean) => {
    const indices = columns.flatMap((column, j) => (Boolean(column.categories) === isCategorical ? [j] : []));
    return indices.length > 0 ? [call("", {}, steps ?? "passthrough", indices)] : [];
  };
  const parts = [...part(numbers, false), ...part(categories, true)];
  return chain(call("sklearn.compose.make_column_transformer", {}, ...parts), estimator.expansion) as Code;
}

/** Undersampling and thinning, class by class. */
function sampling(spec: Spec, regresses: boolean): string[] {
  const undersamples = spec.undersample && !regresses;
  if (!undersamples && !spec.thin) return [];
  const size = undersamples ? "min(map(len, groups))" : "len(group)";
  return [
    `random = np.random.default_rng(${spec.seed})`,
    `groups = ${regresses ? "[train]" : "[train[y[train] == label] for label in np.unique(y[train])]"}`,
    `sizes = [max(1, round(${size} * (1 - ${spec.thin}))) for group in groups]`,
    "train = np.concatenate([random.permutation(group)[:size] for group, size in zip(groups, sizes)])",
  ];
}

/** JSON in a raw string. With no apostrophe left in it, nothing that a user wrote can end the string. */
function tableLiteral(data: Encoded): string {
  const line = (target: number, i: number) =>
    JSON.stringify({
      x: decodeRow(data, i),
      y: decodeTarget(data, target),
      test: data.test[i] ? true : undefined,
      weight: data.weights?.[i],
    });
  return `r'''[\n${Array.from(data.targets, line).join(",\n").replaceAll("'", "\\u0027")}\n]'''`;
}

export interface Script {
  /** The part above the data. */
  code: string;
  /** The whole file, which is slow to make for a large table. */
  text(): string;
  /** Why its answers may differ from ours, in words. */
  caveats: string[];
}

/** Undefined if scikit-learn has no such model. `spec` has every default filled in, its base model's too. */
export function pythonScript(spec: Spec, data: Encoded, words: Wording): Script | undefined {
  const regresses = spec.task === "regress";
  const facts = factsOf(data);
  const estimator = estimatorFor(spec, facts);
  if (!estimator) return undefined;

  const prepare = preprocessing(spec, data, facts, estimator);
  const sample = sampling(spec, regresses);
  const isWeighted = data.weights !== undefined && estimator.takesWeights;
  const reasons: (Caveat | false)[] = [
    ...estimator.caveats,
    sample.length > 0 && "sample",
    data.weights !== undefined && !isWeighted && "weights",
  ];
  const caveats = [...new Set(reasons)].filter(Boolean).map((caveat) => words.text(`script.caveat.${caveat}`));
  const metric = regresses ? "r2_score" : "accuracy_score";
  const report = (code: string, rows: string) =>
    `print(${source(words.text(code))}, ${metric}(y[${rows}], predicted[${rows}]))`;

  const body = [
    "rows = json.loads(ROWS)",
    'X = np.array([[np.nan if cell is None else cell for cell in row["x"]] for row in rows], dtype=object)',
    `y = np.array([${regresses ? 'row["y"]' : 'CLASSES.index(row["y"])'} for row in rows])`,
    'test = np.array([row.get("test", False) for row in rows])',
    "train = np.flatnonzero(~test)",
    ...sample,
    ...(isWeighted ? ['weights = np.array([row["weight"] for row in rows])[train]'] : []),
    "",
    `prepare = ${source(prepare)}`,
    "X_train = prepare.fit_transform(X[train]).astype(float)",
    `model = ${source(estimator.code)}`,
    `model.fit(X_train, y[train]${isWeighted ? ", sample_weight=weights / weights.mean()" : ""})`,
    "",
    "predicted = model.predict(prepare.transform(X).astype(float))",
    report(regresses ? "script.trainR2" : "script.trainAccuracy", "train"),
    "if test.any():",
    indent(report(regresses ? "script.testR2" : "script.testAccuracy", "test")),
    `return ${regresses ? "predicted.tolist()" : "[CLASSES[index] for index in predicted]"}`,
  ];
  const imports = [`sklearn.metrics.${metric}`, ...importsOf([prepare, estimator.code, estimator.definition ?? null])];
  const heading = [words.text("script.heading", { algorithm: spec.algorithm }), ...caveats];
  const names = [
    `FEATURES = ${source(data.columns.map(({ name }) => name))}`,
    ...(regresses ? [] : [`CLASSES = ${source(data.classes)}`]),
  ];
  const sections = [
    [
      heading.map((line) => `# ${line}`).join("\n"),
      "import json",
      `import numpy as np\n${importLines(imports)}`,
      names.join("\n"),
    ].join("\n\n"),
    ...(estimator.definition ? [estimator.definition.text] : []),
    `def main():\n${indent(body.join("\n"))}`,
  ];
  const code = sections.join("\n\n\n");
  const text = () =>
    `${code}\n\n\nROWS = ${tableLiteral(data)}\n\nif __name__ == "__main__":\n    predictions = main()\n`;
  return { code, text, caveats };
}

/** A Python script that holds the data, and trains the same model on it with scikit-learn. */
import { decodeRow, decodeTarget, type Encoded } from "../../engine/encode.ts";
import type { Spec } from "../../engine/types.ts";
import type { Wording } from "../../engine/wording.ts";
import { THRESHOLD_SLACK } from "../threshold.ts";
import type { Caveat, Facts } from "./equivalent.ts";
import { CLASS_SHARES, estimatorFor, templateOf } from "./estimators.ts";
import { preprocessing } from "./preprocessing.ts";
import { Code, importLines, importsOf, indent, source } from "./syntax.ts";

/** From this version AdaBoost is SAMME, and Newton's method takes more than two classes. */
const LEAST_VERSION = "1.6";
const SECOND_SHARE = new Code("model.predict_proba(X_all)[:, 1]");
const PERFECT_VOTE = "model.estimator_weights_[model.estimator_errors_ == 0] = model.estimator_weights_.sum()";

/** As in a model's summary: the rows that undersampling or thinning left, and those that it keeps as neighbours. */
export interface Fitted {
  sampled?: readonly number[];
  kept?: readonly number[];
  /** AdaBoost's votes. There are none if no learner beat chance, which scikit-learn takes for an error. */
  weights?: readonly number[];
  singular?: boolean;
}

/** What decides the page's answers, besides the spec and the data. */
type Choices = Fitted & { threshold: number };

/** Whether the script needs to be told the {@link Fitted}. */
export const needsSummary = ({ algorithm, undersample, thin, reduce = "none" }: Spec): boolean =>
  Boolean(undersample || thin || templateOf(algorithm)?.needsSummary) || reduce !== "none";

/** The training rows that the model never sees, and those that it sees and then drops. */
interface LeftOut {
  unused: Set<number>;
  dropped: Set<number>;
}

function leftOut({ test, weights }: Encoded, { sampled, kept }: Fitted): LeftOut {
  const train = [...test.keys()].filter((row) => !test[row]);
  const [used, members] = [new Set(sampled ?? train.filter((row) => weights?.[row] !== 0)), kept && new Set(kept)];
  return {
    unused: new Set(train.filter((row) => !used.has(row))),
    dropped: new Set(members && [...used].filter((row) => !members.has(row))),
  };
}

function factsOf({ columns, cells, targets, classes, test, weights }: Encoded, { unused, dropped }: LeftOut): Facts {
  const train = [...test.keys()].filter((row) => !test[row] && !unused.has(row));
  const gap = (value: number) => Math.min(value, 1 - value) || 1;
  const categorical = columns.filter(({ categories }) => categories).length;
  const seenIn = (j: number) => new Set(train.map((row) => cells[row * columns.length + j])).size;
  return {
    rows: train.length,
    keptRows: train.length - dropped.size,
    classes: classes.length && new Set(train.map((row) => targets[row])).size,
    numeric: columns.length - categorical,
    categorical,
    nearestEdge: train.reduce((least, row) => Math.min(least, gap(targets[row])), 1),
    hasMissing:
      cells.some(Number.isNaN) || columns.some(({ categories }, j) => categories && seenIn(j) < categories.length),
    isWeighted: weights !== undefined,
    isBoosted: false,
  };
}

/** JSON in a raw string. With no apostrophe left in it, nothing that a user wrote can end the string. */
function tableLiteral(data: Encoded, { unused, dropped }: LeftOut): string {
  const line = (target: number, i: number) =>
    JSON.stringify({
      x: decodeRow(data, i),
      y: decodeTarget(data, target),
      test: data.test[i] ? true : undefined,
      unused: unused.has(i) || undefined,
      dropped: dropped.has(i) || undefined,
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
export function pythonScript(spec: Spec, data: Encoded, choices: Choices, words: Wording): Script | undefined {
  const regresses = spec.task === "regress";
  const left = leftOut(data, choices);
  const facts = { ...factsOf(data, left), isSingular: choices.singular };
  const equivalent = estimatorFor(spec, facts);
  if (!equivalent) return undefined;

  const estimator =
    facts.classes === 1 || (equivalent.isBoosting && choices.weights?.length === 0) ? CLASS_SHARES : equivalent;
  const prepare = preprocessing(spec, data, facts, estimator);
  const isWeighted = data.weights !== undefined && estimator.takesWeights;
  const reasons: (Caveat | false)[] = [
    ...estimator.caveats,
    prepare.caveat,
    data.weights !== undefined && !isWeighted && "weights",
  ];
  const caveats = [...new Set(reasons)].filter(Boolean).map((caveat) => words.text(`script.caveat.${caveat}`));
  const metric = regresses ? "r2_score" : "accuracy_score";
  const report = (code: string, rows: string) =>
    `print(${source(words.text(code))}, ${metric}(y[${rows}], predicted[${rows}]))`;
  const isMoved = data.classes.length === 2 && facts.classes === 2 && choices.threshold !== 0.5;
  const flag = (name: string) => `${name} = np.array([row.get("${name}", False) for row in rows])`;
  const fitted = left.dropped.size > 0 ? "X_train[~dropped[train]], y[train][~dropped[train]]" : "X_train, y[train]";

  const body = [
    "rows = json.loads(ROWS)",
    'X = np.array([[np.nan if cell is None else cell for cell in row["x"]] for row in rows], dtype=object)',
    `y = np.array([${regresses ? 'row["y"]' : 'CLASSES.index(row["y"])'} for row in rows])`,
    flag("test"),
    ...(left.unused.size > 0 ? [`# ${words.text("script.unused")}`, flag("unused")] : []),
    ...(left.dropped.size > 0 ? [`# ${words.text("script.dropped")}`, flag("dropped")] : []),
    `train = np.flatnonzero(~test${left.unused.size > 0 ? " & ~unused" : ""})`,
    ...(isWeighted ? ['weights = np.array([row["weight"] for row in rows])[train]'] : []),
    "",
    ...(prepare.changesUnits ? [`# ${words.text("script.units")}`] : []),
    `prepare = ${source(prepare.code)}`,
    "X_train = prepare.fit_transform(X[train]).astype(float)",
    `model = ${source(estimator.code)}`,
    `model.fit(${fitted}${isWeighted ? ", sample_weight=weights / weights.mean()" : ""})`,
    ...(estimator.isBoosting ? [`# ${words.text("script.perfect")}`, PERFECT_VOTE] : []),
    "",
    "X_all = prepare.transform(X).astype(float)",
    isMoved
      ? `predicted = (${source(estimator.leaning ?? SECOND_SHARE)} > THRESHOLD + ${THRESHOLD_SLACK}).astype(int)`
      : "predicted = model.predict(X_all)",
    report(regresses ? "script.trainR2" : "script.trainAccuracy", "~test"),
    "if test.any():",
    indent(report(regresses ? "script.testR2" : "script.testAccuracy", "test")),
    `return ${regresses ? "predicted.tolist()" : "[CLASSES[index] for index in predicted]"}`,
  ];
  const imports = [
    `sklearn.metrics.${metric}`,
    ...importsOf([prepare.code, estimator.code, estimator.definition ?? null]),
  ];
  const requirement = `"scikit-learn>=${estimator.since ?? LEAST_VERSION}"`;
  const heading = [words.text("script.heading", { algorithm: spec.algorithm, requirement }), ...caveats];
  const names = [
    `FEATURES = ${source(data.columns.map(({ name }) => name))}`,
    ...(regresses ? [] : [`CLASSES = ${source(data.classes)}`]),
    ...(isMoved ? [`THRESHOLD = ${choices.threshold}`] : []),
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
    `${code}\n\n\nROWS = ${tableLiteral(data, left)}\n\nif __name__ == "__main__":\n    predictions = main()\n`;
  return { code, text, caveats };
}

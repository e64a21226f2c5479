/** The public face of evaluation, for a fitted model: plain rows in, plain figures out. */
import { type Encoded, encode, encodeRows } from "./encode.ts";
import { EngineError } from "./error.ts";
import { type Curves, measuring, ranking, shuffling } from "./evaluate.ts";
import type { Model } from "./model.ts";
import { finish } from "./slices.ts";
import type { Data, Label, Metrics } from "./types.ts";

function classIndex({ classes }: Model, label: Label | undefined): number {
  const index = classes.indexOf(label as Label);
  if (index < 0) throw new EngineError("evaluate.class", { label: label ?? null, classes });
  return index;
}

/** Every row of `data`, in the model's own categories and classes. */
function encodeFor(model: Model, data: Data): Encoded {
  const { columns, classes } = model;
  const { targets, test } = encode({ x: data?.x, y: data?.y }, classes.length > 0 ? "classify" : "regress");
  return {
    columns: [...columns],
    cells: encodeRows(data.x, columns),
    targets: classes.length > 0 ? Float64Array.from(data.y, (label) => classIndex(model, label)) : targets,
    classes: [...classes],
    weights: undefined,
    test,
  };
}

/** Accuracy, the confusion matrix and each class's precision and recall; or RMSE and R². */
export function metrics(model: Model, data: Data): Metrics {
  return finish(measuring(model, encodeFor(model, data)));
}

/** The ROC and precision-recall curves of one class, by default the last, against the rest. */
export function roc(model: Model, data: Data, positive = model.classes.at(-1)): Curves {
  if (model.classes.length === 0) throw new EngineError("evaluate.regression");
  const index = classIndex(model, positive);
  return finish(ranking(model, encodeFor(model, data)))[index];
}

/** For each column, the rise in error when it is shuffled: the mean of five shuffles. */
export function importances(model: Model, data: Data): number[] {
  return finish(shuffling(model, encodeFor(model, data)));
}

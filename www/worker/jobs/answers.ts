/** What the exports need of a model. */
import type { Encoded } from "../../engine/encode.ts";
import { predictRows } from "../../engine/evaluate.ts";
import type { TreeNode } from "../../engine/shown.ts";
import { inPortions } from "../../engine/slices.ts";
import type { Spec } from "../../engine/types.ts";
import type { Answers } from "../../export/predictions.ts";
import type { Job } from "../protocol.ts";

interface Request {
  data: Encoded;
  spec: Spec;
  step: number | null;
}

export const answers: Job<Request & { threshold: number }, Answers> = function* (request, { emit, fit }) {
  const { model } = yield* fit(request.spec, request.step);
  const { cells, columns, classes, targets } = request.data;
  const scores = new Float64Array(targets.length * classes.length);
  yield* inPortions(classes.length > 0 ? targets.length : 0, 64, (from, to) => {
    scores.set(model.raw.scores(cells.subarray(from * columns.length, to * columns.length)), from * classes.length);
  });
  emit({ predicted: yield* predictRows(model, request.data, request.threshold), scores });
};

export const treeNodes: Job<Request, TreeNode[] | undefined> = function* ({ spec, step }, { emit, fit }) {
  const { model } = yield* fit(spec, step);
  emit(model.views().find((view) => view.kind === "tree")?.nodes);
};

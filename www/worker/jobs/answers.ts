/** What the exports need of a model. */
import type { Encoded } from "../../engine/encode.ts";
import { predictRows, scoreRows } from "../../engine/evaluate.ts";
import type { TreeNode } from "../../engine/shown.ts";
import type { Spec } from "../../engine/types.ts";
import type { Answers } from "../../export/predictions.ts";
import type { Fitted } from "../../export/python/script.ts";
import type { Job } from "../protocol.ts";

/** As many as a tree with a leaf for each of the most rows has. */
const MAX_NODES = 200_000;
const NODES_AT_ONCE = 10_000;

interface Request {
  data: Encoded;
  spec: Spec;
  step: number | null;
}

export const answers: Job<Request & { threshold: number }, Answers> = function* (request, { emit, fit }) {
  const { model } = yield* fit(request.spec, request.step);
  const scores = request.data.classes.length > 0 ? yield* scoreRows(model, request.data) : new Float64Array();
  emit({ predicted: yield* predictRows(model, request.data, request.threshold), scores });
};

/** The rows that the finished model was trained on and keeps, where those are not all of them. */
export const fitted: Job<Omit<Request, "step">, Fitted> = function* ({ spec }, { emit, fit }) {
  const { sampled, kept, weights, singular } = (yield* fit(spec, null)).model.summary();
  emit({ sampled, kept, weights, singular } as Fitted);
};

export const treeNodes: Job<Request, TreeNode[] | undefined> = function* ({ spec, step }, { emit, fit }) {
  const { model } = yield* fit(spec, step);
  const nodes: TreeNode[] = [];
  for (let from = 0; from === nodes.length && from < MAX_NODES; from += NODES_AT_ONCE) {
    nodes.push(...(model.nodes(from, from + NODES_AT_ONCE) ?? []));
    yield;
  }
  emit(nodes.length > 0 ? nodes : undefined);
};

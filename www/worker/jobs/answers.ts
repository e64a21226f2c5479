/** What the exports need of a model. */
import { answering, inRowOrder, type Question } from "../../engine/answers.ts";
import type { Encoded } from "../../engine/encode.ts";
import type { TreeNode } from "../../engine/shown.ts";
import type { Spec } from "../../engine/types.ts";
import type { Answers } from "../../export/predictions.ts";
import type { Fitted } from "../../export/python/script.ts";
import type { Job, Sliced } from "../protocol.ts";

/** As many as a tree with a leaf for each of the most rows has. */
const MAX_NODES = 200_000;
const NODES_AT_ONCE = 10_000;

interface Request {
  data: Encoded;
  spec: Spec;
  step: number | null;
}

/** `others` are more rows to answer for, after the table's. */
export const answers: Job<Request & { threshold: number; others: Encoded }, Answers> = function* (
  request,
  { emit, fit },
) {
  const { data, spec, step, others } = request;
  const { model, answers } = yield* fit(spec, step);
  function* forAll(question: Question, threshold?: number): Sliced<Float64Array> {
    const own = inRowOrder(data, [yield* answers(0, question, threshold), yield* answers(1, question, threshold)]);
    const more = yield* answering(model, others, question, threshold);
    const all = new Float64Array(own.length + more.length);
    all.set(own);
    all.set(more, own.length);
    return all;
  }
  const scores = data.classes.length > 0 ? yield* forAll("scores") : new Float64Array();
  emit({ predicted: yield* forAll("predict", request.threshold), scores });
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

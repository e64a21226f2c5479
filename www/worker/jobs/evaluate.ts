/** A fitted model's curves and importances. */
import type { Encoded } from "../../engine/encode.ts";
import { type Curves, ranking, rowsOf, shuffling } from "../../engine/evaluate.ts";
import { partOf } from "../../engine/held.ts";
import type { Spec } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";

interface AssessRequest {
  data: Encoded;
  spec: Spec;
  step: number | null;
  /** Whether to judge on the test rows or the training rows. */
  heldOut: boolean;
  /** About how many of those rows to shuffle for importances. Without it there are none. */
  shuffled?: number;
}

export type Assessment = { curves: Curves[] } | { importances: number[] };

export const assess: Job<AssessRequest, Assessment> = function* ({ data, spec, step, heldOut, shuffled }, context) {
  const { model, answers } = yield* context.fit(spec, step);
  const part = Number(heldOut);
  const judged = (row: number) => data.test[row] === part;
  if (data.classes.length > 0) {
    context.emit({ curves: yield* ranking(model, partOf(data, part), (question) => answers(part, question)) });
  }
  if (shuffled) context.emit({ importances: yield* shuffling(model, rowsOf(data, judged, shuffled)) });
};

/** Questions with one quick answer. */
import * as wasm from "#wasm/engine";
import type { Catalogue, Spec } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";

/** A job that emits what `answer` returns. */
export const atOnce = <Input, Answer>(answer: (input: Input) => Answer): Job<Input, Answer> =>
  function* (input, { emit }) {
    yield emit(answer(input));
  };

export const catalogue = atOnce((_: object): Catalogue => {
  const [algorithms, shared] = wasm.catalogue();
  return { algorithms, shared };
});

/** Refuses as a fit would, without fitting. */
export const checkSpecs = atOnce(({ specs }: { specs: readonly Spec[] }): Spec[] =>
  specs.map((spec) => wasm.checkSpec(spec)),
);

export const freshSeed = atOnce((_: object) => wasm.freshSeed() ?? 0);

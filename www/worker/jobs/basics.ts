/** Questions with one quick answer. */
import * as wasm from "#wasm/engine";
import type { Catalogue, Spec } from "../../engine/types.ts";
import type { Job } from "../protocol.ts";

declare global {
  interface ImportMeta {
    /** Written by the build, from the whole engine's, since a starter knows only its own algorithms. */
    readonly catalogue: Catalogue;
  }
}

export const CATALOGUE = import.meta.catalogue;

/** A job that emits what `answer` returns. */
export const atOnce = <Input, Answer>(answer: (input: Input) => Answer): Job<Input, Answer> =>
  function* (input, { emit }) {
    yield emit(answer(input));
  };

export const catalogue = atOnce((_: object) => CATALOGUE);

/** Refuses as a fit would, without fitting. */
export const checkSpecs = atOnce(({ specs }: { specs: readonly Spec[] }): Spec[] =>
  specs.map((spec) => wasm.checkSpec(spec)),
);

export const freshSeed = atOnce((_: object) => wasm.freshSeed() ?? 0);

import type { Catalogue, Spec } from "./types.ts";

/** A spec's algorithm, and that of its base. A base that is left to its default is known only from the catalogue. */
export function algorithmsOf(catalogue: Catalogue | undefined, spec: Spec): string[] {
  const params = catalogue?.algorithms.find(({ name }) => name === spec.algorithm)?.params;
  const base = spec.base ?? params?.find(({ kind }) => kind === "model")?.defaults[Number(spec.task === "regress")];
  return base ? [spec.algorithm, (base as Spec).algorithm] : [spec.algorithm];
}

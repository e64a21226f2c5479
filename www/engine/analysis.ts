/** Forest analysis, by a wasm module of its own. It needs no words, so a worker can use it. */
import * as wasm from "#wasm/analysis";
import type { Encoded } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";
import { SLICE_MS, type Sliced } from "./slices.ts";
import type { Label, Message, Param, Spec } from "./types.ts";

/** `docs/forest-analysis.md` describes each setting. */
export type AnalysisRequest = { forest?: Partial<Spec> } & (
  | { analysis: "selection"; drop?: number; minColumns?: number }
  | { analysis: "interactions"; columns?: number }
  | { analysis: "proximity"; unlabelled?: boolean; nearest?: number }
  | { analysis: "fill"; rounds?: number; unlabelled?: boolean }
  | { analysis: "cluster"; clusters?: number | null }
);

/** Column indices from the most important down. */
interface Ranking {
  columns: number[];
  importances: number[];
  oobError: number | null;
}

interface Placed {
  /** The rows that took part. The other lists follow this one. */
  rows: number[];
  map: [x: number, y: number][];
  oobError: number | null;
}

interface Findings {
  /** `selected` is the columns of round `best`. */
  selection: { rounds: Ranking[]; best: number; selected: number[] };
  /** The pair of greatest `strength` comes first. `interaction` is `sum` less `together`. */
  interactions: Ranking & {
    pairs: { columns: [number, number]; strength: number; sum: number; together: number; interaction: number }[];
  };
  /** `unusual` is the rows from the most unusual down, by either score. */
  proximity: Placed & {
    outlierScores: number[];
    isolation: number[];
    unusual: number[];
    nearest: { row: number; proximity: number }[][];
  };
  fill: { cells: { row: number; column: number; value: Label }[]; oobErrors: (number | null)[] };
  /** Clusters are numbered from the largest down. */
  cluster: Placed & { clusters: number[]; sizes: number[]; eigenvalues: number[] };
}

export type AnalysisName = keyof Findings;
export type AnalysisResult<Name extends AnalysisName = AnalysisName> = Findings[Name] & { notes: Message[] };

let ready = false;

export function initAnalysis(module: WebAssembly.Module): void {
  wasm.initSync({ module });
  ready = true;
}

function checkReady(): void {
  if (!ready) throw new EngineError("engine.init");
}

/** Every analysis with its parameter table. */
export function analyses(): { name: AnalysisName; params: Param[] }[] {
  checkReady();
  return wasm.analyses();
}

/**
 * Analyses the rows that are not held out, reporting its progress, from 0 to 1, before each
 * pause. A job that is dropped with `return()` frees what it holds.
 */
export function* analysing<Request extends AnalysisRequest>(
  request: Request,
  { columns, cells, targets, classes, weights, test }: Encoded,
  onProgress?: (share: number) => void,
): Sliced<AnalysisResult<Request["analysis"]>> {
  checkReady();
  const rows = guarded(() => new wasm.RawData(columns, cells, targets, classes.length, weights, test));
  const analysis = guarded(() => new wasm.RawAnalysis(request, rows));
  try {
    for (;;) {
      const deadline = performance.now() + SLICE_MS;
      do {
        const found = guarded(() => analysis.advance());
        if (found) return found;
      } while (performance.now() < deadline);
      onProgress?.(analysis.progress());
      yield;
    }
  } finally {
    analysis.free();
  }
}

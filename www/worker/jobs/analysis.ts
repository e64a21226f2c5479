/** Forest analysis. It has a wasm module of its own, which comes with each request. */
import { type AnalysisRequest, type AnalysisResult, analyses, analysing, initAnalysis } from "../../engine/analysis.ts";
import type { Encoded } from "../../engine/encode.ts";
import { aboutSoMany } from "../../engine/thin.ts";
import type { Job } from "../protocol.ts";
import { atOnce } from "./basics.ts";

interface Request {
  module: WebAssembly.Module;
  data: Encoded;
  request: AnalysisRequest;
  /** Whether test rows take part. */
  everyRow: boolean;
  /** The most rows to take. */
  sample: number | null;
}

/** Filling takes rows with gaps first, so that filling again gets to the rest. */
function sampled({ cells, columns }: Encoded, rows: number[], size: number, gapsFirst: boolean): number[] {
  const hasGap = (row: number) => cells.subarray(row * columns.length, (row + 1) * columns.length).some(Number.isNaN);
  const first = gapsFirst ? aboutSoMany(rows.filter(hasGap), size / 2) : [];
  return [...new Set([...first, ...aboutSoMany(rows, size)])].slice(0, size);
}

export const analysisTables = atOnce(({ module }: Pick<Request, "module">) => {
  initAnalysis(module);
  return analyses();
});

/** Emits its progress, then what it found. */
export const analyse: Job<Request, number | AnalysisResult> = function* (input, { emit }) {
  const { module, data, request, everyRow, sample } = input;
  initAnalysis(module);
  const rows = Array.from(data.test.keys()).filter((row) => everyRow || !data.test[row]);
  const test = data.test.map(() => 1);
  for (const row of sample ? sampled(data, rows, sample, request.analysis === "fill") : rows) test[row] = 0;
  let told = 0;
  const tell = (share: number) => {
    if (share - told < 0.02) return;
    told = share;
    emit(share);
  };
  emit(yield* analysing(request, { ...data, test }, tell));
};

/** The public, DOM-free engine. It runs in Node 20+, a page and a worker. */
import * as wasm from "#wasm/engine";
import curve from "../locales/en/curve/index.ts";
import english from "../locales/en/engine/index.ts";
import explanations from "../locales/en/explain/index.ts";
import refusals from "../locales/en/refusals/index.ts";
import tables from "../locales/en/tables/index.ts";
import { type AnalysisRequest, type AnalysisResult, analysing, initAnalysis } from "./analysis.ts";
import { assetUrl, locateAssets } from "./assets.ts";
import { encode, scratch } from "./encode.ts";
import { EngineError, guarded, nameTraps, wordErrorsWith } from "./error.ts";
import { assignFolds, type CrossValidation, checkFolds, overFolds, scoringFold } from "./folds.ts";
import { hold, release } from "./held.ts";
import type { Model } from "./model.ts";
import { finish } from "./slices.ts";
import { initTables, readerBytes } from "./table.ts";
import { Training } from "./training.ts";
import type { Catalogue, Data, Label, Message, Spec } from "./types.ts";
import { createWording, mergePacks, type Words } from "./wording.ts";

export type { AnalysisRequest, AnalysisResult } from "./analysis.ts";
export type { Curves } from "./evaluate.ts";
export type { CrossValidation } from "./folds.ts";
export type { SkippedRow } from "./generated.ts";
export type { Model } from "./model.ts";
export { importances, metrics, roc } from "./scoring.ts";
export type * from "./shown.ts";
export { type ColumnKind, readTable, type Table, type TableOptions, writeTable } from "./table.ts";
export type { Training } from "./training.ts";
export type * from "./types.ts";
export { EngineError };

const models = import.meta.glob<Words>("../locales/en/models/*.json", { eager: true, import: "default" });
const words = mergePacks(english, refusals, models, explanations, curve, tables);

/** A note, caption or explanation in English. Give the model's `classes` to have them named. */
export function describe(message: Message, classes: readonly Label[] = []): string {
  return createWording("en", words, (index) => String(classes[index] ?? index)).say(message);
}

locateAssets(import.meta.url, import.meta.files);
wordErrorsWith(describe);
nameTraps();

async function readModule(name: string): Promise<BufferSource> {
  const url = assetUrl(name);
  if (url.protocol === "file:") return (await import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new EngineError("engine.load", { file: url.href });
  return response.arrayBuffer();
}

let memory: WebAssembly.Memory | undefined;

/** Loads the wasm. Call it before anything else; calling it again does no harm. */
export async function init(): Promise<void> {
  if (memory) return;
  const [engine, reader, analysis] = await Promise.all(["engine.wasm", "tables.wasm", "analysis.wasm"].map(readModule));
  [{ memory }] = await Promise.all([
    wasm.default({ module_or_path: engine }),
    initTables(reader),
    WebAssembly.compile(analysis).then(initAnalysis),
  ]);
}

function checkReady(): void {
  if (!memory) throw new EngineError("engine.init");
}

/** The wasm memory that models and the table reader have needed so far. It never shrinks, but what is freed is used again. */
export const memoryBytes = (): number => (memory?.buffer.byteLength ?? 0) + readerBytes();

/** Every algorithm with its parameter table. */
export function catalogue(): Catalogue {
  checkReady();
  const [algorithms, shared] = wasm.catalogue();
  return { algorithms, shared };
}

/** The spec with every default filled in. Throws as `fit` would if it is not valid. */
export function checkSpec(spec: Spec): Spec {
  checkReady();
  return guarded(() => wasm.checkSpec(spec));
}

/** Begins a fit that can be stepped through. */
export function train(spec: Spec, data: Data): Training {
  const { task } = checkSpec(spec);
  return new Training(structuredClone(spec), encode(data, task));
}

export function fit(spec: Spec, data: Data): Model {
  const { task } = checkSpec(spec);
  const training = new Training(structuredClone(spec), encode(data, task, scratch));
  try {
    training.goTo();
    return training.model();
  } finally {
    training.free();
  }
}

/** `folds` is how many to deal, by the spec's seed, or each row's fold. Rows marked `test` take no part. */
export function crossValidate(spec: Spec, data: Data, folds: number | readonly number[] = 5): CrossValidation {
  const { task, seed } = checkSpec(spec);
  const encoded = encode(data, task);
  hold(encoded);
  try {
    const dealt = assignFolds(encoded, folds, Number(seed));
    checkFolds(encoded, dealt);
    return overFolds(Array.from(dealt.names, (name) => finish(scoringFold(spec, encoded, dealt, name))));
  } finally {
    release(encoded);
  }
}

/** A forest analysis of the rows that are not marked `test`. Without `y` they are unlabelled. */
export function analyse<Request extends AnalysisRequest>(
  request: Request,
  data: Omit<Data, "y"> & Partial<Data>,
): AnalysisResult<Request["analysis"]> {
  checkReady();
  const y = data?.y ?? Array.from(data?.x ?? [], () => 0);
  return finish(analysing(request, encode({ ...data, y }, request?.forest?.task)));
}

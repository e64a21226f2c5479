/** What the page and a worker say to each other. */
import type { Encoded } from "../engine/encode.ts";
import type { Model } from "../engine/model.ts";
import type { Sliced } from "../engine/slices.ts";
import type { Message, Spec } from "../engine/types.ts";

export { SLICE_MS, type Sliced } from "../engine/slices.ts";

export interface Reached {
  model: Model;
  /** The step that the model is at, and how many the whole fit has. */
  step: number;
  steps: number;
  caption: Message;
  /** How long the whole fit kept its worker busy. */
  fitMs: number;
}

export interface JobContext<Update> {
  emit(update: Update, transfer?: Transferable[]): void;
  /** A model for the job's own `data`, from the worker's cache or newly fitted. It is freed when the job ends. */
  fit(spec: Spec, step?: number | null, onProgress?: (share: number) => void): Sliced<Reached>;
  /** Memory to fill and transfer, not cleared. The page may hand it back with a later job. */
  borrow(bytes: number): Uint8ClampedArray<ArrayBuffer>;
}

/** If `input` has a `data: Encoded`, that is sent to each worker only once. */
export type Job<Input, Update> = (input: Input, context: JobContext<Update>) => Sliced;

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "data"; key: number; data: Encoded }
  | { type: "forget"; key: number }
  | { type: "run"; id: number; name: string; input: object; key: number | undefined; spare: ArrayBuffer | undefined }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "started" }
  | { type: "update"; id: number; update: unknown }
  | { type: "done"; id: number }
  | { type: "refused"; id: number; message: Message };

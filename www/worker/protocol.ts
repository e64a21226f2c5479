/** What the page and a worker say to each other. */
import type { Question } from "../engine/answers.ts";
import type { Encoded } from "../engine/encode.ts";
import type { EngineError } from "../engine/error.ts";
import type { Model } from "../engine/model.ts";
import type { Sliced } from "../engine/slices.ts";
import type { Training } from "../engine/training.ts";
import type { Message, Spec } from "../engine/types.ts";

export { SLICE_MS, type Sliced } from "../engine/slices.ts";

export interface Reached {
  model: Model;
  /** The step that the model is at, and how many the whole fit has. */
  step: number;
  steps: number;
  caption: Message;
  /** How long the whole fit kept workers busy. */
  fitMs: number;
  /** Its answers for the training rows (0) or the test rows (1). They are kept with the fit, so leave them unchanged. */
  answers(heldOut: number, question: Question, threshold?: number): Sliced<Float64Array>;
}

/** How a job, named by its `id`, gets slow work done: alone, or with other workers. */
export interface Labour {
  /** Trains to the end. `credit` is told of what others have done, as a share of the fit and as time. */
  train(
    id: number,
    training: Training,
    of: { data: Encoded; spec: Spec },
    credit: (share: number, milliseconds: number) => void,
  ): Sliced;
  answer(
    id: number,
    fitted: Pick<Reached, "model" | "fitMs">,
    of: { data: Encoded; spec: Spec; step: number | null },
    ...asked: Parameters<Reached["answers"]>
  ): Sliced<Float64Array>;
}

export interface JobContext<Update> {
  id: number;
  emit(update: Update, transfer?: Transferable[]): void;
  /** A model for the job's own `data`, from the worker's cache or newly fitted. It is freed when the job ends. */
  fit(spec: Spec, step?: number | null, onProgress?: (share: number) => void): Sliced<Reached>;
  /** Comes before each fit of the job's `data` that is made without `fit`, since with a huge table only one has room. */
  makeRoom(): Sliced;
  /** Memory to fill and transfer, not cleared. The page may hand it back with a later job. */
  borrow(bytes: number): Uint8ClampedArray<ArrayBuffer>;
}

/** If `input` has a `data: Encoded`, that is sent to each worker only once. */
export type Job<Input, Update> = (input: Input, context: JobContext<Update>) => Sliced;

/** A job, as the page keeps it. */
export interface Ticket {
  name: string;
  input: object;
  data: Encoded | undefined;
  crashes: number;
  onUpdate(update: unknown): void;
  end(error?: EngineError): void;
  /** Of a job that only helps another: ends it, since its worker is wanted. */
  giveWay?(): void;
  dismissHelpers?(): void;
}

/** A job asks for idle workers to do some of its tasks, or with nothing `wanted` lets them go. */
export interface HelpCall {
  type: "help";
  id: number;
  call: number;
  wanted?: { name: string; input: object; tasks: number[] };
}

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "data"; key: number; data: Encoded }
  | { type: "forget"; key: number }
  | { type: "run"; id: number; name: string; input: object; key: number | undefined; spare: ArrayBuffer | undefined }
  | { type: "helped"; call: number; update: unknown }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "started" }
  | HelpCall
  | { type: "update"; id: number; update: unknown }
  | { type: "done"; id: number }
  | { type: "refused"; id: number; message: Message };

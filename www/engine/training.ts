import { type RawData, RawTrainer } from "#wasm/engine";
import type { Encoded } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";
import { trainingRowsOf } from "./held.ts";
import { Model } from "./model.ts";
import { SLICE_MS, type Sliced } from "./slices.ts";
import type { Message, Spec } from "./types.ts";

/** @internal Goes to a step, or to the end, a slice at a time. */
export function* goingTo(training: Training, step?: number): Sliced {
  while (!training.goTo(step, SLICE_MS)) yield;
}

/** @internal Lends `use` the training rows of `data`, in wasm memory. */
export function withTrainingRows<T>(data: Encoded, use: (rows: RawData) => T): T {
  const rows = trainingRowsOf(data);
  try {
    return guarded(() => use(rows));
  } finally {
    rows.free();
  }
}

/** A fit that can be stopped at any step. It holds wasm memory until `free` is called. */
export class Training {
  readonly #spec: Spec;
  readonly #data: Encoded;
  #trainer: RawTrainer | undefined;

  /** @internal */
  constructor(spec: Spec, data: Encoded) {
    this.#spec = spec;
    this.#data = data;
    this.#trainer = this.#begin();
  }

  /** How many steps have been made. */
  get step(): number {
    return this.raw.steps();
  }

  /** Whether the last step is known to have been made. */
  get finished(): boolean {
    return this.raw.finished();
  }

  /** An estimate from 0 to 1. */
  get progress(): number {
    return this.raw.progress();
  }

  /** What the latest step did. */
  get caption(): Message {
    return this.raw.caption();
  }

  /**
   * Goes to a step, or to the end if there are fewer. Going back replays from the start, so no
   * history is kept. Returns false if `milliseconds` ran out first; call again to go on.
   */
  goTo(step = Number.POSITIVE_INFINITY, milliseconds = Number.POSITIVE_INFINITY): boolean {
    if (step < this.step) {
      this.free();
      this.#trainer = this.#begin();
    }
    return guarded(() => {
      try {
        return this.raw.runTo(step, milliseconds);
      } catch (thrown) {
        // A trap leaves the trainer locked, and freeing it would throw another error in place of this one.
        if (thrown instanceof WebAssembly.RuntimeError) this.#trainer = undefined;
        throw thrown;
      }
    });
  }

  /** The model at this step. It is the caller's to free, and later steps do not change it. */
  model(): Model {
    return new Model(
      guarded(() => this.raw.model()),
      this.#data.columns,
      this.#data.classes,
    );
  }

  free(): void {
    this.#trainer?.free();
    this.#trainer = undefined;
  }

  /** @internal */
  get raw(): RawTrainer {
    if (!this.#trainer) throw new EngineError("engine.freed");
    return this.#trainer;
  }

  #begin(): RawTrainer {
    const rows = trainingRowsOf(this.#data);
    return guarded(() => new RawTrainer(this.#spec, rows));
  }
}

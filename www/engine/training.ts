import { RawData, RawTrainer } from "#wasm/engine";
import type { Encoded } from "./encode.ts";
import { EngineError, guarded } from "./error.ts";
import { Model } from "./model.ts";
import type { Message, Spec } from "./types.ts";

/** Among all columns. Each takes about a hundred bytes of wasm memory. */
const MAX_CATEGORIES = 2_000_000;

/** @internal The training rows of `data`, copied into wasm memory. They are the caller's to free or hand over. */
export function trainingRowsOf({ columns, cells, targets, classes, weights, test }: Encoded): RawData {
  const count = columns.reduce((sum, { categories }) => sum + (categories?.length ?? 0), 0);
  if (count > MAX_CATEGORIES) throw new EngineError("limit.allCategories", { count, limit: MAX_CATEGORIES });
  return guarded(() => new RawData(columns, cells, targets, classes.length, weights, test));
}

/** @internal Lends `use` the training rows of `data`, copied into wasm memory. */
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
    return this.#raw.steps();
  }

  /** Whether the last step is known to have been made. */
  get finished(): boolean {
    return this.#raw.finished();
  }

  /** An estimate from 0 to 1. */
  get progress(): number {
    return this.#raw.progress();
  }

  /** What the latest step did. */
  get caption(): Message {
    return this.#raw.caption();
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
        return this.#raw.runTo(step, milliseconds);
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
      guarded(() => this.#raw.model()),
      this.#data.columns,
      this.#data.classes,
    );
  }

  free(): void {
    this.#trainer?.free();
    this.#trainer = undefined;
  }

  get #raw(): RawTrainer {
    if (!this.#trainer) throw new EngineError("engine.freed");
    return this.#trainer;
  }

  #begin(): RawTrainer {
    const rows = trainingRowsOf(this.#data);
    return guarded(() => new RawTrainer(this.#spec, rows));
  }
}

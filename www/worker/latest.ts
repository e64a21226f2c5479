import type { Encoded } from "../engine/encode.ts";
import { isMessage } from "../engine/error.ts";
import type { Message } from "../engine/types.ts";
import { type InputOf, type JobName, type RunOptions, run, type UpdateOf } from "./pool.ts";

/** How long a job may go on once newer input is waiting, so that a drag still gets answers. */
const PATIENCE_MS = 120;

export interface LatestOptions<Name extends JobName> {
  lane?: number;
  /** In place of running the job as it is. */
  run?(input: InputOf<Name>, onUpdate: (update: UpdateOf<Name>) => void, options: RunOptions): Promise<boolean>;
  /** `input` is what this update answers, which may no longer be what is wanted. */
  onUpdate(update: UpdateOf<Name>, input: InputOf<Name>): void;
  /** Called when `current` or `error` changes. */
  onChange(): void;
  /** Whether an outdated job, running for so many milliseconds, is worth finishing all the same. */
  isWorthFinishing?(milliseconds: number): boolean;
  /** Once it has been cut short, the job waits for the input to rest this long, leaving its core to the plot. */
  restMs?: number;
}

interface Wish<Name extends JobName> {
  input: InputOf<Name>;
  data: Encoded | undefined;
  key: string;
}

/** Keeps one job answering the newest input. Input in between is skipped. */
export class Latest<Name extends JobName> {
  /** Why the newest input was refused. */
  error: Message | undefined;
  readonly #name: Name;
  readonly #options: LatestOptions<Name>;
  #wanted: Wish<Name> | undefined;
  #answered: Wish<Name> | undefined;
  #running: { wish: Wish<Name>; began: number; abort: AbortController } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(name: Name, options: LatestOptions<Name>) {
    this.#name = name;
    this.#options = options;
  }

  /** Whether the newest input has been answered in full, or refused. */
  get current(): boolean {
    return this.#wanted === this.#answered;
  }

  /** Cheap to call on every render: equal input (the same `data`, and the same JSON otherwise) does nothing. */
  want(input: InputOf<Name>): void {
    const { data, ...rest } = input as { data?: Encoded };
    const key = JSON.stringify(rest);
    if (this.#wanted && this.#wanted.data === data && this.#wanted.key === key) return;
    this.#wanted = { input, data, key };
    this.#review();
  }

  /** Drops the running job and forgets the input. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#running?.abort.abort();
    this.#running = this.#wanted = this.#answered = this.error = undefined;
  }

  #review(): void {
    clearTimeout(this.#timer);
    if (!this.#wanted || this.current || this.#running?.wish === this.#wanted) return;
    if (this.#running) {
      const age = performance.now() - this.#running.began;
      if (age < PATIENCE_MS || this.#options.isWorthFinishing?.(age)) {
        this.#timer = setTimeout(() => this.#review(), PATIENCE_MS / 2);
        return;
      }
      this.#running.abort.abort();
    }
    const [wish, { restMs }] = [this.#wanted, this.#options];
    if (this.#running && restMs) this.#timer = setTimeout(() => this.#start(wish), restMs);
    else void this.#start(wish);
  }

  async #start(wish: Wish<Name>): Promise<void> {
    const { lane, onUpdate, onChange } = this.#options;
    const start: LatestOptions<Name>["run"] = this.#options.run ?? ((...given) => run(this.#name, ...given));
    const abort = new AbortController();
    this.#running = { wish, began: performance.now(), abort };
    let error: Message | undefined;
    try {
      await start(wish.input, (update) => onUpdate(update, wish.input), { lane, signal: abort.signal });
    } catch (thrown) {
      error = isMessage(thrown) ? thrown : { code: "page.noEngine", params: {} };
    }
    if (abort.signal.aborted) return;
    this.#running = undefined;
    this.#answered = wish;
    this.error = this.current ? error : undefined;
    this.#review();
    onChange();
  }
}

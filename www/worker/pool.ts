/** The page's few workers, shared by every element on it. */
import { type Encoded, isHuge } from "../engine/encode.ts";
import { EngineError } from "../engine/error.ts";
import { awaitDownload } from "./downloads.ts";
import { type Engine, loadEngine, loadedEngine, usesWholeEngine } from "./engines.ts";
import type { JOBS } from "./jobs/index.ts";
import { startWorker } from "./load.ts";
import type { FromWorker, Job, Ticket, ToWorker } from "./protocol.ts";

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type UpdateOf<Name extends JobName> = (typeof JOBS)[Name] extends Job<never, infer Update> ? Update : never;

/** Lane 0 is the main plot's. Other work takes lanes from 1 up, which wrap round the other workers. */
export const PLOT_LANE = 0;
export const SIDE_LANES = Math.max(1, Math.min(3, (navigator.hardwareConcurrency ?? 2) - 1));

/** Data that no job is using stays in the worker, with its fits, until this many newer sets have come. Huge sets make way for each other at once. */
const IDLE_DATA = 2;
/** A job that has brought down this many workers is given up. */
const MAX_CRASHES = 3;

let nextId = 0;

/** Pixels that have been shown. New memory for every picture costs more than colouring it. */
const spares: ArrayBuffer[] = [];
const MAX_SPARES = 4;

export function giveBack({ buffer }: Uint8ClampedArray<ArrayBuffer>): void {
  if (spares.length < MAX_SPARES) spares.push(buffer);
}

class Lane {
  /** When it last had work of its own. */
  usedAt = 0;
  readonly #tickets = new Map<number, Ticket>();
  /** The data that the worker holds, by key, the most recently used last. */
  readonly #held = new Map<Encoded, number>();
  #worker: Worker | undefined;
  #engine: Engine | undefined;
  /** Ends the wait for the worker's script. */
  #onStarted: (() => void) | undefined;

  get isIdle(): boolean {
    return this.#tickets.size === 0;
  }

  submit(ticket: Ticket, engine: Engine): () => void {
    for (const other of this.#tickets.values()) other.giveWay?.();
    const id = nextId++;
    this.#tickets.set(id, ticket);
    const hasEngine = this.#worker && (this.#engine?.rank ?? 0) >= engine.rank;
    if (hasEngine && !this.#isBetterAfresh(ticket)) this.#send(id, ticket);
    else this.#restart(engine);
    return () => {
      if (this.#remove(id)) this.post({ type: "cancel", id });
    };
  }

  stop(): void {
    this.#onStarted?.();
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#held.clear();
  }

  /** Wasm memory never shrinks, so a huge table takes the place of another in a new worker, if no job is under way. */
  #isBetterAfresh({ data }: Ticket): boolean {
    if (!data || !isHuge(data) || this.#held.has(data)) return false;
    return this.#tickets.size === 1 && [...this.#held.keys()].some(isHuge);
  }

  #remove(id: number): boolean {
    const ticket = this.#tickets.get(id);
    ticket?.dismissHelpers?.();
    if (ticket && !ticket.giveWay) this.usedAt = performance.now();
    return this.#tickets.delete(id);
  }

  post(message: ToWorker, transfer: Transferable[] = []): void {
    this.#worker?.postMessage(message, transfer);
  }

  #send(id: number, { name, input, data }: Ticket): void {
    const spare = name === "picture" ? spares.pop() : undefined;
    this.post({ type: "run", id, name, input, key: data && this.#hold(data), spare }, spare ? [spare] : []);
  }

  #hold(data: Encoded): number {
    const inUse = new Set([...this.#tickets.values()].map((ticket) => ticket.data));
    const idle = [...this.#held].filter(([other]) => !inUse.has(other));
    for (const [index, [other, key]] of idle.entries()) {
      if (index >= idle.length - IDLE_DATA && !(isHuge(other) && isHuge(data))) continue;
      this.post({ type: "forget", key });
      this.#held.delete(other);
    }
    const key = this.#held.get(data) ?? nextId++;
    if (!this.#held.delete(data)) {
      // A copy that is transferred is made once, where cloning would make two.
      const [cells, targets] = [data.cells.slice(), data.targets.slice()];
      this.post({ type: "data", key, data: { ...data, cells, targets } }, [cells.buffer, targets.buffer]);
    }
    this.#held.set(data, key);
    return key;
  }

  /** Starts a worker, in place of any other, and gives it every job that is not done. */
  #restart(engine: Engine): void {
    this.stop();
    if (this.#tickets.size === 0) return;
    this.#engine = engine;
    this.#worker = startWorker(engine.worker);
    this.#onStarted = awaitDownload();
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      void this.#recover(engine);
    };
    this.post({ type: "start", module: engine.module });
    for (const [id, ticket] of this.#tickets) this.#send(id, ticket);
  }

  #receive(message: FromWorker): void {
    if (message.type === "started") {
      this.#onStarted?.();
      return;
    }
    const ticket = this.#tickets.get(message.id);
    if (message.type === "update") {
      ticket?.onUpdate(message.update);
      return;
    }
    if (message.type === "help") {
      // The job does without help if this fails to load.
      import("./helpers.ts").then(
        ({ answerCall }) =>
          ticket &&
          this.#engine &&
          this.#tickets.has(message.id) &&
          answerCall(message, ticket, this, lanes, this.#engine),
        () => {},
      );
      return;
    }
    this.#remove(message.id);
    ticket?.end(message.type === "refused" ? new EngineError(message.message.code, message.message.params) : undefined);
  }

  /** A starter may have died for lack of some code, so the next worker gets the whole engine if it can. */
  async #recover(engine: Engine): Promise<void> {
    this.stop();
    for (const [id, ticket] of [...this.#tickets]) {
      if (++ticket.crashes >= MAX_CRASHES)
        this.#receive({ type: "refused", id, message: { code: "page.crashed", params: {} } });
    }
    this.#restart(
      await loadEngine()
        .catch(() => engine)
        .finally(awaitDownload()),
    );
  }
}

const lanes = Array.from({ length: 1 + SIDE_LANES }, () => new Lane());
let users = 0;

/** Workers start when first needed, and end when the last user calls the function that this returns. */
export function usePool(): () => void {
  users++;
  return () => {
    if (--users > 0) return;
    for (const lane of lanes) lane.stop();
    spares.length = 0;
  };
}

/** Whether lane 1 could take work now, without anything more being downloaded. */
export const hasSpareWorker = (): boolean => usesWholeEngine() && lanes[1].isIdle;

export interface RunOptions {
  lane?: number;
  signal: AbortSignal;
}

/**
 * Runs a job. Resolves to true when it is done, or false if it was aborted, and rejects with an
 * `EngineError` if it is refused. If its worker dies it starts again, so updates may repeat.
 */
export async function run<Name extends JobName>(
  name: Name,
  given: InputOf<Name>,
  onUpdate: (update: UpdateOf<Name>) => void,
  { lane = 1, signal }: RunOptions,
): Promise<boolean> {
  const needs = lane === PLOT_LANE ? { name, input: given } : undefined;
  // With no pause if it can be helped, so that the worker is busy while the page renders.
  const engine = loadedEngine(needs) ?? (await loadEngine(needs).finally(awaitDownload()));
  if (signal.aborted) return false;
  const { data, ...input } = given as { data?: Encoded };
  return new Promise((resolve, reject) => {
    const abort = () => {
      cancel();
      resolve(false);
    };
    const end = (error?: EngineError) => {
      signal.removeEventListener("abort", abort);
      if (error) reject(error);
      else resolve(true);
    };
    const ticket = { name, input, data, crashes: 0, onUpdate: onUpdate as Ticket["onUpdate"], end };
    const cancel = lanes[lane === PLOT_LANE ? 0 : 1 + ((lane - 1) % SIDE_LANES)].submit(ticket, engine);
    signal.addEventListener("abort", abort, { once: true });
  });
}

/** A job's last update, or undefined if it was aborted. */
export async function ask<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  options: RunOptions,
): Promise<UpdateOf<Name> | undefined> {
  let answer: UpdateOf<Name> | undefined;
  const keep = (update: UpdateOf<Name>) => {
    answer = update;
  };
  return (await run(name, input, keep, options)) ? answer : undefined;
}

/** Moves the plot's worker to the whole engine ahead of need. A failure is left for the need to report. */
export async function preloadEngine(signal: AbortSignal): Promise<void> {
  await loadEngine()
    .then(() => ask("catalogue", {}, { lane: PLOT_LANE, signal }))
    .catch(() => {});
}

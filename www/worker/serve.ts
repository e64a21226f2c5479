/** What a worker does: it runs jobs in turn, a slice each, and listens to the page between slices. */
import { initSync } from "#wasm/engine";
import type { Encoded } from "../engine/encode.ts";
import { EngineError, isMessage } from "../engine/error.ts";
import { hold, release } from "../engine/held.ts";
import type { Model } from "../engine/model.ts";
import { type Client, forgetFits, leaseFit, makeRoom } from "./fits.ts";
import type { FromWorker, Job, JobContext, Labour, Sliced, ToWorker } from "./protocol.ts";
import { endTurn } from "./turns.ts";

const held = new Map<number, Encoded>();
const running = new Map<number, Sliced>();
const post = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

function* runJob(
  client: Client,
  job: Job<object, unknown>,
  input: object,
  data: Encoded | undefined,
  spare: ArrayBuffer | undefined,
): Sliced {
  const { id } = client;
  const lent: Model[] = [];
  const context: JobContext<unknown> = {
    id,
    emit: (update, transfer) => post({ type: "update", id, update }, transfer),
    *fit(spec, step, onProgress) {
      if (!data) throw new EngineError("data.noRows");
      const fitted = yield* leaseFit(client, data, spec, step, onProgress);
      lent.push(fitted.model);
      return fitted;
    },
    *makeRoom() {
      if (data) yield* makeRoom(id, data);
    },
    borrow(bytes) {
      const suits = spare && spare.byteLength >= bytes && spare.byteLength < 3 * bytes;
      return new Uint8ClampedArray(suits ? spare : new ArrayBuffer(bytes), 0, bytes);
    },
  };
  try {
    if (data) hold(data);
    yield* job(data ? { ...input, data } : input, context);
  } finally {
    for (const model of lent) model.free();
    endTurn(id);
  }
}

/** Anything thrown but a refusal reaches the page as an error event, and this worker is replaced. */
function runNextSlice(): void {
  const [[id, job]] = running;
  running.delete(id);
  try {
    if (job.next().done) post({ type: "done", id });
    else running.set(id, job);
  } catch (error) {
    if (!isMessage(error)) throw error;
    post({ type: "refused", id, message: { code: error.code, params: error.params } });
  }
}

/** Browsers delay a timer that was set by a timer for this long. */
const TIMER_DELAY_MS = 4;
let nextTurn: ReturnType<typeof setTimeout> | undefined;

/**
 * Turns come by a timer, since in WebKit even a message to ourselves waits for the page's thread.
 * The timer is set before the work, so that its delay passes meanwhile.
 */
function takeTurn(): void {
  nextTurn = setTimeout(takeTurn);
  const due = performance.now() + TIMER_DELAY_MS;
  while (running.size > 0 && performance.now() <= due) runNextSlice();
  if (running.size > 0) return;
  clearTimeout(nextTurn);
  nextTurn = undefined;
}

type Jobs = Record<string, Job<never, unknown>>;

function receive(message: ToWorker, jobs: Jobs, labour: Labour): void {
  if (message.type === "start") {
    initSync({ module: message.module });
    post({ type: "started" });
  } else if (message.type === "data") {
    held.set(message.key, message.data);
  } else if (message.type === "forget") {
    const data = held.get(message.key) as Encoded;
    forgetFits(data);
    release(data);
    held.delete(message.key);
  } else if (message.type === "cancel") {
    running.get(message.id)?.return();
    running.delete(message.id);
  } else if (message.type === "run") {
    const job = jobs[message.name] as Job<object, unknown>;
    const client = { id: message.id, labour };
    running.set(message.id, runJob(client, job, message.input, held.get(message.key ?? -1), message.spare));
    nextTurn ??= setTimeout(takeTurn);
  }
}

export function serve(jobs: Jobs, labour: Labour): void {
  addEventListener("message", ({ data }) => receive(data, jobs, labour));
}

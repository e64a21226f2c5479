/** The worker's recent fits, so that panning, probing and stepping do not train again. */
import { type Encoded, isHuge } from "../engine/encode.ts";
import { Model } from "../engine/model.ts";
import { goingTo, Training } from "../engine/training.ts";
import type { Spec } from "../engine/types.ts";
import type { Labour, Reached, Sliced } from "./protocol.ts";
import { awaitTurn } from "./turns.ts";

const MAX_IDLE = 26;
/** A training that may go on keeps its working memory, which grows with its rows, so few large ones are kept. */
const MAX_TRAINING_ROWS = 15_000;
const MAX_IDLE_BYTES = 100e6;

interface Stop extends Omit<Reached, "steps" | "answers"> {
  /** By part and question: the latest answers, and the threshold that they are for. */
  known: Map<string, [answers: Float64Array, threshold: number | undefined]>;
}

/** The job that wants a fit, and how it gets slow work done. */
export interface Client {
  id: number;
  labour: Labour;
}

interface Entry {
  data: Encoded;
  key: string;
  /** Freed once it has finished, unless it is being stepped through. */
  training?: Training;
  /** The latest two, by the step asked for: a probe may still want one while the timeline moves on. */
  reached: Map<number, Stop>;
  busy: boolean;
  /** The time spent training, without the pauses for other jobs. */
  fitMs: number;
}

/** The most recently used first. */
let entries: Entry[] = [];

function drop(unwanted: (entry: Entry, index: number) => boolean): void {
  entries = entries.filter((entry, index) => {
    if (entry.busy || !unwanted(entry, index)) return true;
    entry.training?.free();
    for (const { model } of entry.reached.values()) model.free();
    return false;
  });
}

export const forgetFits = (data: Encoded): void => drop((entry) => entry.data === data);

export function* makeRoom(id: number, data: Encoded): Sliced {
  yield* awaitTurn(id, data, {});
  if (isHuge(data)) drop(() => true);
}

/** About the most that a fit keeps for its rows: a prepared copy, as much again to search it by, and its answers. */
function rowBytes({ targets, columns, classes }: Encoded): number {
  const width = columns.reduce((sum, { categories }) => sum + (categories?.length ?? 1), 0);
  return targets.length * (16 * width + 8 * classes.length + 100);
}

function entryFor(data: Encoded, spec: Spec, stepping: boolean): Entry {
  const specKey = JSON.stringify(spec);
  const key = specKey + stepping;
  const entry = entries.find((other) => other.data === data && other.key === key) ?? {
    data,
    key,
    reached: new Map(),
    busy: false,
    fitMs: 0,
  };
  entries = [entry, ...entries.filter((other) => other !== entry)];
  let [rows, bytes] = [0, 0];
  drop((other, index) => {
    if (other.training || other === entry) rows += other.data.targets.length;
    bytes += rowBytes(other.data);
    for (const { model } of other.reached.values()) bytes += model.raw.bytes();
    const isOverLimit =
      index >= MAX_IDLE || (other.training !== undefined && rows > MAX_TRAINING_ROWS) || bytes > MAX_IDLE_BYTES;
    return isOverLimit && !(other.data === data && other.key.startsWith(specKey));
  });
  return entry;
}

/** The model in the result is the cache's: share it before the next `yield`. */
function* reach(
  { id, labour }: Client,
  data: Encoded,
  spec: Spec,
  step: number,
  onProgress?: (share: number) => void,
): Sliced<Stop> {
  const stepping = Number.isFinite(step);
  let entry = entryFor(data, spec, stepping);
  while (entry.busy && !entry.reached.has(step)) {
    yield;
    entry = entryFor(data, spec, stepping);
  }
  const known = entry.reached.get(step);
  if (known) return known;

  entry.busy = true;
  try {
    let resumed = performance.now();
    entry.training ??= new Training(spec, data);
    const { training, reached } = entry;
    let ahead = 0;
    const credit = (share: number, milliseconds: number) => {
      ahead += share;
      entry.fitMs += milliseconds;
    };
    for (const _ of stepping ? goingTo(training, step) : labour.train(id, training, { data, spec }, credit)) {
      onProgress?.(stepping ? training.step / step : training.progress + ahead);
      entry.fitMs += performance.now() - resumed;
      yield;
      resumed = performance.now();
    }
    entry.fitMs += performance.now() - resumed;
    for (const [earlier, { model }] of [...reached].slice(0, -1)) {
      model.free();
      reached.delete(earlier);
    }
    const result = {
      model: training.model(),
      step: training.step,
      caption: training.caption,
      fitMs: entry.fitMs,
      known: new Map(),
    };
    reached.set(step, result);
    if (!stepping) {
      training.free();
      entry.training = undefined;
    }
    return result;
  } finally {
    entry.busy = false;
  }
}

/** The caller frees the model. */
export function* leaseFit(
  client: Client,
  data: Encoded,
  spec: Spec,
  step: number | null = null,
  onProgress?: (share: number) => void,
): Sliced<Reached> {
  yield* awaitTurn(client.id, data, JSON.stringify(spec));
  const end = yield* reach(client, data, spec, Number.POSITIVE_INFINITY, onProgress);
  const { known, ...wanted } =
    step !== null && step < end.step ? yield* reach(client, data, spec, step, onProgress) : end;
  const model = new Model(wanted.model.raw.share(), data.columns, data.classes);
  const fitted = { ...wanted, model, steps: end.step, fitMs: end.fitMs };
  return {
    ...fitted,
    *answers(heldOut, question, threshold) {
      const last = known.get(question + heldOut);
      if (last && last[1] === threshold) return last[0];
      const answers = yield* client.labour.answer(
        client.id,
        fitted,
        { data, spec, step },
        heldOut,
        question,
        threshold,
      );
      known.set(question + heldOut, [answers, threshold]);
      return answers;
    },
  };
}

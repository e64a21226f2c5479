/** The worker's recent fits, so that panning, probing and stepping do not train again. */
import type { Encoded } from "../engine/encode.ts";
import { Model } from "../engine/model.ts";
import { Training } from "../engine/training.ts";
import type { Spec } from "../engine/types.ts";
import { type Reached, SLICE_MS, type Sliced } from "./protocol.ts";

const MAX_IDLE = 26;
/** A model's size grows with its rows, so few large fits are kept. */
const MAX_IDLE_ROWS = 15_000;
/** A few rows can make a large model too. */
const MAX_IDLE_BYTES = 100e6;

type Stop = Omit<Reached, "steps">;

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
    rows += other.data.targets.length;
    for (const { model } of other.reached.values()) bytes += model.raw.bytes();
    const isOverLimit = index >= MAX_IDLE || rows > MAX_IDLE_ROWS || bytes > MAX_IDLE_BYTES;
    return isOverLimit && !(other.data === data && other.key.startsWith(specKey));
  });
  return entry;
}

/** The model in the result is the cache's: share it before the next `yield`. */
function* reach(data: Encoded, spec: Spec, step: number, onProgress?: (share: number) => void): Sliced<Stop> {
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
    while (!training.goTo(step, SLICE_MS)) {
      onProgress?.(stepping ? training.step / step : training.progress);
      entry.fitMs += performance.now() - resumed;
      yield;
      resumed = performance.now();
    }
    entry.fitMs += performance.now() - resumed;
    for (const [earlier, { model }] of [...reached].slice(0, -1)) {
      model.free();
      reached.delete(earlier);
    }
    const result = { model: training.model(), step: training.step, caption: training.caption, fitMs: entry.fitMs };
    reached.set(step, result);
    if (!stepping) training.free();
    return result;
  } finally {
    entry.busy = false;
  }
}

/** The caller frees the model. */
export function* leaseFit(
  data: Encoded,
  spec: Spec,
  step?: number | null,
  onProgress?: (share: number) => void,
): Sliced<Reached> {
  const end = yield* reach(data, spec, Number.POSITIVE_INFINITY, onProgress);
  const wanted = step != null && step < end.step ? yield* reach(data, spec, step, onProgress) : end;
  return {
    ...wanted,
    steps: end.step,
    fitMs: end.fitMs,
    model: new Model(wanted.model.raw.share(), data.columns, data.classes),
  };
}

/** Slow training and answering, shared with idle workers: the side of the job that asks, and that of its helpers. */
import { answering, answersInRow, type Question } from "../../engine/answers.ts";
import type { Encoded } from "../../engine/encode.ts";
import { type Part, partOf } from "../../engine/held.ts";
import { goingTo, Training } from "../../engine/training.ts";
import type { Spec } from "../../engine/types.ts";
import { type Job, type Labour, SLICE_MS, type Sliced } from "../protocol.ts";
import { type Helped, helping, shareOut } from "../share-out.ts";
import type { Subject } from "./scores.ts";

/** Steps are shared in batches that add about this much to the model, since those of helpers wait for their turn. */
const BATCH_BYTES = 16e6;
/** Rows are shared in stretches: at most so many, of at least so many rows. */
const MOST_STRETCHES = 64;
const LEAST_ROWS = 256;
/** About how many cells a millisecond is enough to send to a worker and prepare there. */
const CELLS_PER_MS = 20_000;
/** What it costs to bring a helper into a fit, as measured: sharing one of half a second only slows it. */
const WARM_UP_MS = 400;

export const setupMs = ({ targets, columns }: Encoded): number => (targets.length * columns.length) / CELLS_PER_MS;

function stepsInBatch(training: Training): number {
  const model = training.model();
  const bytesEach = model.raw.bytes() / training.step;
  model.free();
  return Math.ceil(BATCH_BYTES / bytesEach);
}

const train: Labour["train"] = function* (id, training, { data, spec }, credit) {
  const steps = training.raw.stepsApart();
  // Most fits are over in one slice.
  if (training.goTo(undefined, SLICE_MS)) return;
  yield;
  if (steps > 0) yield* goingTo(training, training.step + 1);

  const workedOut = new Map<number, Float64Array>();
  function* makeStep(): Sliced {
    const { step } = training;
    const adopted = workedOut.get(step);
    if (adopted) training.raw.adopt(adopted);
    if (workedOut.delete(step)) credit(-1 / steps, 0);
    yield* goingTo(training, step + 1);
  }
  function* reach(step: number): Sliced<undefined> {
    while (training.step < step && !training.finished) {
      yield* makeStep();
      if (training.step < step) yield;
    }
  }
  while (training.step < steps && !training.finished) {
    const first = training.step;
    const count = Math.min(steps - first, stepsInBatch(training));
    yield* shareOut<Float64Array | undefined>(id, {
      count,
      helper: { name: "helpTrain", input: { spec, first } },
      setupMs: setupMs(data) + WARM_UP_MS,
      work: (task) => reach(first + task + 1),
      use(task, result, helperMs) {
        if (!result) return;
        workedOut.set(first + task, result);
        credit(1 / steps, helperMs);
      },
    });
    yield* reach(first + count);
  }
  yield* goingTo(training);
};

type Help<Request> = Request & { tasks: readonly number[] };

export const helpTrain: Job<Help<{ data: Encoded; spec: Spec; first: number }>, Helped<Float64Array>> = function* (
  { data, spec, first, tasks },
  { emit, makeRoom },
) {
  yield* makeRoom();
  const training = new Training(spec, data);
  function* workOut(task: number): Sliced<Float64Array> {
    for (;;) {
      const workedOut = training.raw.workOut(first + task, SLICE_MS);
      if (workedOut) return workedOut;
      yield;
    }
  }
  try {
    yield* helping(tasks, workOut, emit);
  } finally {
    training.free();
  }
};

const stretchLength = ({ targets }: Part) => Math.max(LEAST_ROWS, Math.ceil(targets.length / MOST_STRETCHES));

function stretch(rows: Part, task: number): [first: number, end: number] {
  const length = stretchLength(rows);
  return [task * length, Math.min(rows.targets.length, (task + 1) * length)];
}

/** A helper fits the model for itself, so this pays where fitting is quick and answering slow, as with neighbours. */
const answer: Labour["answer"] = function* (id, { model, fitMs }, { data, spec, step }, heldOut, question, threshold) {
  const rows = partOf(data, heldOut);
  const each = answersInRow(rows, question);
  const all = new Float64Array(rows.targets.length * each);
  yield* shareOut(id, {
    count: Math.ceil(rows.targets.length / stretchLength(rows)),
    helper: { name: "helpAnswer", input: { spec, step, heldOut, question, threshold } },
    setupMs: setupMs(data) + fitMs,
    work: (task) => answering(model, rows, question, threshold, stretch(rows, task)),
    use: (task, answers) => all.set(answers, stretch(rows, task)[0] * each),
  });
  return all;
};

export const helpAnswer: Job<
  Help<Subject & { heldOut: number; question: Question; threshold: number | undefined }>,
  Helped<Float64Array>
> = function* ({ data, spec, step, heldOut, question, threshold, tasks }, { emit, fit }) {
  const [{ model }, rows] = [yield* fit(spec, step), partOf(data, heldOut)];
  yield* helping(tasks, (task) => answering(model, rows, question, threshold, stretch(rows, task)), emit);
};

export const TOGETHER: Labour = { train, answer };

/** A class's files, from being read to being marked. The work is done in short turns, and every fit is in a worker. */
import { EngineError, isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { isRecord } from "../../scene/complete.ts";
import { attemptOf, type HandIn, readHandIn } from "../../scene/homework.ts";
import { type Lesson, MAX_LESSON_BYTES, type Step } from "../../scene/lesson.ts";
import type { Scene } from "../../scene/scene.ts";
import { SIDE_LANES } from "../../worker/pool.ts";
import { jsonIn, vettedLesson } from "../lessons/file.ts";
import { meetsGoal } from "../lessons/judge.ts";
import { keptCopy } from "./copies.ts";
import type { Marked } from "./marks.ts";

const MAX_FILES = 1000;
/** One student's model may not hold up the class for longer than this. */
const PATIENCE_MS = 120_000;
/** The page is rendered, and takes input, at least this often. */
const TURN_MS = 40;

interface Received {
  file: string;
  handIn: HandIn;
}

export interface Refused {
  file: string;
  message: Message;
}

function asMessage(error: unknown): Message {
  if (isMessage(error)) return error;
  throw error;
}

export class Pile {
  /** The teacher's copy. Undefined while none is known. */
  lesson: Lesson | undefined;
  /** Brought up to date when all the files are done, since a table that grew with each would slow the marking. */
  marked: readonly Marked[] = [];
  /** Counts files. Undefined when there is nothing left to do. */
  progress: { stage: "reading" | "marking"; done: number; count: number } | undefined;
  readonly #onChange: () => void;
  readonly #abort = new AbortController();
  /** By their content, so that a file which is added twice counts once. */
  readonly #received = new Map<string, Received>();
  readonly #outcomes = new Map<Received, Marked | Refused>();
  /** By step and scene, since many students reach the same one. */
  readonly #verdicts = new Map<string, Promise<boolean | undefined>>();
  #unread: Refused[] = [];
  #isCopyGiven = false;
  #queue = Promise.resolve();
  #turnBegan = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get refused(): Refused[] {
    return [...this.#unread, ...[...this.#outcomes.values()].filter((outcome) => "message" in outcome)];
  }

  /** A file of the homework that most of the files are for. */
  get commonest(): HandIn | undefined {
    const counts = new Map<string, number>();
    let [best, most]: [HandIn | undefined, number] = [undefined, 0];
    for (const { handIn } of this.#received.values()) {
      const count = (counts.get(handIn.homework) ?? 0) + 1;
      counts.set(handIn.homework, count);
      if (count > most) [best, most] = [handIn, count];
    }
    return best;
  }

  /** Takes hand-ins, and the teacher's copy, in any order. */
  add(files: readonly File[]): void {
    this.progress ??= { stage: "reading", done: 0, count: files.length };
    this.#queue = this.#queue.then(async () => {
      // A file that was refused before may have been mended.
      this.#unread = this.#unread.filter(({ file }) => !files.some(({ name }) => name === file));
      await this.#each("reading", files, 1, (file) => this.#read(file));
      const wanted = this.commonest?.homework;
      if (wanted && !this.#isCopyGiven) this.#use(await keptCopy(wanted));
      const { lesson } = this;
      const waiting = [...this.#received.values()].filter((received) => !this.#outcomes.has(received));
      if (lesson) await this.#each("marking", waiting, SIDE_LANES, (one, lane) => this.#mark(one, lesson, lane));
      this.marked = [...this.#outcomes.values()].filter((outcome) => "goals" in outcome);
      this.progress = undefined;
      this.#onChange();
    });
    this.#onChange();
  }

  stop(): void {
    this.#abort.abort();
  }

  #use(lesson: Lesson | undefined): void {
    if (JSON.stringify(lesson?.file) === JSON.stringify(this.lesson?.file)) return;
    this.lesson = lesson;
    this.marked = [];
    this.#outcomes.clear();
    this.#verdicts.clear();
  }

  async #each<T>(
    stage: "reading" | "marking",
    items: readonly T[],
    lanes: number,
    act: (item: T, lane: number) => Promise<void>,
  ) {
    const progress = { stage, done: 0, count: items.length };
    const left = items.values();
    this.progress = progress;
    this.#onChange();
    const work = async (lane: number) => {
      for (const item of left) {
        if (this.#abort.signal.aborted) return;
        await act(item, lane);
        progress.done++;
        if (performance.now() - this.#turnBegan < TURN_MS) continue;
        this.#onChange();
        await new Promise((resume) => setTimeout(resume));
        this.#turnBegan = performance.now();
      }
    };
    await Promise.all(Array.from({ length: lanes }, (_, i) => work(1 + i)));
  }

  async #read(file: File): Promise<void> {
    try {
      if (file.size > MAX_LESSON_BYTES) throw new EngineError("marks.tooLarge", { megabytes: MAX_LESSON_BYTES / 1e6 });
      const json = await jsonIn(file).catch(() => undefined);
      if (isRecord(json) && json.steps && !json.format && !json.student) return await this.#readCopy(json);
      if (this.#received.size >= MAX_FILES) throw new EngineError("marks.tooMany", { most: MAX_FILES });
      const handIn = readHandIn(json);
      const content = JSON.stringify(handIn);
      if (!this.#received.has(content)) this.#received.set(content, { file: file.name, handIn });
    } catch (error) {
      this.#unread.push({ file: file.name, message: asMessage(error) });
    }
  }

  async #readCopy(json: object): Promise<void> {
    const lesson = await vettedLesson(json, this.#abort.signal);
    if (lesson.isHomework) throw new EngineError("marks.studentsCopy");
    this.#isCopyGiven = true;
    this.#use(lesson);
  }

  async #mark(received: Received, lesson: Lesson, lane: number): Promise<void> {
    const { file, handIn } = received;
    try {
      const attempt = await attemptOf(handIn, lesson);
      const goals: (boolean | undefined)[] = [];
      for (const [i, step] of lesson.steps.entries()) {
        const [scene, key] = [attempt.scenes[i], `${i} ${JSON.stringify(handIn.steps[i].scene)}`];
        if (step.goal.length > 0 && scene && !this.#verdicts.has(key))
          this.#verdicts.set(key, this.#judge(step, scene, lane));
        goals.push(step.goal.length === 0 ? undefined : scene ? await this.#verdicts.get(key) : false);
      }
      this.#outcomes.set(received, { ...attempt, file, goals });
    } catch (error) {
      this.#outcomes.set(received, { file, message: asMessage(error) });
    }
  }

  async #judge(step: Step, scene: Scene, lane: number): Promise<boolean | undefined> {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    this.#abort.signal.addEventListener("abort", () => abort.abort(), { signal: abort.signal });
    const verdict = await meetsGoal(step, scene, { lane, signal: abort.signal });
    clearTimeout(timer);
    abort.abort();
    return verdict;
  }
}

/** The students' copy of a lesson, and the file that each hands in. `docs/homework.md` is the reference. */
import { EngineError } from "../engine/error.ts";
import type { Json } from "../engine/types.ts";
import { isGiven, type Response } from "./ask.ts";
import { isDeep, isRecord } from "./complete.ts";
import { LESSON_VERSION, type Lesson, MAX_DEPTH } from "./lesson.ts";
import { MAX_ITEMS, MAX_TEXT } from "./lesson-fields.ts";
import { changesTo, sceneAfter, tablesOf } from "./lesson-scenes.ts";
import { inKeyOrder, type Scene } from "./scene.ts";

export const HAND_IN_FORMAT = "boundary-lab-hand-in";
export const HAND_IN_VERSION = 1;
export const MAX_NAME = 100;

/** What a student has done, by step. */
export interface Attempt {
  student: string;
  responses: Readonly<Record<number, Response>>;
  scenes: Readonly<Record<number, Scene>>;
}

/** It makes no claim of what is right. */
export interface HandIn {
  format: typeof HAND_IN_FORMAT;
  version: typeof HAND_IN_VERSION;
  /** The fingerprint of the lesson, and its title for people. */
  homework: string;
  title: string;
  student: string;
  /** `scene` holds changes to the step's own. It is absent if the step was never opened. */
  steps: { response?: Response; scene?: unknown }[];
}

/** A lesson file made only of the fields that a student may see. */
export function studentsCopy({ title, steps, file }: Lesson): object {
  const listed = <T>(items: readonly T[]) => (items.length > 0 ? items : undefined);
  const copy = {
    version: LESSON_VERSION,
    homework: true,
    title,
    scene: file.scene,
    steps: steps.map(({ question, try: task, goal, keep, ask }, i) => ({
      scene: file.steps[i].scene,
      question,
      try: task,
      goal: listed(goal),
      keep: listed(keep),
      ask: ask && { kind: ask.kind, options: ask.options },
    })),
  };
  return JSON.parse(JSON.stringify(copy));
}

const fingerprints = new WeakMap<Lesson, string>();

/**
 * Tells lessons apart by what their students see, so the teacher's copy and theirs have the same one.
 * It is two 32-bit hashes, since a page served over plain HTTP has no `crypto.subtle`.
 */
export function fingerprintOf(lesson: Lesson): string {
  const known = fingerprints.get(lesson);
  if (known) return known;
  const json = JSON.stringify(studentsCopy(lesson), inKeyOrder);
  const hash = (multiplier: number) => {
    let state = 1;
    for (let i = 0; i < json.length; i++) state = Math.imul(state ^ (state >>> 15) ^ json.charCodeAt(i), multiplier);
    return (state >>> 0).toString(16).padStart(8, "0");
  };
  fingerprints.set(lesson, hash(0x85ebca6b) + hash(0xc2b2ae35));
  return fingerprintOf(lesson);
}

export async function writeHandIn(lesson: Lesson, title: string, attempt: Attempt): Promise<HandIn> {
  const { student, responses, scenes } = attempt;
  const steps = lesson.steps.map(async ({ scene }, i) => ({
    response: isGiven(responses[i]) ? responses[i] : undefined,
    scene: scenes[i] && (await changesTo(scenes[i], scene)),
  }));
  return {
    format: HAND_IN_FORMAT,
    version: HAND_IN_VERSION,
    homework: fingerprintOf(lesson),
    title: title.slice(0, MAX_TEXT),
    student: student.trim(),
    steps: await Promise.all(steps),
  };
}

const damaged = (where: string) => new EngineError("handIn.damaged", { where });

/** Checks all that can be checked without the lesson. Fields that the format does not have are ignored. */
export function readHandIn(given: unknown): HandIn {
  if (!isRecord(given) || given.format !== HAND_IN_FORMAT || isDeep(given, MAX_DEPTH))
    throw new EngineError("handIn.other");
  const { version, homework, title, student, steps } = given;
  if (typeof version === "number" && version > HAND_IN_VERSION)
    throw new EngineError("handIn.newer", { version: version as Json, known: HAND_IN_VERSION });
  const isText = (value: unknown, most: number) => typeof value === "string" && value.length <= most;
  const checks = {
    version: version === HAND_IN_VERSION,
    homework: isText(homework, MAX_NAME),
    title: isText(title, MAX_TEXT),
    student: isText(student, MAX_NAME) && isGiven(student as string),
    steps: Array.isArray(steps) && steps.length <= MAX_ITEMS && steps.every(isRecord),
  };
  for (const [name, passes] of Object.entries(checks)) if (!passes) throw damaged(name);
  for (const [i, { response = "" }] of (steps as HandIn["steps"]).entries())
    if (!isText(response, MAX_TEXT) && !Number.isInteger(response)) throw damaged(`steps[${i}].response`);
  return given as unknown as HandIn;
}

/** The student's work, with each scene built again from the teacher's own. */
export async function attemptOf({ homework, title, student, steps }: HandIn, lesson: Lesson): Promise<Attempt> {
  if (homework !== fingerprintOf(lesson)) throw new EngineError("handIn.mismatched", { title });
  if (steps.length !== lesson.steps.length) throw damaged("steps");
  const tables = await tablesOf(steps.map(({ scene }) => scene));
  const attempt = { student, responses: {} as Record<number, Response>, scenes: {} as Record<number, Scene> };
  for (const [i, { scene: start, ask }] of lesson.steps.entries()) {
    const { response, scene } = steps[i];
    if (isGiven(response)) {
      const fits = ask?.options
        ? typeof response === "number" && ask.options[response - 1]
        : typeof response === "string";
      if (!ask || !fits) throw damaged(`steps[${i}].response`);
      attempt.responses[i] = response;
    }
    try {
      if (scene !== undefined) attempt.scenes[i] = sceneAfter(start, start, scene, "", tables);
    } catch {
      throw damaged(`steps[${i}].scene`);
    }
  }
  return attempt;
}

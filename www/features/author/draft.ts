/** From a draft to a lesson file, and back. */
import { EngineError } from "../../engine/error.ts";
import { completeScene } from "../../scene/complete.ts";
import { type Condition, LESSON_VERSION, type Lesson, loadLesson, type Step, type Text } from "../../scene/lesson.ts";
import { changesTo } from "../../scene/lesson-scenes.ts";
import { packForLink } from "../../scene/link.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Draft } from "../lessons/teachers.ts";

export const BLANK: Draft = { title: "", steps: [], isBilingual: false, isPrivate: false };

/** Without a table's unticked columns, which are no part of a lesson. */
export function taken(scene: Scene): Scene {
  const { sheet, ...data } = scene.data;
  return sheet ? { ...scene, data } : scene;
}

/** The editor has one comparison to a line. */
const singly = (conditions: readonly Condition[]): Condition[] =>
  conditions.flatMap(({ atLeast, atMost, ...rest }): Condition | Condition[] =>
    atLeast !== undefined && atMost !== undefined
      ? [
          { ...rest, atLeast },
          { ...rest, atMost },
        ]
      : { ...rest, atLeast, atMost },
  );

export const draftOf = ({ title, steps }: Lesson): Draft => ({
  ...BLANK,
  title,
  steps: steps.map((step) => ({ ...step, goal: singly(step.goal), keep: singly(step.keep) })),
  isBilingual: typeof title === "object" && Object.keys(title).length > 1,
});

/** A stored draft, with any fields that scenes have gained since. */
export const revived = ({ title, steps, isBilingual, isPrivate }: Draft): Draft => ({
  title,
  isBilingual,
  isPrivate,
  steps: steps.map(({ scene, solution, ...rest }) => ({
    ...rest,
    scene: completeScene(scene),
    solution: solution && completeScene(solution),
  })),
});

/** Without its blank versions. Undefined if all are blank. */
export function written(text: Text = ""): Text | undefined {
  if (typeof text === "string") return text.trim() || undefined;
  const versions = Object.entries(text).flatMap(([language, version]) =>
    version.trim() ? [[language, version.trim()]] : [],
  );
  return versions.length > 0 ? Object.fromEntries(versions) : undefined;
}

async function stepInFile(step: Step, index: number): Promise<object> {
  const { scene, solution, goal, keep, ask } = step;
  const options = ask?.options?.map(written);
  if (!written(step.question)) throw new EngineError("author.noQuestion", { step: index + 1 });
  if (options?.includes(undefined)) throw new EngineError("author.blankOption", { step: index + 1 });
  return {
    scene: { ...(await packForLink(scene)), panel: scene.panel },
    question: written(step.question),
    try: written(step.try),
    goal: goal.length > 0 ? goal : undefined,
    keep: keep.length > 0 ? keep : undefined,
    ask: ask && { ...ask, options },
    solution: solution && (await changesTo({ ...solution, panel: scene.panel }, scene)),
    answer: written(step.answer),
  };
}

/** Throws an `EngineError` that says what the draft still lacks, and in which `step`. */
export async function lessonOf(draft: Draft): Promise<Lesson> {
  const title = written(draft.title);
  if (!title) throw new EngineError("author.noTitle");
  if (draft.steps.length === 0) throw new EngineError("author.noSteps");
  const steps: object[] = [];
  for (const [index, step] of draft.steps.entries()) steps.push(await stepInFile(step, index));
  return loadLesson(JSON.parse(JSON.stringify({ version: LESSON_VERSION, title, steps })));
}

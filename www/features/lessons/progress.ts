/** A visitor's progress in a lesson, as it is recorded in the browser and taken up again. */
import { completeScene } from "../../scene/complete.ts";
import { fingerprintOf } from "../../scene/homework.ts";
import type { Lesson } from "../../scene/lesson.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import { records } from "../../workspace/saved/records.ts";

export type Progress = Pick<LessonRun, "index" | "answered" | "student" | "responses" | "scenes">;

/** Apart, so that no number of lessons can push out a student's homework. */
const [PLACES, HOMEWORK] = [records<Progress>("place", 30), records<Progress>("homework", 100)];
const recordsOf = ({ isHomework }: Lesson) => (isHomework ? HOMEWORK : PLACES);

/** `where` tells apart the places that show one lesson. A piece of homework is the same wherever it shows. */
export const recordName = (lesson: Lesson, where = ""): string =>
  fingerprintOf(lesson) + (lesson.isHomework ? "" : where);

/** Empty but for the record's name if there is none, or if storage is blocked. */
export async function recalled(lesson: Lesson, record: string): Promise<Partial<Progress> & { record: string }> {
  const stored = await recordsOf(lesson)
    .read(record)
    .catch(() => undefined);
  if (!stored) return { record };
  const { index, answered, student, responses } = stored;
  const scenes = Object.entries(stored.scenes).map(([step, scene]) => [step, completeScene(scene)]);
  return { record, index, answered, student, responses, scenes: Object.fromEntries(scenes) };
}

export const forgetProgress = async ({ lesson, record }: LessonRun): Promise<unknown> =>
  record && recordsOf(lesson).remove(record);

const newIn = <T extends object>(now: T, before: T) =>
  Object.fromEntries(Object.entries(now).filter(([key, value]) => value !== Reflect.get(before, key)));

/** Homework gains only what has changed since `before`, so that a second tab undoes nothing of the first's. */
export async function recordProgress(run: LessonRun, before: LessonRun | undefined): Promise<void> {
  const { lesson, record, index, answered, student, responses, scenes } = run;
  if (!record) return;
  await recordsOf(lesson).write(record, (stored) =>
    stored && before && lesson.isHomework
      ? {
          index,
          answered: [...new Set([...stored.answered, ...answered])],
          student: student === before.student ? stored.student : student,
          responses: { ...stored.responses, ...newIn(responses, before.responses) },
          scenes: {
            ...stored.scenes,
            ...Object.fromEntries(
              Object.entries(newIn(scenes, before.scenes)).filter(
                // A scene that meets its goal never gives way to one that does not.
                ([step]) => answered.includes(Number(step)) || !stored.answered.includes(Number(step)),
              ),
            ),
          },
        }
      : { index, answered, student, responses, scenes },
  );
}

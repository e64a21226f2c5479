/** Finds the teacher's own copy of a piece of homework among what this browser keeps. */
import { fingerprintOf } from "../../scene/homework.ts";
import { type Lesson, loadLesson } from "../../scene/lesson.ts";
import { lessonOf, revived } from "../author/draft.ts";
import { DRAFTS, SET_HOMEWORK } from "../lessons/teachers.ts";

/** The latest saved wins, so a right answer that was corrected in the draft counts. */
export async function keptCopy(fingerprint: string): Promise<Lesson | undefined> {
  const set = await SET_HOMEWORK.read(fingerprint).catch(() => undefined);
  const drafts = await DRAFTS.list().catch(() => []);
  const newer = drafts.filter(({ savedAt }) => savedAt > (set?.savedAt ?? 0));
  const readers = [
    ...newer.map((draft) => async () => lessonOf(revived(draft))),
    async () => set && loadLesson(set.file),
  ];
  for (const read of readers) {
    const lesson = await read().catch(() => undefined);
    if (lesson && fingerprintOf(lesson) === fingerprint) return lesson;
  }
  return undefined;
}

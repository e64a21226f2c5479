/** Which steps of the built-in lessons the site's visitor has done. */
import { isRecord } from "../../scene/complete.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import { recall, store } from "../../workspace/saved/storage.ts";

/** By the lesson's name. */
export function stepsDone(): Record<string, number[]> {
  try {
    const stored = JSON.parse(recall("course") ?? "{}");
    return isRecord(stored) && Object.values(stored).every(Array.isArray) ? (stored as Record<string, number[]>) : {};
  } catch {
    return {};
  }
}

export async function noteStepsDone({ lesson, answered }: LessonRun): Promise<void> {
  const name = (await import("./built-in/index.ts")).builtInName(lesson.file);
  if (!name) return;
  const done = stepsDone();
  store("course", JSON.stringify({ ...done, [name]: [...new Set([...(done[name] ?? []), ...answered])] }));
}

export const forgetCourse = (): void => store("course", "{}");

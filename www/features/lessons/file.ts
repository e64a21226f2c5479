/** Lesson files: reading one, and offering one to be saved. */
import { EngineError } from "../../engine/error.ts";
import { type Lesson, loadLesson, MAX_LESSON_BYTES } from "../../scene/lesson.ts";
import { refuseAt } from "../../scene/lesson-fields.ts";
import { download } from "../../views/download.ts";
import { ask } from "../../worker/pool.ts";

const tooLarge = () => new EngineError("lesson.tooLarge", { megabytes: MAX_LESSON_BYTES / 1e6 });

export async function jsonIn(file: Blob): Promise<unknown> {
  if (file.size > MAX_LESSON_BYTES) throw tooLarge();
  try {
    return JSON.parse(await file.text());
  } catch (error) {
    throw new EngineError("lesson.json", { cause: (error as Error).message });
  }
}

/** Refuses a lesson whose models the engine would refuse. */
export async function vettedLesson(given: unknown, signal: AbortSignal): Promise<Lesson> {
  const lesson = await loadLesson(given);
  for (const [i, step] of lesson.steps.entries()) {
    for (const name of ["scene", "solution"] as const) {
      const specs = step[name] ? [step[name].model, ...step[name].compare] : [];
      await ask("checkSpecs", { specs }, { signal }).catch((error) => refuseAt(`steps[${i}].${name}`, error));
    }
  }
  return lesson;
}

/** Leaves out what a file's name cannot hold on some system. */
export const fileName = (name: string, ending: string): string =>
  `${
    name
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .slice(0, 60)
      .replace(/^-|-$/g, "") || "untitled"
  }.${ending}`;

/** Refuses to write a file that could not be opened again. */
export function saveJson(name: string, value: object): void {
  const file = new Blob([JSON.stringify(value)], { type: "application/json" });
  if (file.size > MAX_LESSON_BYTES) throw tooLarge();
  download(name, file);
}

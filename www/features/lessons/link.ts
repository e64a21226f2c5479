/** A lesson as a URL's fragment: `lesson=NAME&step=2` if it is built in, or else with the packed file for its name. */
import { EngineError } from "../../engine/error.ts";
import { type Lesson, loadLesson } from "../../scene/lesson.ts";
import { fromFragment, sceneToFragment, toFragment } from "../../scene/link.ts";
import type { Scene } from "../../scene/scene.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import { BUILT_IN, builtInName } from "./built-in/index.ts";

/** Where a lesson opens. */
export interface Opening {
  /** Undefined leaves it to the lesson, or to a student's saved place. */
  index?: number;
  /** Whether the regions are hidden, as they may be on a projector. */
  isHidden?: boolean;
}

const packed = new WeakMap<object, string>();

/** Without the "#". Throws `link.tooLarge` if the lesson needs a file. */
export async function lessonToFragment(file: object, { index, isHidden }: Opening): Promise<string> {
  const lesson = packed.get(file) ?? builtInName(file) ?? (await toFragment(file));
  packed.set(file, lesson);
  return `lesson=${lesson}${index ? `&step=${index + 1}` : ""}${isHidden ? "&hidden" : ""}`;
}

/** A student's work is shown in the teacher's copy, which is not to be passed on with it. */
export function runToFragment({ lesson, index, trial }: LessonRun, scene: Scene): Promise<string> {
  if (trial === "student") return sceneToFragment(scene);
  const isHidden = !scene.layers.regions && lesson.steps[index].scene.layers.regions;
  return lessonToFragment(lesson.file, { index, isHidden });
}

/** What the fragment of a link, or of a lesson file's URL, says of where to open. */
export function openingIn(address: string, { steps }: Lesson): Opening {
  const fragment = address.slice(address.indexOf("#") + 1);
  const step = /(?:^|&)step=(\d+)/.exec(fragment)?.[1];
  const index = step === undefined ? undefined : Number(step) - 1;
  if (index !== undefined && !steps[index])
    throw new EngineError("lesson.noStep", { step: index + 1, steps: steps.length });
  return { index, isHidden: /(^|&)hidden\b/.test(fragment) };
}

/** Takes a fragment or a whole link. Undefined if it is no lesson's. */
export async function lessonFromFragment(link: string): Promise<Lesson | undefined> {
  const [, rest] = /(?:^|#)lesson=(.*)/s.exec(link) ?? [];
  if (rest === undefined) return undefined;
  if (/^(v\d|v?$)/.test(rest)) return fromFragment(rest.split("&")[0] || "v", loadLesson);
  const [name] = rest.split(/\W/);
  if (!Object.hasOwn(BUILT_IN, name)) throw new EngineError("lesson.noSuch", { name });
  return loadLesson(BUILT_IN[name as keyof typeof BUILT_IN]);
}

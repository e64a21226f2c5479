/** A lesson that comes from outside: by a link, an attribute, a file, or the browser's saved work. */
import { EngineError } from "../../engine/error.ts";
import { type Lesson, loadLesson } from "../../scene/lesson.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Desk, LessonRun } from "../../workspace/desk.ts";
import type { Shell } from "../feature.ts";
import { jsonIn } from "./file.ts";
import { lessonFromFragment, type Opening, openingIn } from "./link.ts";
import { type Progress, recalled, recordName } from "./progress.ts";
import { deskAt, freshRun, ownDesk, type Run, startLesson } from "./run.ts";

const WORDS = ["teaching", "share"];

/** Homework goes on from where it was left. A lesson begins afresh, and is recorded only if it has answers to keep. */
async function resumed(lesson: Lesson): Promise<Partial<Run>> {
  if (lesson.isHomework) return recalled(lesson, recordName(lesson));
  return lesson.steps.some(({ ask }) => ask) ? { record: recordName(lesson) } : {};
}

function seated(viewer: Viewer, lesson: Lesson, { index, isHidden = false }: Opening, progress: Partial<Run>) {
  const run = { ...freshRun(viewer, lesson), ...(index !== undefined && { index }), ...progress };
  const before = ownDesk(viewer.workspace);
  return { desk: deskAt(run, run.index, isHidden), run: { ...run, before } as LessonRun };
}

async function fetchedLesson(url: string): Promise<Lesson> {
  const file = await fetch(url)
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
  if (!file) throw new EngineError("lesson.fetch", { url });
  return loadLesson(await jsonIn(file));
}

/** For the site's address. `before` is the work to set aside, if it is not the work in hand. */
export async function linkedLesson(viewer: Viewer, link: string, before?: Desk) {
  await viewer.needWords(WORDS);
  const lesson = (await lessonFromFragment(link)) as Lesson;
  const opening = openingIn(link, lesson);
  const progress = await resumed(lesson);
  const { desk, run } = seated(viewer, lesson, opening, {
    ...progress,
    ...(opening.index && { index: opening.index }),
  });
  return { desk, run: { ...run, before: before ?? run.before } };
}

/** For an attribute, which holds a link or a file's URL. It stays the same over a reload, so the recorded place wins. */
export async function declaredLesson(viewer: Viewer, address: string) {
  await viewer.needWords(WORDS);
  const lesson = (await lessonFromFragment(address)) ?? (await fetchedLesson(address));
  const opening = openingIn(address, lesson);
  const record = recordName(lesson, `@${location.pathname}#${opening.index ?? lesson.start}`);
  return seated(viewer, lesson, opening, await recalled(lesson, record));
}

/** For a lesson on the shelf, which has its place there and its answers in its record. */
export async function shelvedLesson(file: unknown, place: Pick<Progress, "index" | "answered">) {
  const lesson = await loadLesson(file);
  const { record } = await resumed(lesson);
  const progress = record ? await recalled(lesson, record) : {};
  const none = { student: "", responses: {}, scenes: {} };
  const answered = lesson.isHomework ? ((progress as Partial<Progress>).answered ?? []) : place.answered;
  return { ...none, ...progress, lesson, index: place.index, answered };
}

/** Starts a lesson that the visitor chose on the page. An embed stores only homework. */
export async function openLesson(shell: Shell, lesson: Lesson, index = lesson.start): Promise<void> {
  startLesson(shell, lesson, { index, ...(shell.ownsPage || lesson.isHomework ? await resumed(lesson) : {}) });
}

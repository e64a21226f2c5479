/** Starting, moving through and leaving a lesson. Each move is an edit, so undo retraces it. */
import type { Spec } from "../engine/types.ts";
import type { Lab } from "../lab/lab.ts";
import type { Scene } from "../scene/scene.ts";
import type { Lesson } from "./format.ts";

export interface LessonRun {
  lesson: Lesson;
  index: number;
  /** The steps whose answers are showing. */
  answered: readonly number[];
  /** The visitor's own work, to be given back. */
  before: { scene: Scene; remembered: readonly [string, Spec][] };
}

/** Settings remembered from elsewhere would make "choose CART" mean some other CART. */
function remember(lab: Lab, settings: LessonRun["before"]["remembered"]): void {
  lab.remembered.clear();
  for (const [key, spec] of settings) lab.remembered.set(key, spec);
}

export function goToStep(lab: Lab, run: LessonRun, index: number): void {
  remember(lab, []);
  lab.set({ lesson: { ...run, index }, selection: undefined, brushClass: 0, tool: "add" });
  lab.edit(run.lesson.steps[index].scene);
}

export function startLesson(lab: Lab, lesson: Lesson): void {
  const before = lab.ui.lesson?.before ?? { scene: lab.scene, remembered: [...lab.remembered] };
  goToStep(lab, { lesson, index: 0, answered: [], before }, 0);
}

function end(lab: Lab, { before }: LessonRun): void {
  remember(lab, before.remembered);
  lab.set({ lesson: undefined });
}

export function leaveLesson(lab: Lab, run: LessonRun): void {
  end(lab, run);
  lab.edit(run.before.scene);
}

/** After undo or redo, moves to the step whose points are showing, or ends at the visitor's own. */
export function followHistory(lab: Lab, run: LessonRun): void {
  const { data } = lab.scene;
  const index = run.lesson.steps.findIndex(({ scene }) => scene.data === data);
  if (data === run.before.scene.data) end(lab, run);
  else if (index >= 0 && index !== run.index) lab.set({ lesson: { ...run, index } });
}

/** The work in hand, with all that belongs to it. A lesson sets one aside, and gives it back. */
import type { Spec } from "../engine/types.ts";
import { fieldsOf, History, type Work } from "../scene/history.ts";
import type { Attempt } from "../scene/homework.ts";
import type { Lesson } from "../scene/lesson.ts";
import type { Scene } from "../scene/scene.ts";

export interface Desk {
  scene: Scene;
  work: Work;
  history: History;
  /** The settings last used with each algorithm and task. */
  remembered: Map<string, Spec>;
}

export interface LessonRun extends Attempt {
  lesson: Lesson;
  index: number;
  /** The steps that are done: their answers are showing, or in homework their goals are met. */
  answered: readonly number[];
  /** The name under which its progress is recorded, if it is. */
  record?: string;
  /** A teacher's look at a draft or at a student's work, of which nothing is saved. */
  trial?: "draft" | "student";
  work: Work;
  /** The visitor's own work, to be given back. */
  before: Desk;
}

export const freshDesk = (scene: Scene, work: Work): Desk => ({
  scene,
  work,
  history: new History(),
  remembered: new Map(),
});

/** The desk with other work on it, from which Undo leads back. */
export function succeed(desk: Desk, scene: Scene, work: Work): Desk {
  desk.history.remember({ fields: fieldsOf(desk.scene, Object.keys(scene)), work: desk.work });
  return { ...desk, scene, work };
}

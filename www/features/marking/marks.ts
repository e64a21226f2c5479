/** One student's marks: each goal judged again from their scene, and each response against the teacher's copy. */
import { isRight } from "../../scene/ask.ts";
import type { Attempt } from "../../scene/homework.ts";
import type { Lesson, Step } from "../../scene/lesson.ts";

export interface Marked extends Attempt {
  file: string;
  /** By step: whether the scene meets the goal. Undefined if there is no goal, or it could not be judged. */
  goals: readonly (boolean | undefined)[];
}

/** A goal is worth a point, and so is a choice or a number that has a right answer. */
export const pointsOf = ({ goal, ask }: Step): number => Number(goal.length > 0) + Number(ask?.correct !== undefined);

export const fullMarks = ({ steps }: Lesson): number => steps.reduce((sum, step) => sum + pointsOf(step), 0);

export const earned = ({ goals, responses }: Marked, { ask }: Step, index: number): number =>
  Number(goals[index] === true) + Number(ask !== undefined && isRight(ask, responses[index]) === true);

export const scoreOf = (marked: Marked, { steps }: Lesson): number =>
  steps.reduce((sum, step, i) => sum + earned(marked, step, i), 0);

/** Whether a goal could not be judged, so that the score may be too low. */
export const isUnsure = ({ goals }: Marked, { steps }: Lesson): boolean =>
  steps.some(({ goal }, i) => goal.length > 0 && goals[i] === undefined);

/** Goals: conditions on facts about the scene and its fitted model. */

import type { Json } from "../../engine/types.ts";
import { type Condition, factAt, type Step } from "../../scene/lesson.ts";
import type { Scene } from "../../scene/scene.ts";
import { sidesOf } from "../../scene/sides.ts";
import type { Findings } from "../../worker/jobs/findings.ts";

export type Facts = Findings & { scene: Scene };

export function satisfies({ is, atLeast = -Infinity, atMost = Infinity }: Condition, value: Json | undefined): boolean {
  if (is !== undefined) return Array.isArray(value) ? value.includes(is) : value === is;
  return typeof value === "number" && value >= atLeast && value <= atMost;
}

export const isOfDrawing = ({ fact }: Pick<Condition, "fact">): boolean => fact.startsWith("drawing.");

/** A drawing's facts follow from the scene alone. */
export const valueIn = (facts: Pick<Facts, "scene">, fact: string): Json | undefined =>
  factAt(isOfDrawing({ fact }) ? { drawing: sidesOf(facts.scene)?.facts } : facts, fact);

/** Whether a condition may be judged on screen. While the regions are hidden, the model's facts would give the guess away. */
export const isInSight = (condition: Condition, { layers }: Scene): boolean => layers.regions || isOfDrawing(condition);

export const holds = (condition: Condition, facts: Facts): boolean =>
  satisfies(condition, valueIn(facts, condition.fact));

/** Whether a condition of the step reads a fact under this path. */
export const reads = ({ goal, keep }: Step, path: string): boolean =>
  [...goal, ...keep].some(({ fact }) => `${fact}.`.startsWith(`${path}.`));

export const asksForDrawing = (step: Step): boolean => reads(step, "drawing");

/** A goal that reads one of these is met by changing the points or their split. */
const ABOUT_POINTS = ["scene.data", "scene.source", "scene.testShare", "train.rows", "test.rows"];

const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a === b ||
  (a.length === b.length &&
    a.every((item, i) => item === b[i] || (Array.isArray(item) && isSameList(item, b[i] as unknown[]))));

export const isAboutPoints = (step: Step): boolean => ABOUT_POINTS.some((path) => reads(step, path));

/** An answer is about the step's own points, unless changing them is the task. */
export const hasOtherPoints = (step: Step, { data }: Scene): boolean =>
  !isAboutPoints(step) && !(["x", "y", "test"] as const).every((name) => isSameList(data[name], step.scene.data[name]));

export const isMet = (step: Step, facts: Facts): boolean =>
  !hasOtherPoints(step, facts.scene) && [...step.goal, ...step.keep].every((condition) => holds(condition, facts));

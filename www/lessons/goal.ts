/** Goals: conditions on facts about the scene and its fitted model. */
import type { Json } from "../engine/types.ts";
import type { Scene } from "../scene/scene.ts";
import type { Findings } from "../worker/jobs/findings.ts";
import type { Condition, Step } from "./format.ts";

export type Facts = Findings & { scene: Scene };

/** The value at a dotted path, such as `test.recall.1`. */
export function factAt(facts: object, path: string): Json | undefined {
  const child = (parent: unknown, key: string) =>
    typeof parent === "object" && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
  return path.split(".").reduce(child, facts) as Json | undefined;
}

export function holds({ fact, is, atLeast = -Infinity, atMost = Infinity }: Condition, facts: Facts): boolean {
  const value = factAt(facts, fact);
  if (is !== undefined) return Array.isArray(value) ? value.includes(is) : value === is;
  return typeof value === "number" && value >= atLeast && value <= atMost;
}

/** Whether a condition of the step reads a fact under this path. */
export const reads = ({ goal, keep }: Step, path: string): boolean =>
  [...goal, ...keep].some(({ fact }) => `${fact}.`.startsWith(`${path}.`));

/** An answer is about the step's own points, unless changing them is the task. */
export const hasOtherPoints = (step: Step, scene: Scene): boolean =>
  scene.data !== step.scene.data && !reads(step, "scene.data") && !reads(step, "scene.source");

export const isMet = (step: Step, facts: Facts): boolean =>
  !hasOtherPoints(step, facts.scene) && [...step.goal, ...step.keep].every((condition) => holds(condition, facts));

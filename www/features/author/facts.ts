/** The facts of the scene on screen that a goal can be picked from, each as a condition that it meets. */
import type { Json } from "../../engine/types.ts";
import type { Condition } from "../../scene/lesson.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Facts, valueIn } from "../lessons/goal.ts";
import { paramsOf } from "../model/specs.ts";

/** With more classes, their recalls and precisions would bury the other facts. */
const FEW_CLASSES = 4;
const COUNTS = ["summary.leaves", "summary.depth", "summary.supportVectors.length"];

/** Two significant digits, on the side that `value` still meets. */
function bound(value: number, comparison: "atLeast" | "atMost"): number {
  if (Number.isInteger(value)) return value;
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(value))) - 1);
  const round = comparison === "atLeast" ? Math.floor : Math.ceil;
  const short = Number((round(Number((value / unit).toPrecision(12))) * unit).toPrecision(2));
  return (comparison === "atLeast" ? short <= value : short >= value) ? short : value;
}

export interface Offer {
  condition: Condition;
  value: Json;
}

/** By group, whose title is `author.facts.NAME`. */
export function offers(workspace: Workspace, facts: Facts): Record<string, Offer[]> {
  const { data, model } = facts.scene;
  const offer = (fact: string, comparison: "is" | "atLeast" | "atMost"): Offer[] => {
    const value = valueIn(facts, fact);
    if (comparison === "is")
      return value === undefined || (value && typeof value === "object")
        ? []
        : [{ value, condition: { fact, is: value as Condition["is"] } }];
    if (typeof value !== "number" || !Number.isFinite(value)) return [];
    return [{ value, condition: { fact, [comparison]: bound(value, comparison) } }];
  };
  const classes = data.classes.length <= FEW_CLASSES ? [...data.classes.keys()] : [];
  const side = facts.test.rows > 0 ? "test" : "train";
  const drawing = [
    ...["test.accuracy", "train.accuracy", "marginWidth"].flatMap((name) => offer(`drawing.${name}`, "atLeast")),
    ...(valueIn(facts, "drawing.isLine") ? offer("drawing.isLine", "is") : offer("drawing.strokes", "atMost")),
  ];
  return {
    ...(drawing.length > 0 && { drawing }),
    scores: [
      ...["test.accuracy", "train.accuracy", "test.r2", "train.r2"].flatMap((fact) => offer(fact, "atLeast")),
      ...["test.rmse", "train.rmse"].flatMap((fact) => offer(fact, "atMost")),
      ...["recall", "precision"].flatMap((name) => classes.flatMap((i) => offer(`${side}.${name}.${i}`, "atLeast"))),
    ],
    settings: [
      ...["algorithm", ...paramsOf(workspace, model).map(({ name }) => name)].flatMap((name) =>
        offer(`model.${name}`, "is"),
      ),
      ...(data.classes.length === 2 ? offer("scene.threshold", "is") : []),
    ],
    fit: [
      ...COUNTS.flatMap((fact) => offer(fact, "atMost")),
      ...offer("summary.marginWidth", "atLeast"),
      ...(facts.steps > 1 ? offer("steps", "atMost") : []),
      ...offer("scene.data.y.length", "is"),
    ],
  };
}

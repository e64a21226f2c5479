/** A step's conditions in words, each with its present value. */
import { html, nothing, type TemplateResult } from "lit";
import type { Json, ParamValue } from "../../engine/types.ts";
import { type Condition, inLanguage, isShare, type Step } from "../../scene/lesson.ts";
import { icon } from "../../views/icons.ts";
import type { Viewer } from "../../views/viewer.ts";
import { paramCode, settingInWords } from "../model/specs.ts";
import { type Facts, holds, isInSight, satisfies, valueIn } from "./goal.ts";

export const TICK = { path: "m4 10.5 4 4 8-9" };
const OPEN = { path: "M10 4.5a5.5 5.5 0 1 0 .01 0" };

type Task = Pick<Step, "scene" | "solution" | "goal">;

/** A fact's name, and how to word its values. A parameter has the words of its control. */
export function naming(viewer: Viewer, step: Task, fact: string): [name: string, inWords: (value: Json) => string] {
  const { t, say, wording } = viewer;
  const { catalogue } = viewer.workspace;
  if (fact === "model.algorithm") return [t("model.title"), (value) => say(value, "algorithm")];
  if (fact === "drawing.isLine") return [t(`lesson.fact.${fact}`), (value) => t(value ? "drawing.yes" : "drawing.no")];
  const wanted = step.goal.find((condition) => condition.fact === "model.algorithm")?.is;
  const scenes = [step.solution, step.scene, viewer.workspace.scene];
  for (const owner of [wanted, ...scenes.map((scene) => scene?.model.algorithm)]) {
    const algorithm = catalogue?.algorithms.find(({ name }) => name === owner);
    const param = algorithm?.params.concat(catalogue?.shared ?? []).find(({ name }) => fact === `model.${name}`);
    if (algorithm && param)
      return [
        t(paramCode(viewer, algorithm, param)),
        (value) => settingInWords(viewer, algorithm, param, value as ParamValue),
      ];
  }
  const [, path = fact, index] = /^(\w+\.(?:recall|precision))\.(\d+)$/.exec(fact) ?? [];
  const code = `lesson.fact.${path}`;
  return [
    wording.has(code) ? t(code, { label: Number(index) }) : fact,
    (value) => (isShare(fact) && typeof value === "number" ? `${say(100 * value, "exact")}%` : say(value, "exact")),
  ];
}

/** A measured value, with as few digits as leave it on its own side of the goal. */
function rounded(condition: Condition, value: Json): Json {
  if (typeof value !== "number" || Number.isInteger(value)) return value;
  const roundings = Array.from({ length: 12 }, (_, i) => Number(value.toPrecision(3 + i)));
  return roundings.find((short) => satisfies(condition, short) === satisfies(condition, value)) ?? value;
}

function line(
  viewer: Viewer,
  step: Step,
  condition: Condition,
  facts: Facts | undefined,
  isKept: boolean,
): TemplateResult {
  const { t, wording } = viewer;
  const { fact, is, atLeast, atMost, label } = condition;
  const [usualName, inWords] = naming(viewer, step, fact);
  const name = label ? inLanguage(label, wording.language) : usualName;
  const isStatement = label && is !== undefined && !isShare(fact);
  const [low, high] = [atLeast, atMost].map((bound) => (bound === undefined ? "" : inWords(bound)));
  let wanted = low && high ? t("lesson.between", { name, low, high }) : `${name} ${low ? `≥ ${low}` : `≤ ${high}`}`;
  if (is !== undefined) wanted = isStatement ? name : t("lesson.is", { name, value: inWords(is) });

  const value = facts && valueIn(facts, fact);
  const isMet = facts !== undefined && holds(condition, facts);
  const showsValue = !isStatement && (is === undefined || (!isMet && typeof value === "number"));
  return html`<li class=${isMet ? "met" : isKept ? "broken" : ""}>
    ${icon(isMet ? TICK : isKept ? "close" : OPEN)}<span class="unseen">${t(isMet ? "lesson.met" : "lesson.unmet")}</span>
    <span>${isKept ? t("lesson.keep", { wanted }) : wanted}</span>
    ${showsValue ? html`<span class="now">${t("lesson.now", { value: value === undefined ? "–" : inWords(rounded(condition, value)) })}</span>` : nothing}
  </li>`;
}

export function checklist(viewer: Viewer, step: Step, facts: Facts | undefined, isAnswered: boolean): TemplateResult {
  const seen = (condition: Condition) => (facts && isInSight(condition, facts.scene) ? facts : undefined);
  const broken = step.keep.filter((condition) => facts && seen(condition) && !isAnswered && !holds(condition, facts));
  return html`<ul class="checklist" aria-label=${viewer.t("lesson.goal")}>
    ${step.goal.map((condition) => line(viewer, step, condition, seen(condition), false))}
    ${broken.map((condition) => line(viewer, step, condition, facts, true))}
  </ul>`;
}

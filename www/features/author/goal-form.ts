/** A step's goal, picked from the facts of the scene on screen, and its solution. */
import { html, nothing, type TemplateResult } from "lit";
import { replaced } from "../../engine/lists.ts";
import type { Json } from "../../engine/types.ts";
import { type Condition, inLanguage, isShare, type Step } from "../../scene/lesson.ts";
import { MAX_ITEMS } from "../../scene/lesson-fields.ts";
import { isSameJson, type Scene } from "../../scene/scene.ts";
import { iconButton, type Option, select } from "../../views/controls.ts";
import type { Findings } from "../../worker/jobs/findings.ts";
import { Latest } from "../../worker/latest.ts";
import { naming } from "../lessons/checklist.ts";
import { hasOtherPoints } from "../lessons/goal.ts";
import { meetsGoal } from "../lessons/judge.ts";
import type { Editor } from "./editor.ts";
import { offers } from "./facts.ts";
import { numberBox } from "./fields.ts";

type Comparison = "atLeast" | "atMost" | "is";
const COMPARISONS: Option<Comparison>[] = [
  ["atLeast", "≥"],
  ["atMost", "≤"],
  ["is", "="],
];

/** All that a goal can be about. */
const substance = ({ data: { x, y, test }, model, threshold, trainOn, step, drawing }: Scene) => [
  x,
  y,
  test,
  model,
  threshold,
  trainOn,
  step,
  drawing,
];

/** A test of the parts of a step in `of`, and the code of what it found wrong. */
interface Trial {
  of: unknown[];
  abort: AbortController;
  isDone?: boolean;
  fault?: string;
}

export class GoalForm {
  readonly #editor: Editor;
  readonly #job: Latest<"findings">;
  #findings: Findings | undefined;
  #trial: Trial | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#job = new Latest("findings", {
      onUpdate: (findings) => {
        this.#findings = findings;
      },
      onChange: editor.shell.update,
      restMs: 200,
    });
  }

  get isCurrent(): boolean {
    return this.#job.current && (!this.#trial || this.#trial.isDone === true);
  }

  /** Call before each render with the step whose form is on screen, if any. */
  watch(step: Step | undefined): void {
    const of = step ? [step.scene, step.solution, step.goal, step.keep] : [];
    if (step) this.#job.want({ ...this.#editor.shell.workspace.request, summarises: true });
    else this.#job.stop();
    if (step && this.#trial?.of.every((part, i) => part === of[i])) return;
    this.#trial?.abort.abort();
    this.#trial = undefined;
    if (step?.goal.length) void this.#test(step, of);
  }

  render(step: Step, index: number): TemplateResult {
    const { t } = this.#editor.shell;
    const fault = this.#trial?.fault;
    return html`<div class="part">
      <div class="field-head"><span>${t("lesson.goal")}</span>${this.#picker(step, index)}</div>
      ${(["goal", "keep"] as const).map((list) => step[list].map((_, i) => this.#line(step, index, list, i)))}
      ${step.goal.length === 0 ? html`<p class="help">${t("author.goalHelp")}</p>` : nothing}
      ${fault ? html`<div class="note" role="status"><p>${t(fault)}</p></div>` : nothing}
    </div>`;
  }

  async #test(step: Step, of: unknown[]): Promise<void> {
    const trial: Trial = { of, abort: new AbortController() };
    const { signal } = trial.abort;
    this.#trial = trial;
    if (await meetsGoal(step, step.scene, { signal })) trial.fault = "author.metAlready";
    else if (step.solution && (await meetsGoal(step, step.solution, { signal })) === false)
      trial.fault = hasOtherPoints(step, step.solution) ? "author.otherPoints" : "author.unsolved";
    trial.isDone = true;
    this.#editor.shell.update();
  }

  /** The scene that a goal is picked from meets it, and so becomes the solution. */
  #add(step: Step, index: number, condition: Condition): void {
    const editor = this.#editor;
    const isChanged = !isSameJson(substance(editor.shell.workspace.scene), substance(step.scene));
    editor.changeStep(index, { goal: [...step.goal, condition], ...(isChanged && { solution: editor.takeScene() }) });
  }

  #picker(step: Step, index: number): unknown {
    const { shell } = this.#editor;
    const { t, workspace } = shell;
    const findings = this.#job.current && !this.#job.error ? this.#findings : undefined;
    const groups = Object.entries(findings ? offers(workspace, { ...findings, scene: workspace.scene }) : {});
    const pick = ({ target }: Event) => {
      const menu = target as HTMLSelectElement;
      const offer = groups.flatMap(([, group]) => group).find(({ condition }) => condition.fact === menu.value);
      menu.value = "";
      if (offer) this.#add(step, index, offer.condition);
    };
    const option = (fact: string, value: Json, isMeasured: boolean) => {
      const [name, inWords] = naming(shell, { scene: workspace.scene, goal: [] }, fact);
      const short = isMeasured && !Number.isInteger(value) ? Number(Number(value).toPrecision(3)) : value;
      return html`<option value=${fact}>${t("lesson.is", { name, value: inWords(short) })}</option>`;
    };
    return html`<select aria-label=${t("author.addGoal")} ?disabled=${step.goal.length >= MAX_ITEMS} @change=${pick}>
      <option value="">${t("author.addGoal")}</option>
      ${groups.map(
        ([group, facts]) =>
          html`<optgroup label=${t(`author.facts.${group}`)}>${facts.map(({ condition, value }) => option(condition.fact, value, !("is" in condition)))}</optgroup>`,
      )}
    </select>`;
  }

  #line(step: Step, index: number, list: "goal" | "keep", i: number): TemplateResult {
    const editor = this.#editor;
    const { shell } = editor;
    const { t } = shell;
    const { fact, label, ...bounds } = step[list][i];
    const comparison = COMPARISONS.find(([name]) => bounds[name] !== undefined)?.[0] ?? "is";
    const value = bounds[comparison] ?? null;
    const [usualName, inWords] = naming(shell, step, fact);
    const name = label ? inLanguage(label, shell.wording.language) : usualName;
    const title = list === "keep" ? t("lesson.keep", { wanted: name }) : name;
    const set = (how: Comparison, to: Json) =>
      editor.changeStep(index, { [list]: replaced(step[list], i, { fact, label, [how]: to }) });
    const remove = () => editor.changeStep(index, { [list]: step[list].filter((_, other) => other !== i) });
    const scale = isShare(fact) ? 100 : 1;
    const accepts = (typed?: number) => typed !== undefined && (scale === 1 || (typed >= 0 && typed <= scale));
    const compared = (number: number) => html`<span>${title}</span>
      ${select(t("author.comparison", { name }), COMPARISONS, comparison, (how) => set(how, number))}
      ${numberBox(shell, t("author.bound", { name }), number * scale, (typed = 0) => set(comparison, Number((typed / scale).toPrecision(15))), accepts)}
      <span class="unit">${scale === 1 ? "" : "%"}</span>`;
    return html`<div class="line condition">
      ${typeof value === "number" ? compared(value) : html`<span>${label ? title : t("lesson.is", { name: title, value: inWords(value) })}</span>`}
      ${iconButton("close", t("author.removeCondition", { name }), remove)}
    </div>`;
  }
}

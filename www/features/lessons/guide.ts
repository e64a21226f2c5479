/** The running lesson's step, which stays in view whichever panel is open. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { inLanguage, type Step, type Text } from "../../scene/lesson.ts";
import { taskOf } from "../../scene/scene.ts";
import { iconButton } from "../../views/controls.ts";
import type { Findings } from "../../worker/jobs/findings.ts";
import { Latest } from "../../worker/latest.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import type { Feature, Shell } from "../feature.ts";
import { headline, revealed } from "../scores/index.ts";
import { checklist } from "./checklist.ts";
import { askedControls } from "./controls.ts";
import { hasOtherPoints, isAboutPoints, isMet, reads } from "./goal.ts";
import { editLesson, goToStep, leaveLesson, resetStep, showSolution } from "./run.ts";

export { guideStyles as styles } from "./styles.ts";
export const words = ["teaching", "models", "evaluate"];

const [UP, DOWN] = [{ path: "m5 12.5 5-5 5 5" }, { path: "m5 7.5 5 5 5-5" }];

/** Scrolls the guide's own text, and never the page. An element is in place only after it has been rendered. */
const bringIntoView = (answer?: Element) =>
  queueMicrotask(() => {
    const body = answer?.closest(".guide-body");
    body?.scrollBy(0, (answer as Element).getBoundingClientRect().top - body.getBoundingClientRect().top);
  });

const takeFocus = (guide?: Element) => queueMicrotask(() => (guide as HTMLElement)?.focus({ preventScroll: true }));

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  let findings: Findings | undefined;
  let shownStep: Step | undefined;
  let isFolded = false;
  const job = new Latest("findings", {
    onUpdate: (update) => {
      findings = update;
    },
    onChange: shell.update,
  });
  const local = (text: Text) => inLanguage(text, shell.wording.language);
  /** None while the regions are hidden, or they would give the guess away. */
  const facts = () =>
    findings && !job.error && workspace.scene.layers.regions ? { ...findings, scene: workspace.scene } : undefined;

  function showAnswer(run: LessonRun): void {
    isFolded = false;
    workspace.setLesson({ ...run, answered: [...run.answered, run.index] });
  }

  function check(run: LessonRun): void {
    const step = run.lesson.steps[run.index];
    const { model: spec, threshold } = workspace.scene;
    if (step !== shownStep) {
      job.stop();
      findings = undefined;
      shownStep = step;
    }
    job.want({
      data: workspace.projection.data,
      spec,
      step: workspace.scene.step,
      threshold,
      summarises: reads(step, "summary"),
    });
    const now = facts();
    // A slider that only passes through the goal has not met it.
    if (now && job.current && !workspace.isDragging && !run.answered.includes(run.index) && isMet(step, now))
      showAnswer(run);
  }

  function head(run: LessonRun): TemplateResult {
    const fold = () => {
      isFolded = !isFolded;
      shell.update();
    };
    const score = (which: "train" | "test") =>
      html`<span>${t(`plot.${which}`)} <b>${headline(shell, revealed(workspace)?.[which])}</b></span>`;
    return html`<div class="guide-head">
      <h2 id="guide-title">${local(run.lesson.title)}</h2>
      <span class="help">${t("lesson.place", { step: run.index + 1, steps: run.lesson.steps.length })}</span>
      <span class="guide-scores" aria-hidden="true">${score("train")} ${score("test")}</span>
      ${iconButton(isFolded ? DOWN : UP, t(isFolded ? "lesson.unfold" : "lesson.fold"), fold)}
      ${iconButton("close", t("lesson.leave"), () => leaveLesson(shell))}
    </div>`;
  }

  /** The visitor's model stays, unless it is for the other task. */
  function restorePoints(run: LessonRun, { scene }: Step): void {
    const { data, source, view, testShare } = scene;
    const keepsModel = taskOf(scene) === taskOf(workspace.scene);
    const { layers, panel } = workspace.scene;
    editLesson(workspace, run, keepsModel ? { data, source, view, testShare } : { ...scene, layers, panel });
  }

  function body(run: LessonRun, step: Step, isAnswered: boolean): TemplateResult {
    const putBack = html`<div class="note"><p>${t("lesson.otherPoints")}</p>
      <button @click=${() => restorePoints(run, step)}>${t("lesson.putBack")}</button></div>`;
    return html`<div class="guide-body" tabindex="0" role="group" aria-labelledby="guide-title">
      <p class="question">${local(step.question)}</p>
      <p><b>${t("lesson.try")}</b> ${local(step.try)}</p>
      ${checklist(shell, step, facts(), isAnswered)}
      ${!isAnswered && hasOtherPoints(step, workspace.scene) ? putBack : nothing}
      ${isAnswered ? html`<p class="answer" ${ref(bringIntoView)}><b>${t("lesson.answer")}</b> ${local(step.answer)}</p>` : nothing}
    </div>`;
  }

  function foot(run: LessonRun, { solution }: Step, isAnswered: boolean): TemplateResult {
    const isLast = run.index === run.lesson.steps.length - 1;
    const next = () => (isLast ? leaveLesson(shell) : goToStep(shell, run, run.index + 1));
    const back = () => run.index > 0 && goToStep(shell, run, run.index - 1);
    const showMe = () => (solution ? showSolution(workspace, run, solution) : isAnswered || showAnswer(run));
    return html`<div class="guide-foot">
      <button class="quiet" aria-disabled=${run.index === 0 || nothing} @click=${back}>${t("lesson.back")}</button>
      <button class="quiet" @click=${() => resetStep(shell, run)}>${t("lesson.reset")}</button>
      <button class="quiet" @click=${showMe}>${t("lesson.showMe")}</button>
      <button class=${isAnswered ? "primary" : ""} @click=${next}>${t(isLast ? "lesson.finish" : isAnswered ? "lesson.next" : "lesson.skip")}</button>
    </div>`;
  }

  return {
    update() {
      if (workspace.lesson) check(workspace.lesson);
    },
    classes() {
      const run = workspace.lesson;
      if (!run) return [];
      return ["guided", isFolded ? "guide-folded" : isAboutPoints(run.lesson.steps[run.index]) ? "guide-tools" : ""];
    },
    aside() {
      const run = workspace.lesson;
      if (!run) return undefined;
      const step = run.lesson.steps[run.index];
      const isAnswered = run.answered.includes(run.index);
      return html`<section class="guide ${isFolded ? "folded" : ""}" tabindex="-1" aria-label=${t("lesson.title")} ${ref(takeFocus)}>
        ${head(run)} ${isFolded ? nothing : [keyed(step, body(run, step, isAnswered)), askedControls(shell, step), foot(run, step, isAnswered)]}
        <p class="unseen" role="status">${isAnswered ? `${t("lesson.answer")} ${local(step.answer)}` : `${local(step.question)} ${local(step.try)}`}</p>
      </section>`;
    },
    isCurrent: () => job.current,
    dispose: () => job.stop(),
  };
}

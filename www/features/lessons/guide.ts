/** The running lesson's step, which stays in view whichever panel is open. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { isGiven } from "../../scene/ask.ts";
import { inLanguage, type Step, type Text } from "../../scene/lesson.ts";
import { taskOf } from "../../scene/scene.ts";
import { iconButton } from "../../views/controls.ts";
import { takeFocusInPlace } from "../../views/focus.ts";
import { marked, unmarked } from "../../views/marked.ts";
import { mathStyles } from "../../views/math.ts";
import type { Findings } from "../../worker/jobs/findings.ts";
import { Latest } from "../../worker/latest.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import type { Feature, Shell } from "../feature.ts";
import { headline, revealed } from "../scores/headline.ts";
import { checklist } from "./checklist.ts";
import { askedControls } from "./controls.ts";
import { asksForDrawing, hasOtherPoints, isAboutPoints, isInSight, isMet, reads } from "./goal.ts";
import { Recorder } from "./recorder.ts";
import { isSettled, respond, responseField } from "./response.ts";
import { editLesson, goToStep, leaveLesson, note, resetStep, showSolution, takeUpTool } from "./run.ts";
import { guideStyles } from "./styles.ts";

export const styles = [guideStyles, mathStyles];
export const words = ["teaching", "models", "evaluate"];

const [UP, DOWN] = [{ path: "m5 12.5 5-5 5 5" }, { path: "m5 7.5 5 5 5-5" }];

/** Scrolls the guide's own text, and never the page. An element is in place only after it has been rendered. */
const bringIntoView = (answer?: Element) =>
  queueMicrotask(() => {
    const body = answer?.closest(".guide-body");
    body?.scrollBy(0, (answer as Element).getBoundingClientRect().top - body.getBoundingClientRect().top);
  });

/** Whether nothing tells when the visitor is ready for the answer: the step is a slide, or takes a written answer. */
const waitsToBeAsked = ({ goal, ask, answer }: Step) =>
  answer !== undefined && (ask ? ask.kind === "text" : goal.length === 0);

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  let findings: Findings | undefined;
  let shownStep: Step | undefined;
  let isFolded = false;
  const recorder = new Recorder(shell);
  const job = new Latest("findings", {
    onUpdate: (update) => {
      findings = update;
    },
    onChange: shell.update,
  });
  const local = (text: Text) => inLanguage(text, shell.wording.language);
  const facts = () => (findings && !job.error ? { ...findings, scene: workspace.scene } : undefined);

  function showAnswer({ answered, index }: LessonRun): void {
    isFolded = false;
    if (!answered.includes(index)) note(workspace, { answered: [...answered, index] });
  }

  function askForFacts(step: Step): void {
    const { model: spec, threshold } = workspace.scene;
    if (step !== shownStep) {
      job.stop();
      findings = undefined;
      shownStep = step;
      if (asksForDrawing(step)) takeUpTool(shell, step);
    }
    if (step.goal.length === 0) return;
    const summarises = reads(step, "summary");
    job.want({ data: workspace.projection.data, spec, step: workspace.scene.step, threshold, summarises });
  }

  /** Homework keeps the last scene that met the step's goal, or until there is one, the last of all. */
  function keepScene(run: LessonRun, isReached: boolean): void {
    const { index, answered, scenes } = run;
    const { scene, work } = workspace;
    if (work !== run.work) return;
    if (isReached && !answered.includes(index)) showAnswer(run);
    if (scenes[index] !== scene && (isReached || !answered.includes(index)))
      note(workspace, { scenes: { ...scenes, [index]: scene } });
  }

  function check(run: LessonRun): void {
    const step = run.lesson.steps[run.index];
    const { goal, ask } = step;
    askForFacts(step);
    // A slider that only passes through the goal has not met it.
    if (workspace.isDragging || run.trial === "student") return;
    const now = goal.every((condition) => isInSight(condition, workspace.scene)) && facts();
    const isReached = goal.length === 0 || Boolean(now && job.current && isMet(step, now));
    const isDone = isReached && (!ask || isSettled(ask, run.responses[run.index]));
    if (run.lesson.isHomework) keepScene(run, isReached);
    else if (isDone && !waitsToBeAsked(step) && !run.answered.includes(run.index)) showAnswer(run);
  }

  function head(run: LessonRun): TemplateResult {
    const fold = () => {
      isFolded = !isFolded;
      shell.update();
    };
    const score = (which: "train" | "test") =>
      html`<span>${t(workspace.valueRange ? `scores.${which}R2` : `plot.${which}`)} <b>${headline(shell, revealed(workspace)?.[which])}</b></span>`;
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

  /** What a step that is done says: its answer, or in homework that its scene is kept. */
  function ending({ lesson }: LessonRun, { goal, answer }: Step): [label: string, text: string] | undefined {
    if (answer) return [t("lesson.answer"), local(answer)];
    return goal.length > 0 ? [t("lesson.reached"), lesson.isHomework ? t("homework.kept") : ""] : undefined;
  }

  function body(run: LessonRun, step: Step, isAnswered: boolean): TemplateResult {
    const { goal, ask } = step;
    const putBack = html`<div class="note"><p>${t("lesson.otherPoints")}</p>
      <button @click=${() => restorePoints(run, step)}>${t("lesson.putBack")}</button></div>`;
    const [label, text] = (isAnswered && ending(run, step)) || [];
    // A question that is still open stays in view.
    const arrive = run.lesson.isHomework && ask ? undefined : bringIntoView;
    return html`<div class="guide-body" tabindex="0" role="group" aria-labelledby="guide-title">
      ${run.trial === "student" ? html`<p class="help">${t(run.scenes[run.index] ? "homework.whose" : "homework.unopened", { name: run.student })}</p>` : nothing}
      ${run.lesson.isHomework && recorder.hasFailed ? html`<div class="note refusal" role="alert"><p>${t("homework.unsaved")}</p></div>` : nothing}
      <p class="question lines">${marked(shell, local(step.question))}</p>
      ${step.try ? html`<p class="lines"><b>${t("lesson.try")}</b> ${marked(shell, local(step.try))}</p>` : nothing}
      ${goal.length > 0 ? checklist(shell, step, facts(), isAnswered) : nothing}
      ${goal.length > 0 && !isAnswered && hasOtherPoints(step, workspace.scene) ? putBack : nothing}
      ${ask ? responseField(shell, run, ask) : nothing}
      ${label ? html`<p class="answer lines" ${ref(arrive)}><b>${label}</b> ${marked(shell, text ?? "")}</p>` : nothing}
    </div>`;
  }

  function showMe(run: LessonRun, step: Step): void {
    const { solution, goal, ask } = step;
    if (solution) showSolution(workspace, run, solution);
    if (ask?.correct !== undefined) respond(shell, ask.kind === "number" ? String(ask.correct) : ask.correct);
    if (!solution || goal.length === 0 || ask) showAnswer(run);
  }

  function foot(run: LessonRun, step: Step, isAnswered: boolean): TemplateResult {
    const { lesson, index, responses, trial } = run;
    const { goal, ask, solution, answer } = step;
    const isLast = index === lesson.steps.length - 1;
    const isWritten = !ask || isGiven(responses[index]);
    const isDone =
      lesson.isHomework || waitsToBeAsked(step) ? isWritten && (isAnswered || goal.length === 0) : isAnswered;
    const finish = () => (lesson.isHomework ? shell.set({ dialog: "handIn" }) : leaveLesson(shell));
    const next = () => (isLast ? finish() : goToStep(shell, run, index + 1));
    const back = () => index > 0 && goToStep(shell, run, index - 1);
    const onward = isDone || lesson.isHomework || trial === "student" ? "lesson.next" : "lesson.skip";
    const last = lesson.isHomework ? "open.handIn" : trial === "student" ? "homework.toMarks" : "lesson.finish";
    const hasHelp = Boolean(solution ?? answer) || ask?.correct !== undefined;
    return html`<div class="guide-foot">
      <button class="quiet" aria-disabled=${index === 0 || nothing} @click=${back}>${t("lesson.back")}</button>
      <button class="quiet" @click=${() => resetStep(shell, run)}>${t("lesson.reset")}</button>
      ${hasHelp && trial !== "student" ? html`<button class="quiet" @click=${() => showMe(run, step)}>${t("lesson.showMe")}</button>` : nothing}
      <button class=${isDone ? "primary" : ""} @click=${next}>${t(isLast ? last : onward)}</button>
    </div>`;
  }

  /** What a screen reader says on arrival at a step, and when it is done. */
  function status(run: LessonRun, step: Step, isAnswered: boolean): string {
    const texts = (isAnswered && ending(run, step)) || [step.question, step.try ?? ""].map(local);
    return texts.map(unmarked).join(" ");
  }

  return {
    update() {
      const run = workspace.lesson;
      if (!run) return;
      recorder.watch(run);
      check(run);
    },
    classes() {
      const run = workspace.lesson;
      if (!run) return [];
      if (isFolded) return ["guided", "guide-folded"];
      const step = run.lesson.steps[run.index];
      return ["guided", isAboutPoints(step) ? "guide-tools" : "", asksForDrawing(step) ? "guide-draws" : ""];
    },
    aside() {
      const run = workspace.lesson;
      if (!run) return undefined;
      const step = run.lesson.steps[run.index];
      const isAnswered = run.answered.includes(run.index);
      return html`<section class="guide ${isFolded ? "folded" : ""}" tabindex="-1" aria-label=${t("lesson.title")} ${ref(takeFocusInPlace)}>
        ${head(run)} ${isFolded ? nothing : [keyed(step, body(run, step, isAnswered)), askedControls(shell, step), foot(run, step, isAnswered)]}
        <p class="unseen" role="status">${status(run, step, isAnswered)}</p>
      </section>`;
    },
    isCurrent: () => job.current,
    dispose() {
      job.stop();
      recorder.end();
      if (!workspace.lesson && shell.ui.tool === "draw") shell.set({ tool: "add" });
    },
  };
}

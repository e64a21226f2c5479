/** The class's marks as a table, and one step's answers side by side. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { isGiven, isRight } from "../../scene/ask.ts";
import { inLanguage, type Lesson, type Step } from "../../scene/lesson.ts";
import { icon } from "../../views/icons.ts";
import { marked, unmarked } from "../../views/marked.ts";
import type { Shell } from "../feature.ts";
import { TICK } from "../lessons/checklist.ts";
import { startLesson } from "../lessons/run.ts";
import { responseInWords } from "./gradebook.ts";
import { earned, fullMarks, isUnsure, type Marked, pointsOf, scoreOf } from "./marks.ts";

/** A cell of the table shows only so much of an answer. */
const EXCERPT = 120;

/** Opens the student's scene in the teacher's own copy, from which leaving comes back here. */
function look(shell: Shell, lesson: Lesson, { student, responses, scenes }: Marked, index: number): void {
  shell.host.shadowRoot.querySelector("dialog")?.close();
  startLesson(shell, lesson, { trial: "student", index, student, responses, scenes });
}

const sign = (isGood: boolean, words: string) =>
  html`<span class="sign ${isGood ? "good" : "bad"}">${icon(isGood ? TICK : "close")}<span class="unseen">${words}</span></span>`;

function outcome({ t, wording }: Shell, { goal, ask }: Step, student: Marked, index: number, most?: number): unknown {
  const [isMet, response] = [student.goals[index], student.responses[index]];
  const right = ask && isRight(ask, response);
  const reached = () =>
    isMet === undefined
      ? html`<span class="help">${t("marks.unjudged")}</span>`
      : html`<span class="mark">${sign(isMet, t(isMet ? "lesson.met" : "marks.unmet"))}${t("lesson.goal")}</span>`;
  const words = ask && isGiven(response) ? responseInWords(ask, response, wording).slice(0, most) : undefined;
  return html`${goal.length > 0 ? reached() : nothing}${
    ask
      ? html`<span class="mark">${right === undefined ? nothing : sign(right, t(right ? "marks.right" : "marks.wrong"))}<bdi class="said ${words ? "" : "help"}">${words ?? t("marks.blank")}</bdi></span>`
      : nothing
  }`;
}

export const asksSomething = ({ goal, ask }: Step): boolean => goal.length > 0 || ask !== undefined;

/** Only the first `shown` students have rows, but all count for the class. */
export function marksTable(
  shell: Shell,
  lesson: Lesson,
  students: readonly Marked[],
  shown: number,
  showStep: (index: number) => void,
) {
  const { t, say, wording } = shell;
  const steps = [...lesson.steps.entries()].filter(([, step]) => asksSomething(step));
  const full = fullMarks(lesson);
  const head = ([i, { question }]: [number, Step]) => html`<th scope="col">
    <button class="link" title=${unmarked(inLanguage(question, wording.language))} @click=${() => showStep(i)}>${t("lesson.step", { step: i + 1 })}</button>
  </th>`;
  const row = (student: Marked, isNamesake: boolean) => html`<tr>
    <th scope="row"><button class="quiet" title=${student.file} @click=${() => look(shell, lesson, student, 0)}>
      <bdi class="said">${student.student}</bdi>${isNamesake ? html`<bdi class="said help">${student.file}</bdi>` : nothing}
    </button></th>
    <td class="total">${full > 0 ? `${isUnsure(student, lesson) ? "≥ " : ""}${scoreOf(student, lesson)} / ${full}` : "–"}</td>
    ${steps.map(([i, step]) => html`<td><button class="quiet" title=${t("marks.look")} @click=${() => look(shell, lesson, student, i)}>${outcome(shell, step, student, i, EXCERPT)}</button></td>`)}
  </tr>`;
  const rowOnce = (student: Marked, i: number) => {
    const isNamesake = [students[i - 1], students[i + 1]].some((other) => other?.student === student.student);
    return guard([student, isNamesake, wording], () => row(student, isNamesake));
  };
  const share = (points: (student: Marked) => number, most: number) =>
    most > 0
      ? say(students.reduce((sum, student) => sum + points(student), 0) / students.length / most, "percent")
      : "";
  return html`<div class="scroll marks-table"><table>
    <thead><tr><th scope="col">${t("marks.student")}</th><th scope="col">${t("marks.score")}</th>${steps.map(head)}</tr></thead>
    <tbody>${repeat(students.slice(0, shown), (student) => student, rowOnce)}</tbody>
    <tfoot><tr><th scope="row">${t("marks.class")}</th><td>${share((student) => scoreOf(student, lesson), full)}</td>
      ${steps.map(([i, step]) => html`<td>${share((student) => earned(student, step, i), pointsOf(step))}</td>`)}
    </tr></tfoot>
  </table></div>`;
}

export function sideBySide(shell: Shell, lesson: Lesson, students: readonly Marked[], index: number): TemplateResult {
  const { t, wording } = shell;
  const step = lesson.steps[index];
  const card = (student: Marked) => html`<li>
    <div class="who"><bdi>${student.student}</bdi><button class="link" @click=${() => look(shell, lesson, student, index)}>${t("marks.look")}</button></div>
    ${outcome(shell, step, student, index)}
  </li>`;
  return html`<div class="scroll answers">
    <p class="asked">${marked(shell, inLanguage(step.question, wording.language))}</p>
    ${step.answer ? html`<p class="help"><b>${t("lesson.answer")}</b> ${marked(shell, inLanguage(step.answer, wording.language))}</p>` : nothing}
    <ul>${students.map((student) => guard([student, step, wording], () => card(student)))}</ul>
  </div>`;
}

/** Where a step takes a choice, a number or a written answer. */
import { html, nothing, type TemplateResult } from "lit";
import { type Ask, isGiven, isRight, numberIn, type Response } from "../../scene/ask.ts";
import { inLanguage, MAX_TEXT } from "../../scene/lesson-fields.ts";
import { marked } from "../../views/marked.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import { note } from "./run.ts";

const MAX_NUMBER = 40;

export function respond({ workspace }: Viewer, response: Response): void {
  const run = workspace.lesson;
  if (run) note(workspace, { responses: { ...run.responses, [run.index]: response } });
}

/** Whether the response leaves nothing more to be asked. */
export function isSettled(ask: Ask, response: Response | undefined): boolean {
  if (!isGiven(response) || (ask.kind === "number" && Number.isNaN(numberIn(response)))) return false;
  return isRight(ask, response) ?? true;
}

function verdict({ t }: Viewer, ask: Ask, response: Response | undefined): unknown {
  const right = isGiven(response) ? isRight(ask, response) : undefined;
  const isUnreadable = ask.kind === "number" && isGiven(response) && Number.isNaN(numberIn(response));
  const words = isUnreadable ? t("ask.unreadable") : right === undefined ? "" : t(right ? "ask.right" : "ask.wrong");
  return html`<p class="reply ${right ? "right" : ""}" role="status">${words}</p>`;
}

export function responseField(
  viewer: Viewer,
  { responses, index, lesson, trial }: LessonRun,
  ask: Ask,
): TemplateResult {
  const { t, wording } = viewer;
  const response = responses[index];
  const isFixed = trial === "student";
  const typed = ({ target }: Event) => respond(viewer, (target as HTMLInputElement).value);
  const submit = (event: Event) => {
    event.preventDefault();
    respond(viewer, (event.target as Element).querySelector("input")?.value ?? "");
  };
  // A lesson's number is judged when it is finished, while homework's is saved at each key.
  const number = () => html`<form class="row" @submit=${submit}>
    <input aria-label=${t("ask.number")} placeholder=${t("ask.number")} maxlength=${MAX_NUMBER} autocomplete="off" ?readonly=${isFixed}
      .value=${String(response ?? "")} @change=${typed} @input=${lesson.isHomework ? typed : nothing} />
    ${lesson.isHomework || isFixed ? nothing : html`<button>${t("ask.check")}</button>`}
  </form>`;
  const written =
    () => html`<textarea rows="3" aria-label=${t("ask.text")} placeholder=${t("ask.text")} maxlength=${MAX_TEXT}
    ?readonly=${isFixed} .value=${String(response ?? "")} @input=${typed}></textarea>`;
  const options = () => html`<div class="options" role="group" aria-label=${t("ask.choice")}>
    ${ask.options?.map(
      (option, i) =>
        html`<button aria-pressed=${response === i + 1} @click=${() => isFixed || respond(viewer, i + 1)}><span>${marked(viewer, inLanguage(option, wording.language))}</span></button>`,
    )}
  </div>`;
  return html`<div class="ask">${{ choice: options, number, text: written }[ask.kind]()}${verdict(viewer, ask, response)}</div>`;
}

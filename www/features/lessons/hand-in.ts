/** The dialog that ends a piece of homework, and saves the file to hand in. */
import { css, html, nothing } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { isGiven } from "../../scene/ask.ts";
import { MAX_NAME, writeHandIn } from "../../scene/homework.ts";
import { inLanguage } from "../../scene/lesson.ts";
import type { LessonRun } from "../../workspace/desk.ts";
import type { Feature, Shell } from "../feature.ts";
import { fileName, saveJson } from "./file.ts";
import { forgetProgress } from "./progress.ts";
import { isSettled } from "./response.ts";
import { goToStep, note, startLesson } from "./run.ts";

export const words = ["teaching"];

export const styles = css`
  dialog.handIn { width: min(28em, 100vw - 16px); }
  .handIn form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
  .handIn .primary { min-height: 38px; }
  .handIn p { overflow-wrap: anywhere; }
`;

const unfinishedSteps = ({ lesson, answered, responses }: LessonRun) =>
  lesson.steps.flatMap(({ goal, ask }, i) =>
    (goal.length > 0 && !answered.includes(i)) || (ask && !isSettled(ask, responses[i])) ? [i] : [],
  );

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  let outcome: Message | undefined;
  let isClearing = false;
  const close = () => shell.host.shadowRoot.querySelector("dialog")?.close();

  async function save(event: Event, run: LessonRun): Promise<void> {
    event.preventDefault();
    const title = inLanguage(run.lesson.title, shell.wording.language);
    const file = fileName(`${run.student} ${title}`, "hand-in.json");
    try {
      saveJson(file, await writeHandIn(run.lesson, title, run));
      outcome = { code: "handIn.saved", params: { file } };
    } catch (error) {
      if (!isMessage(error)) throw error;
      outcome = error;
    }
    shell.update();
  }

  async function clear(run: LessonRun): Promise<void> {
    await forgetProgress(run).catch(() => undefined);
    close();
    startLesson(shell, run.lesson, { record: run.record });
  }

  function unfinished(run: LessonRun): unknown {
    const open = unfinishedSteps(run);
    const visit = (index: number) => {
      close();
      goToStep(shell, run, index);
    };
    if (open.length === 0) return html`<p>${t("handIn.complete")}</p>`;
    return html`<div class="note"><span>${t("handIn.unfinished")}</span>
      ${open.map((index) => html`<button type="button" @click=${() => visit(index)}>${t("lesson.step", { step: index + 1 })}</button>`)}
    </div>`;
  }

  function clearing(run: LessonRun): unknown {
    const set = (value: boolean) => () => {
      isClearing = value;
      shell.update();
    };
    return html`<p><button class="link" aria-expanded=${isClearing} @click=${set(!isClearing)}>${t("handIn.again")}</button></p>
      ${isClearing ? html`<div class="note refusal"><p>${t("handIn.againHelp")}</p><button @click=${() => clear(run)}>${t("handIn.clear")}</button></div>` : nothing}`;
  }

  return {
    dialog() {
      const run = workspace.lesson;
      if (!run) return undefined;
      const rename = ({ target }: Event) => note(workspace, { student: (target as HTMLInputElement).value });
      return html`<form @submit=${(event: Event) => save(event, run)}>
          ${unfinished(run)}
          <label class="field"><span class="field-head"><span>${t("handIn.name")}</span></span>
            <input autocomplete="name" maxlength=${MAX_NAME} .value=${run.student} @input=${rename} />
          </label>
          <button class="primary" ?disabled=${!isGiven(run.student)}>${t("handIn.save")}</button>
          <p role="status" class=${outcome ? "" : "help"}>${outcome ? shell.say(outcome) : t("handIn.help")}</p>
        </form>
        ${clearing(run)}`;
    },
  };
}

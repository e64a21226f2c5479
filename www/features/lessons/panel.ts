/** The list of lessons, and opening one from a file. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { EngineError, isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { inLanguage, type Lesson, MAX_LESSON_BYTES, readLesson, refuseAt } from "../../scene/lesson.ts";
import { isSameJson } from "../../scene/scene.ts";
import { ask } from "../../worker/pool.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";
import { BUILT_IN } from "./built-in/index.ts";
import { startLesson } from "./run.ts";

export { listStyles as styles } from "./styles.ts";
export const words = ["teaching"];

const bringIntoView = (note?: Element) => queueMicrotask(() => note?.scrollIntoView({ block: "nearest" }));

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new EngineError("lesson.json", { cause: (error as Error).message });
  }
}

async function readFile(workspace: Workspace, file: File): Promise<Lesson> {
  if (file.size > MAX_LESSON_BYTES) throw new EngineError("lesson.tooLarge", { megabytes: MAX_LESSON_BYTES / 1e6 });
  const lesson = readLesson(parse(await file.text()));
  for (const [i, step] of lesson.steps.entries()) {
    for (const name of ["scene", "solution"] as const) {
      const specs = step[name] ? [step[name].model, ...step[name].compare] : [];
      await ask("checkSpecs", { specs }, { signal: workspace.signal }).catch((error) =>
        refuseAt(`steps[${i}].${name}`, error),
      );
    }
  }
  return lesson;
}

/** Names the first panel that a lesson asks for and the page does not have. */
function unknownPanel({ features, t }: Shell, { steps }: Lesson): Message | undefined {
  const names = features.namesOf("panel");
  const panels = steps.flatMap(({ scene, solution }) => [scene.panel, solution?.panel ?? scene.panel]);
  const name = panels.find((panel) => !names.includes(panel));
  const known = names.map((name) => t("lesson.panelName", { name, label: t(`open.${name}`) }));
  return name === undefined ? undefined : { code: "lesson.panel", params: { name, known } };
}

export function create(shell: Shell): Feature {
  const { t } = shell;
  /** What is wrong with the chosen file, and its lesson if that can be run all the same. */
  let objection: { message: Message; lesson?: Lesson } | undefined;
  function begin(lesson: Lesson): void {
    objection = undefined;
    // On a narrow page the list is far below the plot and the controls.
    if (shell.host.getBoundingClientRect().top < 0) shell.host.scrollIntoView();
    startLesson(shell, lesson);
  }
  async function open({ target }: Event): Promise<void> {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (!file) return;
    try {
      const lesson = await readFile(shell.workspace, file);
      const message = unknownPanel(shell, lesson);
      if (!message) return begin(lesson);
      objection = { message, lesson };
    } catch (error) {
      if (!isMessage(error)) throw error;
      objection = { message: error };
    }
    shell.report(objection.message);
    shell.update();
  }
  /** Beside the button, since on a phone the page's own notes are far above it. */
  function objectionNote(): unknown {
    if (!objection) return nothing;
    const { message, lesson } = objection;
    const start = lesson && html`<button @click=${() => begin(lesson)}>${t("lesson.anyway")}</button>`;
    return keyed(
      objection,
      html`<div class="note refusal" role="alert" ${ref(bringIntoView)}><p>${shell.say(message)}</p>${start}</div>`,
    );
  }
  const choose = ({ target }: Event) => (target as Element).parentElement?.querySelector("input")?.click();
  const item = (file: (typeof BUILT_IN)[keyof typeof BUILT_IN]) => html`<li>
    <button aria-current=${isSameJson(shell.workspace.lesson?.lesson.title, file.title)} @click=${() => begin(readLesson(file))}>
      <b>${inLanguage(file.title, shell.wording.language)}</b>
      <span class="help">${inLanguage(file.summary, shell.wording.language)}</span>
    </button>
  </li>`;
  return {
    panel: () => html`<section>
        <p class="help">${t("lesson.intro")}</p>
        <ol class="lesson-list">${Object.values(BUILT_IN).map(item)}</ol>
      </section>
      <section>
        <div class="row">
          <button @click=${choose}>${t("lesson.open")}</button>
          <input type="file" accept=".json,application/json" hidden @change=${open} />
        </div>
        ${objectionNote()}
      </section>`,
  };
}

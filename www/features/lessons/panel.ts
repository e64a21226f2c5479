/** The list of lessons, and opening one from a file. */
import { html } from "lit";
import { EngineError } from "../../engine/error.ts";
import { inLanguage, type Lesson, MAX_LESSON_BYTES, readLesson, refuseAt } from "../../scene/lesson.ts";
import { isSameJson } from "../../scene/scene.ts";
import { ask } from "../../worker/pool.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";
import { BUILT_IN } from "./built-in/index.ts";
import { startLesson } from "./run.ts";

export { listStyles as styles } from "./styles.ts";
export const words = ["teaching"];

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

export function create(shell: Shell): Feature {
  const { t } = shell;
  function begin(lesson: Lesson): void {
    // On a narrow page the list is far below the plot and the controls.
    if (shell.host.getBoundingClientRect().top < 0) shell.host.scrollIntoView();
    startLesson(shell, lesson);
  }
  function open({ target }: Event): void {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (file) shell.attempt(async () => begin(await readFile(shell.workspace, file)));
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
      </section>`,
  };
}

/** The Lessons panel: the path through the built-in lessons, and the ways to open, write and mark others. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { inLanguage, type Lesson } from "../../scene/lesson.ts";
import type { Ui } from "../../views/ui.ts";
import type { Stamped } from "../../workspace/saved/records.ts";
import { newId } from "../../workspace/saved/shelf.ts";
import type { Feature, Shell } from "../feature.ts";
import { openLesson } from "./arrive.ts";
import { jsonIn, vettedLesson } from "./file.ts";
import { path } from "./path.ts";
import { leaveLesson } from "./run.ts";
import { DRAFTS, type Draft } from "./teachers.ts";

export { listStyles as styles } from "./styles.ts";
export const words = ["teaching"];

const bringIntoView = (note?: Element) => queueMicrotask(() => note?.scrollIntoView({ block: "nearest" }));

/** Names the first panel that a lesson asks for and the page does not have. */
function unknownPanel({ features, t }: Shell, { steps }: Lesson): Message | undefined {
  const names = features.namesOf("panel");
  const panels = steps.flatMap(({ scene, solution }) => [scene.panel, solution?.panel ?? scene.panel]);
  const name = panels.find((panel) => !names.includes(panel));
  const known = names.map((name) => t("lesson.panelName", { name, label: t(`open.${name}`) }));
  return name === undefined ? undefined : { code: "lesson.panel", params: { name, known } };
}

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  /** What is wrong with the chosen file, and its lesson if that can be run all the same. */
  let objection: { message: Message; lesson?: Lesson } | undefined;
  /** Undefined until they are asked for, which is done again after one has been edited. */
  let drafts: Stamped<Draft>[] | undefined;

  function begin(lesson: Lesson): void {
    objection = undefined;
    shell.attempt(() => openLesson(shell, lesson));
  }

  async function open({ target }: Event): Promise<void> {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (!file) return;
    try {
      const lesson = await vettedLesson(await jsonIn(file), workspace.signal);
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

  function write(draft: Ui["draft"]): void {
    if (workspace.lesson) leaveLesson(shell);
    workspace.look({ panel: "lessons" });
    shell.set({ draft });
  }

  function running(): unknown {
    const run = workspace.lesson;
    if (!run) return nothing;
    const copy = () => write({ id: newId(), from: run.lesson });
    return html`<section><div class="row">
      ${run.lesson.isHomework ? html`<button aria-haspopup="dialog" @click=${() => shell.set({ dialog: "handIn" })}>${t("homework.handInNow")}</button>` : nothing}
      <button aria-haspopup="dialog" @click=${() => shell.set({ dialog: "sendLesson", dialogInput: run })}>${t("open.sendLesson")}</button>
      ${run.lesson.isHomework || !shell.ownsPage ? nothing : html`<button @click=${copy}>${t("lesson.editCopy")}</button>`}
    </div></section>`;
  }

  function examples(): unknown {
    if (!shell.shows("inside")) return nothing;
    return html`<button class="to-examples" aria-haspopup="dialog" @click=${() => shell.set({ dialog: "examples" })}>
      <b>${t("open.examples")}</b> <span class="help">${t("lesson.examples")}</span>
    </button>`;
  }

  function teaching(): unknown {
    const choose = ({ target }: Event) => (target as Element).parentElement?.querySelector("input")?.click();
    const item = ({ id, title, steps }: Stamped<Draft>) => html`<li><button class="quiet" @click=${() => write({ id })}>
      <b>${inLanguage(title, shell.wording.language).trim() || t("lesson.untitled")}</b>
      <span class="help">${t("lesson.draft", { count: steps.length })}</span>
    </button></li>`;
    // They store the teacher's work, which is for the site to do and not for an embed.
    const tools = html`<button class="link" @click=${() => write({ id: newId() })}>${t("lesson.write")}</button>
      <button class="link" aria-haspopup="dialog" @click=${() => shell.set({ dialog: "marks", dialogInput: undefined })}>${t("open.marks")}</button>`;
    return html`<section class="teaching" aria-label=${t("lesson.yours")}>
      <div class="row">
        ${shell.ownsPage ? tools : nothing}
        <button class="link" @click=${choose}>${t("lesson.open")}</button>
        <input type="file" accept=".json,application/json" hidden @change=${open} />
      </div>
      ${objectionNote()}
      ${drafts?.length ? html`<ul class="drafts">${drafts.map(item)}</ul>` : nothing}
    </section>`;
  }

  async function listDrafts(): Promise<void> {
    drafts = [];
    drafts = await DRAFTS.list().catch(() => []);
    shell.update();
  }

  return {
    update() {
      if (shell.ui.draft) drafts = undefined;
      else if (!drafts && shell.ownsPage) void listDrafts();
    },
    panel() {
      const { lesson } = workspace;
      if (lesson?.trial) return html`<p class="help">${t(`lesson.trial.${lesson.trial}`)}</p>`;
      return shell.ui.draft && !lesson ? undefined : html`${running()} ${examples()} ${path(shell)} ${teaching()}`;
    },
  };
}

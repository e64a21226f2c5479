/** Writing a lesson. The editor takes the Lessons panel, and leaves the rest of the page for setting up each scene. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { inLanguage } from "../../scene/lesson.ts";
import { ignoreSecondClick, toggle } from "../../views/controls.ts";
import { icon } from "../../views/icons.ts";
import type { Feature, Shell } from "../feature.ts";
import { startLesson } from "../lessons/run.ts";
import type { Sending } from "../lessons/send.ts";
import { type Draft, mayStore } from "../lessons/teachers.ts";
import { Editor } from "./editor.ts";
import { textField } from "./fields.ts";
import { GoalForm } from "./goal-form.ts";
import { stepItem } from "./step-form.ts";

export { styles } from "./styles.ts";
export const words = ["teaching", "author", "models"];

const bringIntoView = (note?: Element) => queueMicrotask(() => note?.scrollIntoView({ block: "nearest" }));

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const editor = new Editor(shell, shell.ui.draft?.id ?? "", shell.ui.draft?.from);
  const goals = new GoalForm(editor);
  const listening = new AbortController();
  const isInView = () => !workspace.lesson && shell.features.panel === "lessons";
  let isDiscarding = false;

  // The browser asks before leaving, in the moment that an edit takes to be written.
  addEventListener("beforeunload", (event) => editor.isSaving && event.preventDefault(), { signal: listening.signal });

  function add(): void {
    ignoreSecondClick(shell.host.shadowRoot);
    editor.add();
    requestAnimationFrame(() => shell.host.shadowRoot.querySelector<HTMLElement>(".step-form textarea")?.focus());
  }

  async function preview(): Promise<void> {
    const lesson = await editor.lesson();
    if (lesson) startLesson(shell, lesson, { trial: "draft", index: editor.open ?? 0 });
  }

  async function share({ isPrivate }: Draft): Promise<void> {
    const lesson = await editor.lesson();
    if (lesson) shell.set({ dialog: "sendLesson", dialogInput: { lesson, index: 0, isPrivate } satisfies Sending });
  }

  async function close(ending: Promise<void>): Promise<void> {
    await ending;
    shell.set({ draft: undefined });
    shell.host.shadowRoot.querySelector<HTMLElement>(".tabs [aria-current]")?.focus({ preventScroll: true });
  }

  const addButton = (look = "") => html`<button class=${look} @click=${add}>${icon("plus")}${t("author.add")}</button>`;

  function notes(draft: Draft): unknown {
    const { refusal, deleted } = editor;
    const unsaved = !mayStore(draft.isPrivate) ? "author.private" : editor.hasFailed ? "author.unsaved" : undefined;
    const undo =
      deleted &&
      html`<div class="note" role="status"><p>${t("author.deleted", { step: deleted[1] + 1 })}</p>
      <button class="undelete" @click=${() => editor.insert(...deleted)}>${t("author.undelete")}</button></div>`;
    return html`${unsaved ? html`<div class="note refusal" role="status"><p>${t(unsaved)}</p></div>` : nothing} ${undo}
      ${refusal ? keyed(refusal, html`<div class="note refusal" role="alert" ${ref(bringIntoView)}><p>${shell.say(refusal)}</p></div>`) : nothing}`;
  }

  function more(draft: Draft): TemplateResult {
    const ask = () => {
      isDiscarding = !isDiscarding;
      shell.update();
    };
    const sure = html`<div class="note refusal"><p>${t("author.discardHelp")}</p>
      <button @click=${() => close(editor.discard())}>${t("author.discardNow")}</button></div>`;
    return html`<details><summary>${t("author.more")}</summary><div class="part">
      ${toggle(t("author.bilingual"), draft.isBilingual, (isBilingual) => editor.change({ isBilingual }))}
      <p><button class="link" aria-expanded=${isDiscarding} @click=${ask}>${t("author.discard")}</button></p>
      ${isDiscarding ? sure : nothing}
    </div></details>`;
  }

  function sheet(draft: Draft): TemplateResult {
    const { title, steps } = draft;
    return html`<section class="author" aria-label=${t("lesson.write")}>
      <div class="author-head"><h2>${t("lesson.write")}</h2>
        <button @click=${preview}>${t("author.preview")}</button>
        <button aria-haspopup="dialog" @click=${() => share(draft)}>${t("author.share")}</button>
        <button class="quiet" @click=${() => close(editor.flush())}>${t("author.close")}</button>
      </div>
      ${notes(draft)}
      ${textField(editor, { label: t("author.title"), text: title, hasMarks: false, onInput: (title) => editor.change({ title }) })}
      ${steps.length > 0 ? html`<ol class="draft-steps">${steps.map((step, i) => stepItem(editor, goals, step, i))}</ol>` : html`<p class="help">${t("author.intro")}</p>`}
      ${addButton(editor.open === undefined ? "primary" : "")} ${more(draft)}
    </section>`;
  }

  return {
    update: () => goals.watch(isInView() ? editor.draft?.steps[editor.open ?? -1] : undefined),
    panel: () => (editor.draft && isInView() ? sheet(editor.draft) : undefined),
    /** While another panel is open, the step can be added from here, and will open that panel. */
    under() {
      const { draft } = editor;
      if (!draft || workspace.lesson || shell.ui.projector || isInView()) return undefined;
      const title = inLanguage(draft.title, shell.wording.language).trim() || t("lesson.untitled");
      return html`<div class="note writing">
        <button class="link" @click=${() => workspace.look({ panel: "lessons" })}>${title}</button>${addButton("primary")}
      </div>`;
    },
    isCurrent: () => editor.draft !== undefined && goals.isCurrent,
    dispose() {
      listening.abort();
      goals.watch(undefined);
    },
  };
}

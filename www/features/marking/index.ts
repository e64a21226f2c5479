/** The dialog in which a class's files are marked. They stay for as long as the page does, and are never stored. */
import { html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { inLanguage, type Lesson } from "../../scene/lesson.ts";
import { type Option, select } from "../../views/controls.ts";
import { download } from "../../views/download.ts";
import { askTables } from "../../worker/tables/client.ts";
import type { Feature, Shell } from "../feature.ts";
import { fileName } from "../lessons/file.ts";
import { gradebook } from "./gradebook.ts";
import type { Marked } from "./marks.ts";
import { Pile } from "./pile.ts";
import { asksSomething, marksTable, sideBySide } from "./table.ts";

export { styles } from "./styles.ts";
export const words = ["teaching", "marking"];

interface State {
  pile: Pile;
  /** The step whose answers are side by side, in place of the table. */
  step?: number;
  /** How far the marks were scrolled, for coming back from a student's scene. */
  scrolled?: number;
  refusal?: Message;
}

/** Hundreds of rows at once would hold the page up. */
const ROWS_A_FRAME = 25;

const states = new WeakMap<Shell, State>();

function freshState(shell: Shell): State {
  const pile = new Pile(shell.update);
  shell.workspace.signal.addEventListener("abort", () => pile.stop());
  states.set(shell, { pile });
  return states.get(shell) as State;
}

export function create(shell: Shell): Feature {
  const { t, say, host } = shell;
  const listening = new AbortController();
  let state = states.get(shell) ?? freshState(shell);
  /** How many students are on screen so far. */
  let shown = ROWS_A_FRAME;
  const scroller = () => host.shadowRoot.querySelector(".marks .scroll");

  function set(changes: Partial<State>): void {
    Object.assign(state, changes);
    shell.update();
  }

  function onDrag(event: Event): void {
    event.preventDefault();
    if (event.type === "drop") state.pile.add([...((event as DragEvent).dataTransfer?.files ?? [])]);
  }

  function startOver(): void {
    state.pile.stop();
    state = freshState(shell);
    shown = ROWS_A_FRAME;
    shell.update();
  }

  async function save(lesson: Lesson, students: Marked[]): Promise<void> {
    try {
      const file = await askTables("writeRows", gradebook(lesson, students, shell.wording), listening.signal);
      if (file) download(fileName(inLanguage(lesson.title, shell.wording.language), "marks.csv"), file);
      set({ refusal: undefined });
    } catch (refusal) {
      if (!isMessage(refusal)) throw refusal;
      set({ refusal });
    }
  }

  function chooser(label: string, look = ""): TemplateResult {
    const take = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      state.pile.add([...(input.files ?? [])]);
      input.value = "";
    };
    return html`<button class=${look} @click=${({ currentTarget }: Event) => ((currentTarget as Element).nextElementSibling as HTMLElement).click()}>${label}</button>
      <input type="file" multiple accept=".json,application/json" hidden @change=${take} />`;
  }

  function notes(): unknown {
    const { lesson, progress, refused, commonest } = state.pile;
    const words = progress && t(`marks.${progress.stage}`, { done: progress.done, count: progress.count });
    const list =
      () => html`<div class="note refusal refused" tabindex="0" role="group" aria-label=${t("marks.refused", { count: refused.length })}>
      <b>${t("marks.refused", { count: refused.length })}</b>
      <ul>${refused.map(({ file, message }) => html`<li><bdi>${file}</bdi> – ${say(message)}</li>`)}</ul>
    </div>`;
    return html`${progress?.count ? html`<label class="marking"><span class="help">${words}</span><progress max=${progress.count} value=${progress.done}></progress></label>` : nothing}
      ${commonest && !lesson && !progress ? html`<div class="note" role="status"><p>${t("marks.needsCopy", { title: commonest.title })}</p></div>` : nothing}
      ${refused.length > 0 ? list() : nothing}
      ${state.refusal ? html`<div class="note refusal" role="alert"><p>${say(state.refusal)}</p></div>` : nothing}`;
  }

  function results(lesson: Lesson, students: Marked[]): TemplateResult {
    const steps = lesson.steps.flatMap((step, i): Option<number>[] =>
      asksSomething(step) ? [[i, t("lesson.step", { step: i + 1 })]] : [],
    );
    const step = steps.some(([i]) => i === state.step) ? state.step : undefined;
    const show = (step: number | undefined) => {
      shown = ROWS_A_FRAME;
      set({ step, scrolled: 0 });
    };
    const isWhole = shown >= students.length && !state.pile.progress;
    return html`<div class="marks-head">
        <h3>${inLanguage(lesson.title, shell.wording.language)} <span class="help" role="status">${isWhole ? t("marks.count", { count: students.length }) : ""}</span></h3>
        ${select(t("marks.show"), [[undefined, t("marks.all")], ...steps], step, show)}
        ${chooser(t("marks.add"))}
        <button class="primary" ?disabled=${Boolean(state.pile.progress)} @click=${() => save(lesson, students)}>${t("marks.save")}</button>
      </div>
      ${notes()} ${step === undefined ? marksTable(shell, lesson, students, shown, show) : sideBySide(shell, lesson, students.slice(0, shown), step)}`;
  }

  const { signal } = listening;
  for (const type of ["dragover", "drop"]) host.shadowRoot.addEventListener(type, onDrag, { signal });
  const noteScroll = () => Object.assign(state, { scrolled: scroller()?.scrollTop });
  host.shadowRoot.addEventListener("click", noteScroll, { signal, capture: true });
  // Even with no new files, since a right answer may have been corrected in the draft.
  state.pile.add(Array.isArray(shell.ui.dialogInput) ? shell.ui.dialogInput : []);

  return {
    dialog() {
      const { lesson, marked, refused, commonest } = state.pile;
      const { compare } = new Intl.Collator(shell.wording.language, { numeric: true });
      const students = [...marked].sort((a, b) => compare(a.student, b.student) || compare(a.file, b.file));
      const invitation = () =>
        html`<div class="marks-drop"><p>${t("marks.invite")}</p>${chooser(t("marks.choose"), "primary")}</div>${notes()}`;
      return html`${lesson && students.length > 0 ? results(lesson, students) : invitation()}
        <p class="help">${t("marks.caveat")}
          ${lesson || commonest || refused.length > 0 ? html`<button class="link" @click=${startOver}>${t("marks.startOver")}</button>` : nothing}</p>`;
    },
    frame() {
      if (shown >= state.pile.marked.length + ROWS_A_FRAME) return;
      if (state.scrolled) scroller()?.scrollTo({ top: state.scrolled });
      shown += ROWS_A_FRAME;
      shell.update();
    },
    classes: () => (state.pile.marked.length > 0 ? ["has-marks"] : []),
    dispose: () => listening.abort(),
  };
}

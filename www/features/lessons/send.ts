/** The dialog that sends a lesson, whole or as homework: by a link, a QR code or a file. */
import { css, html, nothing } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { fingerprintOf, studentsCopy } from "../../scene/homework.ts";
import { inLanguage, type Lesson } from "../../scene/lesson.ts";
import { choice, type Option, select } from "../../views/controls.ts";
import { QR_CAPACITY, qrCode, qrStyles } from "../../views/qr.ts";
import type { Feature, Shell } from "../feature.ts";
import { Address } from "../share/address.ts";
import { Copier, copierStyles, SAFE_LENGTH } from "../share/copier.ts";
import { builtInName } from "./built-in/index.ts";
import { fileName, saveJson } from "./file.ts";
import { lessonToFragment } from "./link.ts";
import { mayStore, SET_HOMEWORK } from "./teachers.ts";

export const words = ["teaching", "share", "embedding"];

const dialogStyles = css`
  dialog.sendLesson { width: min(34em, 100vw - 16px); margin-top: min(8vh, 60px); max-height: calc(92dvh - 16px); }
  .sendLesson label.note { font-size: 0.92em; }
  .sendLesson label.note input { flex: 1 1 100%; }
  .sendLesson section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 7px; padding-top: 10px; border-top: 1px solid var(--lab-line); }
`;

export const styles = [dialogStyles, copierStyles, qrStyles];

/** What the dialog is opened with. */
export interface Sending {
  lesson: Lesson;
  index: number;
  isPrivate?: boolean;
}

interface State {
  asHomework: boolean;
  index: number;
  /** Undefined while it is being made, and null if the lesson is too large. */
  hash?: string | null;
  /** Whether the browser has the teacher's own copy. Undefined while it is being written. */
  isKept?: boolean;
  refusal?: Message;
}

export function create(shell: Shell): Feature {
  const { t } = shell;
  const { lesson, index, isPrivate } = shell.ui.dialogInput as Sending;
  const state: State = { asHomework: lesson.isHomework, index };
  const copy = studentsCopy(lesson);
  const isBuiltIn = Boolean(builtInName(lesson.file));
  const sent = () => (state.asHomework ? copy : lesson.file);
  const isSetting = () => state.asHomework && !lesson.isHomework;
  const [address, copier] = [new Address(shell), new Copier(shell)];
  let turns = 0;

  function set(changes: Partial<State>): void {
    Object.assign(state, changes);
    shell.update();
  }

  async function keepOwnCopy(): Promise<boolean> {
    if (!shell.ownsPage || !mayStore(isPrivate)) return false;
    await SET_HOMEWORK.write(fingerprintOf(lesson), () => ({ file: lesson.file }));
    return true;
  }

  async function choose(changes: Partial<State>): Promise<void> {
    const turn = ++turns;
    // The link that has the answers must never stand under the choice of homework.
    set({ ...changes, hash: undefined, refusal: undefined });
    const hash = await lessonToFragment(sent(), { index: state.asHomework ? 0 : state.index }).catch(() => null);
    const isKept = isSetting() && (await keepOwnCopy().catch(() => false));
    if (turn === turns) set({ isKept, hash });
  }

  function saver(label: string, ending: string, file: () => object): unknown {
    const save = () => {
      try {
        saveJson(fileName(inLanguage(lesson.title, shell.wording.language), ending), file());
      } catch (refusal) {
        if (!isMessage(refusal)) throw refusal;
        set({ refusal });
      }
    };
    return html`<button @click=${save}>${label}</button>`;
  }

  function links(): unknown {
    const { hash } = state;
    if (hash === undefined) return nothing;
    if (hash === null) return html`<div class="note"><p>${t("send.tooLarge")}</p></div>`;
    const link = Object.assign(new URL(address.site), { hash }).href;
    const code = html`<details><summary>${t("send.qr")}</summary>${qrCode(link, t("qr.lessonLabel"))}</details>`;
    return html`${copier.field(t("share.link"), link, true)}
      ${link.length > SAFE_LENGTH ? html`<p class="help">${t("share.long", { count: link.length })}</p>` : nothing}
      ${isPrivate ? html`<div class="note"><p>${t("share.private")}</p></div>` : nothing}
      ${link.length > QR_CAPACITY ? html`<p class="help">${t("qr.longLesson", { length: link.length, limit: QR_CAPACITY })}</p>` : code}`;
  }

  function files(): unknown {
    const { asHomework, index, isKept, hash, refusal } = state;
    const whole = () => ({ ...lesson.file, ...(index > 0 && { start: index + 1 }) });
    return html`<div class="row">
        ${asHomework ? saver(t("send.saveStudents"), "homework.json", sent) : saver(t("send.saveLesson"), "lesson.json", whole)}
        ${isSetting() ? saver(t("send.saveOwn"), "with-answers.json", () => lesson.file) : nothing}
      </div>
      ${isSetting() && hash !== undefined ? html`<p class="help">${t(isKept ? "send.kept" : "send.unkept")}</p>` : nothing}
      ${refusal ? html`<div class="note refusal" role="alert"><p>${shell.say(refusal)}</p></div>` : nothing}`;
  }

  function manner(): unknown {
    const { asHomework, index } = state;
    const ways: Option<boolean>[] = [
      [false, t("send.lesson")],
      [true, t("send.homework")],
    ];
    const help = t(asHomework ? "send.homeworkHelp" : "send.lessonHelp");
    const steps = lesson.steps.map((_, i): Option<number> => [i, t("lesson.step", { step: i + 1 })]);
    const start = html`<div class="field-head"><span>${t("send.start")}</span>${select(t("send.start"), steps, index, (index) => choose({ index }))}</div>`;
    return html`${choice(t("send.as"), ways, asHomework, (asHomework) => choose({ asHomework }), help)}
      ${asHomework && isBuiltIn ? html`<div class="note"><p>${t("send.builtIn")}</p></div>` : nothing}
      ${asHomework || steps.length === 1 ? nothing : start}`;
  }

  void choose({});
  return {
    dialog: () => html`${lesson.isHomework ? nothing : manner()}
      <section><h3>${t("share.link")}</h3>${links()} ${address.field()}</section>
      <section><h3>${t("share.file")}</h3>${files()}</section>`,
    isCurrent: () => state.hash !== undefined,
  };
}

/** The reader's notes and refusals, each with the buttons that answer it, and the rows that it skipped. */
import { html, nothing, type TemplateResult } from "lit";
import type { TableColumns } from "../../engine/columns.ts";
import type { SkippedRow } from "../../engine/generated.ts";
import { sorted } from "../../engine/lists.ts";
import type { Message } from "../../engine/types.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Draft } from "./draft.ts";
import { keeping, type Remedy, remediesFor } from "./remedies.ts";

/** More than this many notes are folded away, unless they can be answered. */
const SHOWN = 3;
const MAX_ANSWERABLE = 6;
const MAX_LISTED = 50;
/** A longer list of skipped rows starts folded. */
const MAX_UNFOLDED = 4;
/** The list of skipped rows says what these notes do. */
const LISTED = /^table\.(titles|questions|totals|footer|remarks|repeatedHeader|raggedSkipped)$/;

export const chip = (label: string, onClick: () => void): TemplateResult =>
  html`<button class="chip" @click=${onClick}>${label}</button>`;

export const plainNote = (text: string, buttons: unknown = nothing, isRefusal = false): TemplateResult =>
  html`<div class="note ${isRefusal ? "refusal" : ""}" role=${isRefusal ? "alert" : nothing}><p>${text}</p>${buttons}</div>`;

export function note(viewer: Viewer, draft: Draft, message: Message, isRefusal = false): TemplateResult {
  const button = ([label, changes]: Remedy) => chip(viewer.t(`import.fix.${label}`), () => draft.setOptions(changes));
  return plainNote(viewer.say(message), remediesFor(message, draft.options).map(button), isRefusal);
}

function skippedList({ t }: Viewer, draft: Draft, skipped: readonly SkippedRow[]): unknown {
  if (skipped.length === 0) return nothing;
  const putBack = (rows: readonly SkippedRow[]) => () =>
    draft.setOptions(
      keeping(
        draft.options,
        rows.map(({ row }) => row),
      ),
    );
  const item = (one: SkippedRow) =>
    html`<li>
      <span class="help">${t("import.row", { row: one.row })} · ${t(`import.reason.${one.reason}`)}</span>
      <span class="cells">${one.text}</span>
      <button class="link" aria-label=${t("import.putBackRow", { row: one.row })} @click=${putBack([one])}>${t("import.putBack")}</button>
    </li>`;
  const reasons = [...new Set(skipped.map(({ reason }) => t(`import.reason.${reason}`)))];
  const more = skipped.length - MAX_LISTED;
  return html`<details class="skipped" ?open=${skipped.length <= MAX_UNFOLDED}>
    <summary>${t("import.skipped", { count: skipped.length, reasons })}</summary>
    <ul>${skipped.slice(0, MAX_LISTED).map(item)}</ul>
    ${more > 0 ? html`<p class="help">${t("import.skippedMore", { count: more })}</p>` : nothing}
    ${skipped.length > MAX_UNFOLDED ? chip(t("import.putBackAll"), putBack(skipped)) : nothing}
  </details>`;
}

/** Those that can be answered come first. */
export function noteList(viewer: Viewer, draft: Draft, { notes: messages, skipped }: TableColumns): unknown {
  const isAnswerable = (message: Message) => remediesFor(message, draft.options).length > 0;
  const unlisted = messages.filter(({ code }) => !LISTED.test(code));
  const ranked = sorted(unlisted, (a, b) => Number(isAnswerable(b)) - Number(isAnswerable(a)));
  const notes = ranked.map((message) => note(viewer, draft, message));
  const shown = Math.max(SHOWN, Math.min(MAX_ANSWERABLE, messages.filter(isAnswerable).length));
  const rest = notes.length > shown + 1 ? notes.splice(shown) : [];
  const count = draft.options.keepRows?.length ?? 0;
  if (count > 0) {
    const again = chip(viewer.t("import.fix.skipAgain"), () => draft.setOptions({ keepRows: [] }));
    notes.push(plainNote(viewer.t("import.kept", { count }), again));
  }
  if (notes.length + skipped.length === 0) return nothing;
  return html`<div class="reader-notes">
    ${notes} ${skippedList(viewer, draft, skipped)}
    ${rest.length > 0 ? html`<details><summary>${viewer.t("import.moreNotes", { count: rest.length })}</summary>${rest}</details>` : nothing}
  </div>`;
}

/** The editor's fields for text and for numbers. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Language } from "../../engine/wording.ts";
import { numberIn } from "../../scene/ask.ts";
import { inLanguage, MAX_TEXT, type Text } from "../../scene/lesson-fields.ts";
import { readMarks } from "../../scene/marks.ts";
import { marked } from "../../views/marked.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Shell } from "../feature.ts";
import type { Editor } from "./editor.ts";

const LANGUAGES = ["en", "zh"] as const;
const LETTERS_TO_A_ROW = 44;

export interface TextField {
  label: string;
  text: Text | undefined;
  onInput(text: Text): void;
  /** With none it is one line. */
  rows?: number;
  hasMarks?: boolean;
}

function versionsOf(text: Text): Partial<Record<Language, string>> {
  return typeof text === "string" ? { [/\p{Script=Han}/u.test(text) ? "zh" : "en"]: text } : text;
}

function box(
  shell: Shell,
  { label, rows, hasMarks = true }: TextField,
  value: string,
  onInput: (value: string) => void,
  hint = "",
) {
  const typed = ({ target }: Event) => onInput((target as HTMLInputElement).value);
  const name = hint ? `${label} (${hint})` : label;
  const needed = value.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / LETTERS_TO_A_ROW), 0);
  const isMarked = hasMarks && readMarks(value).some(({ kind, stress }) => kind !== "text" || stress);
  return html`${
    rows
      ? html`<textarea rows=${Math.min(10, Math.max(rows, needed))} aria-label=${name} placeholder=${hint} maxlength=${MAX_TEXT} .value=${live(value)} @input=${typed}></textarea>`
      : html`<input aria-label=${name} placeholder=${hint} maxlength=${MAX_TEXT} .value=${live(value)} @input=${typed} />`
  }${isMarked ? html`<p class="typeset">${marked(shell, value)}</p>` : nothing}`;
}

/** One box, or one for each language. Under a box that has marks is the text as students will see it. */
export function textBoxes({ shell, draft }: Editor, field: TextField): unknown {
  const { text = "", onInput } = field;
  if (!draft?.isBilingual) return box(shell, field, inLanguage(text, shell.wording.language), onInput);
  const versions = versionsOf(text);
  return LANGUAGES.map((language) =>
    box(
      shell,
      field,
      versions[language] ?? "",
      (value) => onInput({ ...versions, [language]: value }),
      shell.t(`author.${language}`),
    ),
  );
}

export const textField = (editor: Editor, field: TextField, isOptional = false): TemplateResult =>
  html`<div class="field">
    <div class="field-head"><span>${field.label}</span>${isOptional ? html`<span class="help">${editor.shell.t("author.optional")}</span>` : nothing}</div>
    ${textBoxes(editor, field)}
  </div>`;

/** `accepts` is asked about a blank too, as undefined. What it refuses is said, and the field goes back to its value. */
export function numberBox(
  { t, say }: Viewer,
  label: string,
  value: number | undefined,
  onChange: (value: number | undefined) => void,
  accepts: (value: number | undefined) => boolean = () => true,
): TemplateResult {
  const shown = value === undefined ? "" : say(value, "exact");
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const number = input.value.trim() ? numberIn(input.value) : undefined;
    const isUsable = (number === undefined || Number.isFinite(number)) && accepts(number);
    input.setCustomValidity(isUsable ? "" : t("author.badNumber", { text: input.value }));
    if (isUsable) return onChange(number);
    input.value = shown;
    input.reportValidity();
  };
  return html`<input class="number" aria-label=${label} autocomplete="off" .value=${shown} @change=${change} />`;
}

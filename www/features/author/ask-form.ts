/** What a step asks the student for, and which answer is right. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { replaced } from "../../engine/lists.ts";
import type { Ask } from "../../scene/ask.ts";
import type { Text } from "../../scene/lesson.ts";
import { MAX_ITEMS } from "../../scene/lesson-fields.ts";
import { iconButton, type Option, select } from "../../views/controls.ts";
import type { Editor } from "./editor.ts";
import { numberBox, textBoxes } from "./fields.ts";

type Change = (ask: Ask | undefined) => void;

const MIN_OPTIONS = 2;

function choices(editor: Editor, ask: Ask, change: Change): TemplateResult {
  const { t } = editor.shell;
  const { options = [], correct } = ask;
  function row(text: Text, i: number): TemplateResult {
    const place = i + 1;
    const remove = () =>
      change({
        ...ask,
        options: options.filter((_, other) => other !== i),
        correct: correct === place ? undefined : correct && correct - Number(correct > place),
      });
    const onInput = (typed: Text) => change({ ...ask, options: replaced(options, i, typed) });
    return html`<div class="line">
      <label class="toggle"><input type="checkbox" aria-label=${t("author.isRight", { place })} .checked=${live(correct === place)}
        @change=${() => change({ ...ask, correct: correct === place ? undefined : place })} /></label>
      <div class="field">${textBoxes(editor, { label: t("author.option", { place }), text, onInput })}</div>
      ${iconButton("close", t("author.removeOption", { place }), remove, { disabled: options.length <= MIN_OPTIONS })}
    </div>`;
  }
  const add = () => change({ ...ask, options: [...options, ""] });
  return html`${options.map(row)}
    <p class="help">${t("author.optionsHelp")}
      ${options.length < MAX_ITEMS ? html`<button class="link" @click=${add}>${t("author.addOption")}</button>` : nothing}</p>`;
}

function number({ shell }: Editor, ask: Ask, change: Change): TemplateResult {
  const { t } = shell;
  const isSize = (within = 0) => within >= 0;
  return html`<div class="line"><span>${t("author.correct")}</span>
    ${numberBox(shell, t("author.correct"), ask.correct, (correct) => change({ ...ask, correct }))} ±
    ${numberBox(shell, t("author.within"), ask.within, (within) => change({ ...ask, within }), isSize)}
  </div>`;
}

export function askForm(editor: Editor, ask: Ask | undefined, change: Change): TemplateResult {
  const { t } = editor.shell;
  const kinds = ([undefined, "choice", "number", "text"] as const).map(
    (kind): Option<Ask["kind"] | undefined> => [kind, t(`author.ask.${kind ?? "nothing"}`)],
  );
  const pick = (kind: Ask["kind"] | undefined) =>
    change(kind && { kind, ...(kind === "choice" && { options: ["", ""] }) });
  return html`<div class="part">
    <div class="field-head"><span>${t("author.ask")}</span>${select(t("author.ask"), kinds, ask?.kind, pick)}</div>
    ${ask?.kind === "choice" ? choices(editor, ask, change) : ask?.kind === "number" ? number(editor, ask, change) : nothing}
  </div>`;
}

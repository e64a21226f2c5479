/** The reader's notes and refusals, each with the buttons that answer it. */
import { html, nothing, type TemplateResult } from "lit";
import { sorted } from "../../engine/lists.ts";
import type { ColumnKind, TableOptions } from "../../engine/table.ts";
import type { Message } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import type { Draft } from "./draft.ts";

type Fix = [label: string, changes: TableOptions];

/** More than this many notes are folded away. */
const SHOWN = 4;

export function withKind({ kinds = [] }: TableOptions, column: number, kind: ColumnKind): TableOptions {
  const length = Math.max(kinds.length, column + 1);
  return { kinds: Array.from({ length }, (_, j) => (j === column ? kind : kinds[j])) };
}

function fixesFor({ code, params }: Message, options: TableOptions): Fix[] {
  const column = Number(params.index);
  const { merge = [] } = options;
  const [point, comma]: Fix[] = [
    ["thousands", { decimal: "." }],
    ["decimals", { decimal: "," }],
  ];
  switch (code) {
    case "table.stray":
      return [
        ["blank", { blankStrays: true }],
        ["categories", withKind(options, column, "categorical")],
      ];
    case "table.shortRow":
    case "table.longRow":
      return [["skip", { skipRagged: true }]];
    case "table.ambiguous":
      return [point, comma];
    case "table.assumedDecimal":
      return [["thousands", { decimal: params.other === "." ? "." : "," }]];
    case "table.garbled":
      return [["keep", { keepGarbled: true }]];
    case "table.marks":
      return [["category", { keepMarks: true }]];
    case "table.mixed":
    case "table.codes":
      return [["numbers", withKind(options, column, "numeric")]];
    case "table.variants":
      return [["merge", { merge: [...merge, column] }]];
    case "table.merged":
      return [["part", { merge: merge.filter((other) => other !== column) }]];
    default:
      return [];
  }
}

export function note(lab: Lab, draft: Draft, message: Message, isRefusal = false): TemplateResult {
  const button = ([label, changes]: Fix) =>
    html`<button class="chip" @click=${() => draft.setOptions(changes)}>${lab.t(`import.fix.${label}`)}</button>`;
  return html`<div class="note ${isRefusal ? "refusal" : ""}" role=${isRefusal ? "alert" : nothing}>
    <p>${lab.say(message)}</p>${fixesFor(message, draft.options).map(button)}
  </div>`;
}

/** Those that can be answered come first. */
export function noteList(lab: Lab, draft: Draft, messages: readonly Message[]): unknown {
  const rank = (message: Message) => Number(fixesFor(message, draft.options).length === 0);
  const notes = sorted(messages, (a, b) => rank(a) - rank(b)).map((message) => note(lab, draft, message));
  if (notes.length === 0) return nothing;
  const rest = notes.length > SHOWN ? notes.splice(SHOWN - 1) : [];
  return html`<div class="reader-notes">
    ${notes}
    ${rest.length > 0 ? html`<details><summary>${lab.t("import.moreNotes", { count: rest.length })}</summary>${rest}</details>` : nothing}
  </div>`;
}

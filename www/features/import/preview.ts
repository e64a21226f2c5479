/** The first rows of the table, under each column's name, kind and role. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type Choice, featuresOf, profileOf } from "../../data/choice.ts";
import { cellAt, type TableColumn, type TableColumns } from "../../engine/columns.ts";
import type { ColumnKind } from "../../engine/table.ts";
import type { Task } from "../../engine/types.ts";
import { type Option, segmented, select } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Draft } from "./draft.ts";
import { chip, plainNote } from "./notes.ts";
import { withKind } from "./remedies.ts";

const ROWS = 5;
const LETTERS = 60;

/** What was guessed about the columns' roles, for as long as the guess stands. */
function guesses({ t }: Viewer, draft: Draft, columns: readonly TableColumn[], choice: Choice): unknown {
  if (!draft.suggestion) return nothing;
  const { target, rivals, identifiers } = draft.suggestion;
  const notes: TemplateResult[] = [];
  const named = (j: number) => ({ column: columns[j].name });
  if (target !== null && target === choice.target && rivals.length > 0) {
    const offer = (j: number) => chip(t("import.predict", named(j)), () => draft.choose({ target: j }));
    notes.push(plainNote(t("import.guessed", named(target)), rivals.map(offer)));
  }
  const unticked = identifiers.filter((j) => j !== choice.target && !choice.features.includes(j));
  if (unticked.length > 0) {
    const quoted = unticked.map((j) => ({ code: "table.quoted", params: { text: columns[j].name } }));
    notes.push(plainNote(t("import.identifiers", { columns: quoted, count: unticked.length })));
  }
  const kept = identifiers.find((j) => draft.suggestion?.features.includes(j) && featuresOf(choice).includes(j));
  if (kept !== undefined) notes.push(plainNote(t("import.identifierKept", named(kept))));
  return notes.length > 0 ? html`<div class="reader-notes">${notes}</div>` : nothing;
}

export function roles(viewer: Viewer, draft: Draft, { columns }: TableColumns, choice: Choice): TemplateResult {
  const { t } = viewer;
  const targets: Option<number | null>[] = [
    ...columns.map(({ name }, j) => [j, name] as const),
    [null, t("import.noTarget")],
  ];
  const tasks = (["classify", "regress"] as const).map((task) => [task, t(`shared.task.${task}`)] as const);
  const isNumeric = choice.target !== null && !columns[choice.target].categories;
  return html`<div class="settings">
    <label><b>${t("import.target")}</b>${select(t("import.target"), targets, choice.target, (target) => draft.choose({ target }))}</label>
    ${isNumeric ? segmented<Task>(t("shared.task"), tasks, choice.task, (task) => draft.choose({ task })) : nothing}
    <div class="features">
      <b>${t("import.features", { count: featuresOf(choice).length })}</b>
      <button class="link" @click=${() => draft.choose({ features: [...columns.keys()] })}>${t("import.all")}</button>
      <button class="link" @click=${() => draft.choose({ features: [] })}>${t("import.none")}</button>
    </div>
  </div>
  ${draft.source && "sample" in draft.source ? nothing : guesses(viewer, draft, columns, choice)}`;
}

export function preview(viewer: Viewer, draft: Draft, { columns }: TableColumns, choice: Choice): TemplateResult {
  const { t } = viewer;
  const kinds = (["numeric", "categorical"] as const).map((kind) => [kind, t(`import.${kind}`)] as const);
  const roleOf = (j: number) => (j === choice.target ? "target" : choice.features.includes(j) ? "" : "unused");
  const flip = (j: number) =>
    draft.choose({ features: roleOf(j) ? [...choice.features, j] : choice.features.filter((other) => other !== j) });

  const heading = (column: TableColumn, j: number) => {
    const { name, categories } = column;
    const { missing, distinct } = profileOf(column);
    const setKind = (kind: ColumnKind) => draft.setOptions(withKind(draft.options, j, kind));
    const facts = [
      ...(categories ? [t("import.distinct", { count: distinct })] : []),
      ...(missing > 0 || !categories
        ? [t(missing > 0 ? "import.missing" : "import.complete", { count: missing })]
        : []),
    ];
    return html`<th scope="col" class=${roleOf(j)}>
      ${
        j === choice.target
          ? html`<div class="toggle"><span title=${name}>${name}</span><em>${t("import.target")}</em></div>`
          : html`<label class="toggle"><input type="checkbox" .checked=${live(!roleOf(j))} @change=${() => flip(j)} /><span title=${name}>${name}</span></label>`
      }
      ${select<ColumnKind>(t("import.kindOf", { column: name }), kinds, categories ? "categorical" : "numeric", setKind)}
      <p class="help">${facts.join(" · ")}</p>
    </th>`;
  };
  const cell = (column: TableColumn, j: number, row: number) => {
    const value = cellAt(column, row);
    return html`<td class=${roleOf(j)}>${value === null ? html`<i>${t("data.missing")}</i>` : String(value).slice(0, LETTERS)}</td>`;
  };
  const rows = Array.from({ length: Math.min(ROWS, columns[0].cells.length) }, (_, row) => row);
  return html`<div class="preview scroll">
    <table aria-label=${t("import.preview")}>
      <thead><tr>${columns.map(heading)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${columns.map((column, j) => cell(column, j, row))}</tr>`)}</tbody>
    </table>
  </div>`;
}

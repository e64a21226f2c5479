/** The import dialog: first where the table comes from, then how it was read. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { type Choice, featuresOf, objectionTo, profileOf } from "../../data/choice.ts";
import { SAMPLES, type SampleName } from "../../data/samples/index.ts";
import type { TableColumns } from "../../engine/columns.ts";
import type { TableOptions } from "../../engine/table.ts";
import { type Option, select, toggle } from "../../views/controls.ts";
import { icon } from "../../views/icons.ts";
import type { Feature, Shell } from "../feature.ts";
import { adopt } from "./adopt.ts";
import { Draft, ENCODINGS, type Source, sceneFileOf } from "./draft.ts";
import { note, noteList } from "./notes.ts";
import { preview, roles } from "./preview.ts";

export { styles } from "./styles.ts";
export const words = ["tables", "import"];

/** Pasted text longer than this would make its box slow, and is not shown. */
const MAX_EDITABLE = 200_000;
const UPLOAD = { path: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4" };
const FILE_TYPES = ".csv,.tsv,.txt,.tab,.data,.dat,.xlsx,.xlsm,.xlsb,.xls,.ods,.arff,.libsvm,.svm,.json,text/*";
const DELIMITERS = { comma: ",", semicolon: ";", tab: "\t", bar: "|", wideComma: "，", space: " " } as const;

class ImportDialog implements Feature {
  readonly #shell: Shell;
  readonly #draft: Draft;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#draft = new Draft(shell);
  }

  /** Takes what was dropped or pasted. */
  update(): void {
    const given = this.#shell.ui.dialogInput;
    if (!(given instanceof File || typeof given === "string")) return;
    this.#shell.set({ dialogInput: undefined });
    this.#draft.open(typeof given === "string" ? { text: given } : { file: given });
  }

  dispose(): void {
    this.#draft.stop();
  }

  classes(): string[] {
    return this.#draft.source ? ["has-source"] : [];
  }

  dialog(): TemplateResult {
    const shell = this.#shell;
    const draft = this.#draft;
    const { source, table, choice, refusal } = draft;
    const isRead = table && choice && !refusal;
    return html`${source ? this.#sourceBar(source) : this.#dropZone()} ${this.#pasteBox()}
      ${source ? nothing : this.#samples()}
      ${source && !("sample" in source) && !sceneFileOf(source) ? this.#readerSettings(source) : nothing}
      ${refusal ? note(shell, draft, refusal, true) : nothing}
      ${isRead ? this.#reading(table, choice) : nothing}
      ${source ? this.#foot(isRead ? [table, choice] : undefined) : nothing}`;
  }

  /** The control that was used is about to go, so the focus is given to what takes its place. */
  #open(source: Source | undefined): void {
    this.#draft.open(source);
    requestAnimationFrame(() => this.#shell.host.shadowRoot.querySelector<HTMLElement>("dialog .first")?.focus());
  }

  #dropZone(): TemplateResult {
    const { t } = this.#shell;
    const pick = ({ target }: Event) => {
      const file = (target as HTMLInputElement).files?.[0];
      if (file) this.#open({ file });
    };
    const browse = ({ currentTarget }: Event) =>
      (currentTarget as Element).parentElement?.querySelector("input")?.click();
    return html`<div class="drop-zone">
      <input type="file" hidden accept=${FILE_TYPES} @change=${pick} />
      <button class="primary first" @click=${browse}>${icon(UPLOAD)}${t("import.choose")}</button>
      <p>${t("import.drop")}</p>
      <p class="help">${t("import.limits")}</p>
    </div>`;
  }

  #pasteBox(): unknown {
    const { t } = this.#shell;
    const draft = this.#draft;
    const text = draft.source ? ("text" in draft.source ? draft.source.text : undefined) : "";
    if (text === undefined || text.length > MAX_EDITABLE) return nothing;
    const onInput = ({ target }: Event) => {
      const { value } = target as HTMLTextAreaElement;
      if (value) draft.revise(value);
      else draft.open(undefined);
    };
    return html`<textarea rows="3" wrap="off" spellcheck="false" aria-label=${t("import.pasted")} placeholder=${t("import.paste")} .value=${live(text.replace(/\r\n?/g, "\n"))} @input=${onInput}></textarea>`;
  }

  #samples(): TemplateResult {
    const { t } = this.#shell;
    const card = (sample: SampleName) =>
      html`<button @click=${() => this.#open({ sample })}>
        <b>${t(`sample.${sample}`)}</b>
        <span>${t(`sample.${sample}.about`)}</span>
        <span class="help">${t(`sample.${sample}.credit`)}</span>
      </button>`;
    const examples = html`<button class="wide" aria-haspopup="dialog" @click=${() => this.#shell.set({ dialog: "examples" })}>
      <b>${t("open.examples")}</b><span>${t("import.examples")}</span>
    </button>`;
    return html`<h3>${t("import.samples")}</h3>
      <div class="samples">${SAMPLES.map(card)} ${this.#shell.shows("inside") ? examples : nothing}</div>`;
  }

  #nameOf(source: Source): string {
    const { t } = this.#shell;
    return "file" in source ? source.file.name : "text" in source ? t("import.pasted") : t(`sample.${source.sample}`);
  }

  #sourceBar(source: Source): TemplateResult {
    const { t } = this.#shell;
    return html`<div class="source">
      <h3 class="first" tabindex="-1">${this.#nameOf(source)}</h3>
      <button class="link" @click=${() => this.#open(undefined)}>${t("import.other")}</button>
      ${"sample" in source ? html`<p class="help">${t(`sample.${source.sample}.credit`)}</p>` : nothing}
    </div>`;
  }

  #readerSettings(source: Source): TemplateResult {
    const { t } = this.#shell;
    const draft = this.#draft;
    const { options, table, encoding, workbook } = draft;
    const menu = <T>(label: string, choices: Option<T>[], value: T, onPick: (value: T) => void) =>
      html`<label>${label}${select(label, choices, value, onPick)}</label>`;
    const auto = [undefined, t("import.auto")] as const;
    const encodings = ENCODINGS.map((name): Option<string> => [name, name]);
    const delimiters = Object.entries(DELIMITERS).map(([name, mark]) => [mark, t(`import.${name}`)] as const);
    const decimals: Option<TableOptions["decimal"]>[] = [auto, [".", "1.5"], [",", "1,5"]];
    const sheets = workbook?.sheets.map(({ name }, sheet): Option<number> => [sheet, name]);
    return html`<div class="settings">
      ${sheets ? menu(t("import.sheet"), sheets, draft.sheet, (sheet) => draft.setSheet(sheet)) : nothing}
      ${"file" in source && !sheets ? menu(t("import.encoding"), encodings, encoding, (name) => draft.setEncoding(name)) : nothing}
      ${sheets ? nothing : menu<TableOptions["delimiter"]>(t("import.delimiter"), [auto, ...delimiters], options.delimiter, (delimiter) => draft.setOptions({ delimiter }))}
      ${menu(t("import.decimal"), decimals, options.decimal, (decimal) => draft.setOptions({ decimal }))}
      ${toggle(t("import.header"), options.header ?? table?.hasHeader ?? true, (header) => draft.setOptions({ header }))}
    </div>`;
  }

  #reading(table: TableColumns, choice: Choice): unknown {
    const shell = this.#shell;
    const draft = this.#draft;
    const isSample = draft.source && "sample" in draft.source;
    return guard(
      [table, choice, shell.wording],
      () =>
        html`${isSample ? nothing : noteList(shell, draft, table)} ${roles(shell, draft, table, choice)} ${preview(shell, draft, table, choice)}`,
    );
  }

  #summary({ columns }: TableColumns, choice: Choice): string {
    const { t } = this.#shell;
    const target = choice.target === null ? undefined : profileOf(columns[choice.target]);
    const size = { rows: columns[0].cells.length - (target?.missing ?? 0), features: featuresOf(choice).length };
    if (!target) return t("import.summary.unlabelled", size);
    const summary = t(`import.summary.${choice.task}`, { ...size, classes: target.distinct });
    return target.missing > 0 ? `${summary} ${t("import.leftOut", { count: target.missing })}` : summary;
  }

  #foot(read: [TableColumns, Choice] | undefined): TemplateResult {
    const shell = this.#shell;
    const { isReading, source } = this.#draft;
    const objection = read && objectionTo(read[1], read[0]);
    const status = isReading
      ? shell.t("import.reading")
      : objection
        ? shell.say(objection)
        : read && this.#summary(...read);
    const accept = ({ currentTarget }: Event) => {
      if (read && source) adopt(shell, ...read, { name: this.#nameOf(source), isPrivate: !("sample" in source) });
      (currentTarget as Element).closest("dialog")?.close();
    };
    return html`<div class="dialog-foot">
      <p role="status" class=${objection && !isReading ? "objection" : ""}>${status}</p>
      <button class="primary" ?disabled=${!read || isReading || Boolean(objection)} @click=${accept}>${shell.t("import.accept")}</button>
    </div>`;
  }
}

export const create = (shell: Shell): Feature => new ImportDialog(shell);

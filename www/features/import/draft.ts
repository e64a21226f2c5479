/** A table on its way in. It leaves the scene alone until it is adopted. */
import { type Choice, taskFor } from "../../data/choice.ts";
import { type SampleName, sampleText } from "../../data/samples/index.ts";
import { type Suggestion, suggestChoice } from "../../data/suggest.ts";
import { checkTableSize, type TableColumn, type TableColumns } from "../../engine/columns.ts";
import { isMessage } from "../../engine/error.ts";
import type { TableOptions } from "../../engine/table.ts";
import type { Message } from "../../engine/types.ts";
import { askTables } from "../../worker/tables/client.ts";
import type { Workbook } from "../../worker/tables/workbook.ts";
import type { Shell } from "../feature.ts";
import { openSceneFile } from "../share/open.ts";
import { isCorrection, lineCount } from "./correction.ts";

export type Source = { file: File } | { text: string } | { sample: SampleName };

/** By their `TextDecoder` labels. */
export const ENCODINGS = ["UTF-8", "GB18030", "UTF-16", "UTF-16BE", "Windows-1252"];
/** How a zip archive starts, and Excel's older format. A file's name cannot be trusted to tell. */
const WORKBOOK_STARTS = ["80,75,3,4", "208,207,17,224"];
/** How the workbook module writes a sheet. */
const SHEET_DIALECT = { delimiter: ",", quote: "double" } as const;

/** A JSON file is taken for a saved scene, which is opened instead of being read as a table. */
export const sceneFileOf = (source: Source): File | undefined =>
  "file" in source && /\.json$/i.test(source.file.name) ? source.file : undefined;

async function isWorkbook(file: File): Promise<boolean> {
  // If it cannot be read, the worker will say so.
  const start = await file
    .slice(0, 4)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return WORKBOOK_STARTS.includes(new Uint8Array(start).join());
}

export class Draft {
  source: Source | undefined;
  workbook: Workbook | undefined;
  sheet = 0;
  encoding = ENCODINGS[0];
  options: TableOptions = {};
  /** The latest reading that succeeded. It is out of date while there is a `refusal`. */
  table: TableColumns | undefined;
  /** What `choice` started from. */
  suggestion: Suggestion | undefined;
  choice: Choice | undefined;
  refusal: Message | undefined;
  readonly #shell: Shell;
  #reading: AbortController | undefined;
  #hasChosen = false;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  get isReading(): boolean {
    return this.#reading !== undefined;
  }

  /** Starts again, with another source or with none. */
  open(source: Source | undefined): void {
    this.source = source;
    this.workbook = undefined;
    this.encoding = ENCODINGS[0];
    this.#startAfresh();
  }

  setSheet(sheet: number): void {
    this.sheet = sheet;
    this.#startAfresh();
  }

  /** Takes the paste box's new text. What was chosen lasts through a correction, but not into another table. */
  revise(text: string): void {
    const before = this.source && "text" in this.source ? this.source.text : undefined;
    if (before === undefined || !isCorrection(before, text)) {
      this.open({ text });
      return;
    }
    // Rows are named by their lines, which may have moved.
    if (lineCount(before) !== lineCount(text)) this.options = { ...this.options, keepRows: [], skipRows: [] };
    this.source = { text };
    void this.#read({ suggestsAgain: !this.#hasChosen });
  }

  setEncoding(encoding: string): void {
    this.encoding = encoding;
    void this.#read();
  }

  setOptions(changes: TableOptions): void {
    // Other columns may come of these, so what was said about the old ones is dropped.
    const splitsAnew = "delimiter" in changes || "format" in changes;
    this.options = { ...this.options, ...(splitsAnew && { kinds: [], merge: [], thousands: [] }), ...changes };
    // To set a column's kind is to accept the roles that are on screen.
    this.#hasChosen ||= "kinds" in changes && !this.refusal;
    void this.#read();
  }

  choose(changes: Partial<Choice>): void {
    if (!this.choice || !this.table) return;
    const { target } = changes;
    const task =
      target === undefined ? this.choice.task : target === null ? "classify" : taskFor(this.table.columns[target]);
    this.choice = { ...this.choice, task, ...changes };
    this.#hasChosen = true;
    this.#shell.update();
  }

  stop(): void {
    this.#reading?.abort();
    this.#reading = undefined;
  }

  #startAfresh(): void {
    this.options = {};
    this.table = this.suggestion = this.choice = this.refusal = undefined;
    this.#hasChosen = false;
    void this.#read();
  }

  /** Undefined if it was aborted. */
  async #contentOf(source: Source, signal: AbortSignal): Promise<Blob | string | undefined> {
    if ("sample" in source) return sampleText(source.sample, this.#shell.wording.language);
    checkTableSize("file" in source ? source.file.size : source.text.length);
    if ("text" in source) return source.text;
    if (!this.workbook) {
      if (!(await isWorkbook(source.file))) return source.file;
      const workbook = await askTables("unpack", source.file, signal);
      if (!workbook) return undefined;
      [this.workbook, this.sheet] = [workbook, workbook.opening];
    }
    return this.workbook.sheets[this.sheet].text;
  }

  async #tableOf(source: Source, signal: AbortSignal): Promise<TableColumns | undefined> {
    const content = await this.#contentOf(source, signal);
    if (content === undefined) return undefined;
    const options = { ...(this.workbook && SHEET_DIALECT), ...this.options };
    return askTables("read", { content, encoding: this.encoding, options }, signal);
  }

  async #read({ suggestsAgain = false } = {}): Promise<void> {
    const { source } = this;
    this.stop();
    this.#shell.update();
    if (!source) return;
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    let [table, refusal]: [TableColumns?, Message?] = [];
    try {
      const saved = sceneFileOf(source);
      if (saved) await openSceneFile(this.#shell, saved);
      else table = await this.#tableOf(source, signal);
    } catch (error) {
      refusal = isMessage(error) ? error : { code: "page.noPart", params: {} };
    }
    if (signal.aborted) return;
    [this.#reading, this.refusal] = [undefined, refusal];
    if (table) this.#adopt(table, suggestsAgain);
    if (refusal) this.#shell.report(refusal);
    this.#shell.update();
  }

  /** A choice lasts for as long as its columns do. One that was only suggested also goes when they are renamed. */
  #adopt(table: TableColumns, suggestsAgain: boolean): void {
    const [before, { columns }, { choice }] = [this.table?.columns, table, this];
    const isSame = (column: TableColumn, j: number) => this.#hasChosen || column.name === columns[j].name;
    this.table = table;
    if (suggestsAgain || !choice || before?.length !== columns.length || !before.every(isSame)) {
      this.choice = this.suggestion = suggestChoice(table);
      this.#hasChosen = false;
    } else if (choice.target !== null && !before[choice.target].categories !== !columns[choice.target].categories) {
      this.choice = { ...choice, task: taskFor(columns[choice.target]) };
    }
  }
}

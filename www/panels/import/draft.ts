/** A table on its way in. It leaves the scene alone until it is adopted. */
import { type Choice, suggestChoice, taskFor } from "../../data/choice.ts";
import { type SampleName, sampleText } from "../../data/samples/index.ts";
import { checkTableSize, type TableColumn, type TableColumns } from "../../engine/columns.ts";
import { EngineError, isMessage } from "../../engine/error.ts";
import type { TableOptions } from "../../engine/table.ts";
import type { Message } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { openSceneFile } from "../../share/open.ts";
import { askTables } from "../../worker/tables/client.ts";
import { isCorrection } from "./correction.ts";

export type Source = { file: File } | { text: string } | { sample: SampleName };

/** By their `TextDecoder` labels. */
export const ENCODINGS = ["UTF-8", "GB18030", "UTF-16", "UTF-16BE", "Windows-1252"];
const WORKBOOK = /\.(xls[xmb]?|ods|numbers|zip|gz)$/i;

/** A JSON file is taken for a saved scene, which is opened instead of being read as a table. */
export const sceneFileOf = (source: Source): File | undefined =>
  "file" in source && /\.json$/i.test(source.file.name) ? source.file : undefined;

export class Draft {
  source: Source | undefined;
  encoding = ENCODINGS[0];
  options: TableOptions = {};
  /** The latest reading that succeeded. It is out of date while there is a `refusal`. */
  table: TableColumns | undefined;
  choice: Choice | undefined;
  refusal: Message | undefined;
  readonly #lab: Lab;
  #reading: AbortController | undefined;
  #hasChosen = false;

  constructor(lab: Lab) {
    this.#lab = lab;
  }

  get isReading(): boolean {
    return this.#reading !== undefined;
  }

  /** Starts again, with another source or with none. */
  open(source: Source | undefined): void {
    this.options = {};
    this.encoding = ENCODINGS[0];
    this.table = this.choice = undefined;
    this.#hasChosen = false;
    this.source = source;
    void this.#read();
  }

  /** Takes the paste box's new text. What was chosen lasts through a correction, but not into another table. */
  revise(text: string): void {
    if (!(this.source && "text" in this.source && isCorrection(this.source.text, text))) {
      this.open({ text });
      return;
    }
    if (!this.#hasChosen) this.choice = undefined;
    this.source = { text };
    void this.#read();
  }

  setEncoding(encoding: string): void {
    this.encoding = encoding;
    void this.#read();
  }

  setOptions(changes: TableOptions): void {
    // Other columns may come of these, so what was said about the old ones is dropped.
    const kept = "delimiter" in changes ? { ...this.options, kinds: undefined, merge: undefined } : this.options;
    this.options = { ...kept, ...changes };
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
    this.#lab.update();
  }

  stop(): void {
    this.#reading?.abort();
    this.#reading = undefined;
  }

  async #contentOf(source: Source): Promise<Blob | string> {
    if ("sample" in source) return sampleText(source.sample, this.#lab.wording.language);
    if ("file" in source && WORKBOOK.test(source.file.name)) throw new EngineError("table.workbook");
    checkTableSize("file" in source ? source.file.size : source.text.length);
    return "file" in source ? source.file : source.text;
  }

  async #read(): Promise<void> {
    const { source, encoding, options } = this;
    this.stop();
    this.#lab.update();
    if (!source) {
      this.refusal = undefined;
      return;
    }
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    let [table, refusal]: [TableColumns?, Message?] = [];
    try {
      const saved = sceneFileOf(source);
      if (saved) await openSceneFile(this.#lab, saved);
      else table = await askTables("read", { content: await this.#contentOf(source), encoding, options }, signal);
    } catch (error) {
      refusal = isMessage(error) ? error : { code: "page.noPart", params: {} };
    }
    if (signal.aborted) return;
    [this.#reading, this.refusal] = [undefined, refusal];
    if (table) this.#adopt(table);
    if (refusal) this.#lab.report(refusal);
    this.#lab.update();
  }

  /** A choice lasts for as long as its columns do. One that was only suggested also goes when they are renamed. */
  #adopt(table: TableColumns): void {
    const [before, { columns }] = [this.table?.columns, table];
    const isSame = (column: TableColumn, j: number) => this.#hasChosen || column.name === columns[j].name;
    const kept = before?.length === columns.length && before.every(isSame) ? this.choice : undefined;
    this.table = table;
    this.choice = kept ?? suggestChoice(table);
    this.#hasChosen &&= kept !== undefined;
    const { target } = this.choice;
    if (kept && target !== null && !before?.[target].categories !== !columns[target].categories) {
      this.choice = { ...kept, task: taskFor(columns[target]) };
    }
  }
}

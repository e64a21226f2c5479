/** A table on its way in. It leaves the scene alone until it is adopted. */
import { type Choice, suggestChoice, taskFor } from "../../data/choice.ts";
import { type SampleName, sampleText } from "../../data/samples/index.ts";
import { checkTableSize, type TableColumns } from "../../engine/columns.ts";
import { EngineError, isMessage } from "../../engine/error.ts";
import type { TableOptions } from "../../engine/table.ts";
import type { Message } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { openSceneFile } from "../../share/open.ts";
import { askTables } from "../../worker/tables/client.ts";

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
    this.revise(source);
  }

  /** Reads an edited source with the same options. */
  revise(source: Source | undefined): void {
    this.source = source;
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

  /** The user's own choice lasts for as long as the columns do. */
  #adopt(table: TableColumns): void {
    const keeps = this.#hasChosen && table.columns.length === this.table?.columns.length;
    const choice = keeps && this.choice ? this.choice : suggestChoice(table);
    const isText = choice.target !== null && table.columns[choice.target].categories !== null;
    this.table = table;
    this.choice = isText ? { ...choice, task: "classify" } : choice;
  }
}

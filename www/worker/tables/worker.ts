/** A worker that reads or writes one table and is then ended, which gives back all the memory it took. */
import type { TableColumns } from "../../engine/columns.ts";
import { EngineError, isMessage } from "../../engine/error.ts";
import { initTables, readColumns, type TableOptions, writeTable } from "../../engine/table.ts";
import type { Message, Row } from "../../engine/types.ts";
import { type Predictions, predictionRows } from "../../export/predictions.ts";
import { initWorkbooks, readWorkbook, type Workbook } from "./workbook.ts";

/** Tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

const bytesOf = (file: Blob) => file.arrayBuffer().catch(() => Promise.reject(new EngineError("import.unreadable")));

async function decode(file: Blob, encoding: string): Promise<string> {
  const bytes = await bytesOf(file);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new EngineError("table.encoding");
  }
}

const csvOf = (rows: readonly Row[]) => new Blob([BYTE_ORDER_MARK, writeTable(rows)], { type: "text/csv" });

const TASKS = {
  async read(input: { content: Blob | string; encoding: string; options: TableOptions }): Promise<TableColumns> {
    const { content, encoding, options } = input;
    return readColumns(typeof content === "string" ? content : await decode(content, encoding), options);
  },
  async unpack(file: Blob): Promise<Workbook> {
    return readWorkbook(new Uint8Array(await bytesOf(file)));
  },
  write: async (predictions: Predictions) => csvOf(predictionRows(predictions)),
  writeRows: async (rows: readonly Row[]) => csvOf(rows),
};

export type Tasks = typeof TASKS;
export type Reply<Result> = { result: Result } | { refusal: Message };

self.onmessage = async ({ data: { module, name, input } }) => {
  try {
    await (name === "unpack" ? initWorkbooks : initTables)(module);
    const result = await TASKS[name as keyof Tasks](input);
    postMessage({ result }, { transfer: "columns" in result ? result.columns.map(({ cells }) => cells.buffer) : [] });
  } catch (error) {
    const { code, params } = isMessage(error) ? error : { code: "table.failed", params: {} };
    postMessage({ refusal: { code, params } });
  }
};

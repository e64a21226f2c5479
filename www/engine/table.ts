/** Reading and writing CSV, by a wasm module of its own. It needs no words, so a worker can use it. */
import * as wasm from "#wasm/tables";
import { checkTableSize, rowsOf, type TableColumns } from "./columns.ts";
import { EngineError, guarded } from "./error.ts";
import type { Cell, Message, Row } from "./types.ts";

export type ColumnKind = "numeric" | "categorical";

/** What is left out is worked out from the text. `docs/tables.md` describes each. */
export interface TableOptions {
  header?: boolean;
  delimiter?: "," | ";" | "\t" | "|" | "，" | " ";
  decimal?: "." | ",";
  /** By column index. */
  kinds?: readonly (ColumnKind | null | undefined)[];
  /** Column indices. */
  merge?: readonly number[];
  blankStrays?: boolean;
  skipRagged?: boolean;
  keepMarks?: boolean;
  keepGarbled?: boolean;
}

export interface Table {
  columns: { name: string; kind: ColumnKind }[];
  rows: Cell[][];
  /** What was skipped or assumed. */
  notes: Message[];
  /** Whether the names came from the text. */
  hasHeader: boolean;
  /** Whether the first column only numbers or names the rows, and so is no feature. */
  hasIndex: boolean;
}

let ready = false;

/** @internal */
export async function initTables(module: wasm.InitInput): Promise<void> {
  await wasm.default({ module_or_path: module });
  ready = true;
}

function checkReady(): void {
  if (!ready) throw new EngineError("engine.init");
}

/** `readTable` in a form that crosses from a worker without being copied. */
export function readColumns(text: string, options?: TableOptions): TableColumns {
  checkReady();
  if (typeof text !== "string") throw new EngineError("table.text");
  checkTableSize(text.length);
  const [columns, notes, hasHeader, hasIndex] = guarded(() => wasm.readColumns(text.normalize(), options));
  const named = ([name, categories, cells]: [string, string[] | null, Float64Array<ArrayBuffer>]) => ({
    name,
    categories,
    cells,
  });
  return { columns: columns.map(named), notes, hasHeader, hasIndex };
}

/** Reads a table from CSV, or from text that was copied out of a spreadsheet. */
export function readTable(text: string, options?: TableOptions): Table {
  const { columns, ...facts } = readColumns(text, options);
  return {
    columns: columns.map(({ name, categories }) => ({ name, kind: categories ? "categorical" : "numeric" })),
    rows: rowsOf(columns),
    ...facts,
  };
}

/** CSV, in which text that looks like a formula gets an apostrophe so that it stays text. */
export function writeTable(rows: readonly Row[]): string {
  checkReady();
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) throw new EngineError("data.list", { name: "rows" });
  return wasm.writeRows(rows);
}

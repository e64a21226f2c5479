/** Reading and writing CSV, by a wasm module of its own. It needs no words, so a worker can use it. */
import * as wasm from "#wasm/tables";
import { checkTableSize, rowsOf, type TableColumns, type TableFacts } from "./columns.ts";
import { EngineError, guarded } from "./error.ts";
import type { Cell, Row } from "./types.ts";

export type ColumnKind = "numeric" | "categorical";

/** What is left out is worked out from the text. `docs/tables.md` describes each. */
export interface TableOptions {
  header?: boolean;
  format?: "delimited";
  delimiter?: "," | ";" | "\t" | "|" | "，" | " ";
  quote?: "double" | "single" | "none";
  decimal?: "." | ",";
  /** By column index. */
  thousands?: readonly (boolean | null | undefined)[];
  /** By column index. */
  kinds?: readonly (ColumnKind | null | undefined)[];
  /** Column indices. */
  merge?: readonly number[];
  blankStrays?: boolean;
  skipRagged?: boolean;
  keepRagged?: boolean;
  /** Lines, counted from 1. */
  keepRows?: readonly number[];
  skipRows?: readonly number[];
  keepMarks?: boolean;
  keepGarbled?: boolean;
}

export interface Table extends TableFacts {
  columns: { name: string; kind: ColumnKind }[];
  rows: Cell[][];
}

let memory: WebAssembly.Memory | undefined;

/** @internal */
export async function initTables(module: wasm.InitInput): Promise<void> {
  ({ memory } = await wasm.default({ module_or_path: module }));
}

/** @internal */
export const readerBytes = (): number => memory?.buffer.byteLength ?? 0;

function checkReady(): void {
  if (!memory) throw new EngineError("engine.init");
}

/** `readTable` in a form that crosses from a worker without being copied. */
export function readColumns(text: string, options?: TableOptions): TableColumns {
  checkReady();
  if (typeof text !== "string") throw new EngineError("table.text");
  checkTableSize(text.length);
  const [columns, places, facts] = guarded(() => wasm.readColumns(text.normalize(), options));
  const [notes, hasHeader, hasIndex, target, ignored, skipped] = facts;
  const named = ([name, categories, cells]: [string, string[] | null, Float64Array<ArrayBuffer>]) => ({
    name,
    categories,
    cells,
  });
  return { columns: columns.map(named), places, notes, hasHeader, hasIndex, target, ignored, skipped };
}

/** Reads a table from CSV, ARFF, Orange or libsvm text, or from cells that were copied out of a spreadsheet. */
export function readTable(text: string, options?: TableOptions): Table {
  const { columns, places: _, ...facts } = readColumns(text, options);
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

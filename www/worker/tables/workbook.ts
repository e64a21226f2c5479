/** The sheets of a workbook as CSV, by a wasm module that is loaded only for them. */
import * as wasm from "#wasm/workbooks";
import { EngineError } from "../../engine/error.ts";

export interface Workbook {
  sheets: { name: string; text: string }[];
  /** The sheet to show first. */
  opening: number;
}

/** A sheet with less than this share of the largest one's cells is taken for notes. */
const NOTES = 0.2;

export const initWorkbooks = (module: wasm.InitInput): Promise<unknown> => wasm.default({ module_or_path: module });

function sheetsIn(bytes: Uint8Array): wasm.Sheet[] {
  try {
    return wasm.readSheets(bytes);
  } catch (thrown) {
    // The module throws a refusal's code, and traps when it reaches its cap on memory.
    throw new EngineError(typeof thrown === "string" ? thrown : "limit.workbook");
  }
}

export function readWorkbook(bytes: Uint8Array): Workbook {
  const sheets = sheetsIn(bytes);
  if (sheets.length === 0) throw new EngineError("table.noSheets");
  const sizes = sheets.map(({ cells, hidden }) => (hidden ? 0 : cells + 1));
  const largest = Math.max(...sizes);
  return {
    sheets: sheets.map(({ name, text }) => ({ name, text })),
    opening: sizes.findIndex((size) => size >= NOTES * largest),
  };
}

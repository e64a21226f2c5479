/** A table that has been read, column by column. */
import { type Column, decodeCell } from "./encode.ts";
import { EngineError } from "./error.ts";
import type { Cell, Message } from "./types.ts";

const MAX_MEGABYTES = 20;

/** Its categories are in the order in which they first appear. */
export interface TableColumn extends Column {
  /** A number, a category's index, or NaN for a missing cell. */
  cells: Float64Array<ArrayBuffer>;
}

export interface TableColumns {
  columns: TableColumn[];
  notes: Message[];
  hasHeader: boolean;
  hasIndex: boolean;
}

/** Refuses a file or text before any of it is copied. */
export function checkTableSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw new EngineError("limit.size", { limit: MAX_MEGABYTES });
}

export const cellAt = (column: TableColumn, row: number): Cell => decodeCell(column, column.cells[row]);

export const rowsOf = (columns: readonly TableColumn[]): Cell[][] =>
  Array.from({ length: columns[0].cells.length }, (_, row) => columns.map((column) => cellAt(column, row)));

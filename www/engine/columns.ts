/** A table that has been read, column by column. */
import { type Column, decodeCell } from "./encode.ts";
import { EngineError } from "./error.ts";
import type { SkippedRow } from "./generated.ts";
import type { Cell, Message } from "./types.ts";

const MAX_MEGABYTES = 20;

/** Its categories are in the order in which they first appear. */
export interface TableColumn extends Column {
  /** A number, a category's index, or NaN for a missing cell. */
  cells: Float64Array<ArrayBuffer>;
}

export interface TableFacts {
  /** What was skipped or assumed. */
  notes: Message[];
  /** Whether the names came from the text. */
  hasHeader: boolean;
  /** Whether the first column only numbers or names the rows, and so is no feature. */
  hasIndex: boolean;
  /** The column that the file declares to be the class. */
  target: number | null;
  /** The columns that the file declares to be no features. */
  ignored: number[];
  skipped: SkippedRow[];
}

export interface TableColumns extends TableFacts {
  columns: TableColumn[];
  /** How far each row is below the header in a spreadsheet, from 0. Blank and skipped rows leave gaps. */
  places: Uint32Array;
}

/** Refuses a file or text before any of it is copied. */
export function checkTableSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw new EngineError("limit.size", { limit: MAX_MEGABYTES });
}

export const cellAt = (column: TableColumn, row: number): Cell => decodeCell(column, column.cells[row]);

export function rowsOf(columns: readonly TableColumn[]): Cell[][] {
  const blank: Cell[] = columns.map(() => null);
  return Array.from({ length: columns[0].cells.length }, (_, row) => {
    const cells = blank.slice();
    for (let j = 0; j < cells.length; j++) cells[j] = cellAt(columns[j], row);
    return cells;
  });
}

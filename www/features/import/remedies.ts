/** For each note or refusal of the reader, the options that give the other reading or get past it. */
import type { ColumnKind, TableOptions } from "../../engine/table.ts";
import type { Message } from "../../engine/types.ts";

export type Remedy = [label: string, changes: TableOptions];

function withAt<T>(list: readonly (T | null | undefined)[] = [], columns: readonly number[], value: T) {
  const length = Math.max(list.length, ...columns.map((column) => column + 1));
  return Array.from({ length }, (_, j) => (columns.includes(j) ? value : list[j]));
}

export const withKind = ({ kinds }: TableOptions, column: number, kind: ColumnKind): TableOptions => ({
  kinds: withAt(kinds, [column], kind),
});

const without = (list: readonly number[] = [], items: readonly number[]) => {
  const dropped = new Set(items);
  return list.filter((item) => !dropped.has(item));
};

export const keeping = ({ keepRows = [], skipRows }: TableOptions, rows: readonly number[]): TableOptions => ({
  keepRows: [...keepRows, ...rows],
  skipRows: without(skipRows, rows),
});

const skipping = ({ keepRows, skipRows = [] }: TableOptions, row: number): TableOptions => ({
  keepRows: without(keepRows, [row]),
  skipRows: [...skipRows, row],
});

export function remediesFor({ code, params }: Message, options: TableOptions): Remedy[] {
  const column = Number(params.index);
  const { merge = [] } = options;
  const mark = (isThousands: boolean): Remedy => [
    isThousands ? "thousands" : "decimals",
    { thousands: withAt(options.thousands, params.indices as number[], isThousands) },
  ];
  const skipRow: Remedy = ["skipRow", skipping(options, Number(params.row))];
  switch (code) {
    case "table.stray":
      return [
        ["blank", { blankStrays: true }],
        ["categories", withKind(options, column, "categorical")],
        ...(params.count === 1 ? [skipRow] : []),
      ];
    case "table.shortRow":
    case "table.longRow":
      return [
        params.oddHeader ? ["skipHeader", skipping(options, Number(params.oddHeader))] : ["skip", { skipRagged: true }],
        ["pad", { keepRagged: true }],
      ];
    case "table.sparseRow":
    case "table.commentHeader":
    case "table.perhapsTotal":
      return [skipRow];
    case "table.quote":
    case "table.joinedRows":
      return [["quotesAsText", { quote: "none" }]];
    case "table.apostrophes":
      return [["apostrophes", { quote: "double" }]];
    case "table.otherDelimiter":
      return [["otherDelimiter", { delimiter: params.delimiter as TableOptions["delimiter"] }]];
    case "table.orange":
    case "table.libsvm":
      return [["plain", { format: "delimited" }]];
    case "table.noHeader":
      return [["header", { header: true }]];
    case "table.assumedHeader":
    case "table.numberedHeader":
      return [["data", { header: false }]];
    case "table.ambiguous":
      return [mark(true), mark(false)];
    case "table.assumedDecimal":
      return [mark(true)];
    case "table.assumedThousands":
      return [mark(false)];
    case "table.garbled":
      return [["keep", { keepGarbled: true }]];
    case "table.marks":
      return [["category", { keepMarks: true }]];
    case "table.unitMoved":
      return [["unit", withKind(options, column, "categorical")]];
    case "table.mixed":
    case "table.codes":
      return [["numbers", withKind(options, column, "numeric")]];
    case "table.variants":
      return [["merge", { merge: [...merge, column] }]];
    case "table.merged":
      return [["part", { merge: without(merge, [column]) }]];
    default:
      return [];
  }
}

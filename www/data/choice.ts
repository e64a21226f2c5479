/** From a table that has been read to data for a scene: which column is the target, and which are features. */
import { cellAt, type TableColumn, type TableColumns } from "../engine/columns.ts";
import { compareLabels, LIMITS } from "../engine/encode.ts";
import type { Label, Message, Task } from "../engine/types.ts";
import type { SceneData, Sheet } from "./rows.ts";
import { firstIds } from "./rows.ts";
import { splitRows } from "./split.ts";

export interface Choice {
  /** Null for a table without labels. */
  target: number | null;
  task: Task;
  /** It may include the target, which is then passed over. */
  features: readonly number[];
}

/** A numeric target with more values than this is taken for a quantity. */
export const FEW_VALUES = 10;
/** A smaller table has no rows to spare for testing. */
const MIN_ROWS_TO_SPLIT = 30;

export interface Profile {
  missing: number;
  /** For numbers, counting stops just past the limit on classes. */
  distinct: number;
}

const profiles = new WeakMap<TableColumn, Profile>();

export function profileOf(column: TableColumn): Profile {
  const known = profiles.get(column);
  if (known) return known;
  const { cells, categories } = column;
  const values = new Set<number>();
  let missing = 0;
  for (let row = 0; row < cells.length; row++) if (Number.isNaN(cells[row])) missing++;
  for (let row = 0; !categories && row < cells.length && values.size <= LIMITS.classes; row++) {
    if (!Number.isNaN(cells[row])) values.add(cells[row]);
  }
  const profile = { missing, distinct: categories?.length ?? values.size };
  profiles.set(column, profile);
  return profile;
}

export function taskFor(column: TableColumn): Task {
  const isCoded = () =>
    profileOf(column).distinct <= FEW_VALUES &&
    column.cells.every((cell) => Number.isInteger(cell) || Number.isNaN(cell));
  return column.categories || isCoded() ? "classify" : "regress";
}

export const featuresOf = ({ features, target }: Choice): number[] =>
  features.filter((j) => j !== target).sort((a, b) => a - b);

/** Why the choice cannot be used, if it cannot. */
export function objectionTo(choice: Choice, { columns }: TableColumns): Message | undefined {
  const features = featuresOf(choice).map((j) => columns[j]);
  if (features.length === 0) return { code: "import.noFeatures", params: {} };
  const target = choice.target === null ? undefined : columns[choice.target];
  const empty = [...features, target].find((column) => column && profileOf(column).distinct === 0);
  if (empty) return { code: "table.noValues", params: { column: empty.name } };
  if (target && choice.task === "classify" && profileOf(target).distinct > LIMITS.classes) {
    return { code: "import.manyClasses", params: { column: target.name, limit: LIMITS.classes } };
  }
  return undefined;
}

function sheetOf({ columns, places }: TableColumns, choice: Choice, labelled: readonly number[]): Sheet {
  const [features, { target }] = [featuresOf(choice), choice];
  const unlabelled =
    target === null ? [] : [...places.keys()].filter((row) => Number.isNaN(columns[target].cells[row]));
  const rows = labelled.concat(unlabelled);
  const unused = [...columns.keys()].filter((j) => j !== target && !features.includes(j));
  // A table without a target gets one after its last column.
  const before = features.filter((j) => target === null || j < target);
  return {
    places: rows.map((row) => places[row]),
    unlabelled: unlabelled.map((row) => features.map((j) => cellAt(columns[j], row))),
    targetAfter: before.length,
    unused: unused.map((at) => ({ at, name: columns[at].name, cells: rows.map((row) => cellAt(columns[at], row)) })),
  };
}

/** Rows with no target go to the sheet. Without a target, every row is in the one class `unlabelled`. */
export function dataOf(table: TableColumns, choice: Choice, testShare: number, unlabelled: string): SceneData {
  const { columns } = table;
  const target = choice.target === null ? undefined : columns[choice.target];
  const features = featuresOf(choice).map((j) => columns[j]);
  const rows = Array.from(columns[0].cells.keys()).filter((row) => !Number.isNaN(target?.cells[row]));
  const y = rows.map((row) => (target ? (cellAt(target, row) as Label) : unlabelled));
  const classifies = choice.task === "classify";
  return {
    x: rows.map((row) => features.map((column) => cellAt(column, row))),
    y,
    ids: firstIds(rows.length),
    sheet: sheetOf(table, choice, rows),
    features: features.map(({ name }) => name),
    target: target?.name ?? "",
    classes: classifies ? [...new Set(y)].sort(compareLabels) : [],
    test: splitRows(y, classifies, target && y.length >= MIN_ROWS_TO_SPLIT ? testShare : 0, 0),
  };
}

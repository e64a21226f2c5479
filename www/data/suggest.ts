/** Which column of a table is likely to be the target, and which are no use as features. */
import type { TableColumn, TableColumns } from "../engine/columns.ts";
import { LIMITS } from "../engine/encode.ts";
import { type Choice, FEW_VALUES, profileOf, taskFor } from "./choice.ts";

const TARGET_NAMES = /^(class|label|target|outcome|species|survived|类别|标签|分类|目标)$/i;
/** Often the target, but also often a feature. */
const LIKELY_NAMES =
  /^(y|default|diagnosis|churn|attrition|exited|left|quality|result|response|type|passed|(final[\s_]?)?(grade|score|mark)|结果|成绩|是否.+)$/i;
const ID_NAMES = /^(id|index|no\.?|nr\.?|#|row[\s_.]?(number|names?))$|[\s_.-]id$|^id[\s_.-]|编号$|序号$|学号$/i;
const CAMEL_ID = /[a-z]I[dD]$/;
/** Fewer whole numbers than this may count up by chance. */
const MIN_COUNTED = 10;
/** How many other targets a guess offers. */
const MAX_OFFERED = 3;

export interface Suggestion extends Choice {
  /** Columns that only tell the rows apart. They can give the target away, where the rows were sorted by it. */
  identifiers: number[];
  /** Other columns that might be the target, if it is a guess. */
  rivals: number[];
}

/** Whether it numbers the rows, in any order. The first column may also have gaps, or long serial numbers. */
function isCounter({ cells, categories }: TableColumn, isFirst: boolean, isNamed: boolean): boolean {
  if (categories || cells.length < MIN_COUNTED || !cells.every(Number.isInteger)) return false;
  const sorted = cells.slice().sort();
  const distinct = sorted.filter((cell, i) => cell !== sorted[i - 1]).length;
  const span = sorted[sorted.length - 1] - sorted[0] + 1;
  if (distinct === cells.length && span === distinct) return true;
  if (!isFirst || cells.length < 2 * MIN_COUNTED) return false;
  const isThinned = distinct === cells.length && span < 2 * distinct && cells.every((cell, i) => cell === sorted[i]);
  return isThinned || (!isNamed && sorted[sorted.length >> 1] >= 1e5 && distinct >= 0.9 * cells.length);
}

const isNamedAsId = ({ name }: TableColumn) => ID_NAMES.test(name) || CAMEL_ID.test(name);

function isIdentifier({ columns, hasHeader }: TableColumns, j: number): boolean {
  const column = columns[j];
  const { missing, distinct } = profileOf(column);
  const known = column.cells.length - missing;
  const namesRows = column.categories !== null && distinct > FEW_VALUES && distinct * 2 > known;
  return (
    namesRows ||
    (isNamedAsId(column) && distinct >= Math.min(known, LIMITS.classes)) ||
    isCounter(column, j === 0, hasHeader)
  );
}

function hasClasses(column: TableColumn): boolean {
  return taskFor(column) === "classify" && profileOf(column).distinct <= LIMITS.classes;
}

/** The columns that might be the target, the likeliest first. */
function targetsAmong(columns: readonly TableColumn[], useful: readonly number[]): number[] {
  const [first, last] = [useful[0], useful[useful.length - 1]];
  const varied = useful.filter((j) => profileOf(columns[j]).distinct > 1);
  const classes = varied.filter((j) => hasClasses(columns[j]));
  const words = classes.filter((j) => columns[j].categories);
  // Beside an x, a y is a coordinate.
  const isCoordinate = (j: number) => /^y$/i.test(columns[j].name) && j !== last;
  const named = varied.filter((j) => LIKELY_NAMES.test(columns[j].name) && !isCoordinate(j));
  const { distinct } = profileOf(columns[last]);
  const isGrade = distinct <= LIMITS.classes && distinct * 2 <= columns[last].cells.length;
  const quantity = varied.findLast((j) => !classes.includes(j));
  const likeliest = [
    named.includes(last) && (classes.includes(last) || !/^y$/i.test(columns[last].name)) && last,
    words.includes(last) && last,
    named.find((j) => classes.includes(j)),
    words.length === 1 && words[0] === first && first,
    isGrade && last,
    words.length === 1 && words[0],
    classes.includes(last) && last,
    classes.length === 1 && classes[0] === first && first,
    last,
    classes.includes(first) && first,
    ...named,
    ...(classes.length === 1 && classes[0] === last ? [] : [quantity, first, ...classes.slice().reverse()]),
  ];
  return [...new Set(likeliest.filter((j) => typeof j === "number"))];
}

export function suggestChoice(table: TableColumns): Suggestion {
  const { columns, hasIndex, ignored } = table;
  const usable = [...columns.keys()].filter(
    (j) => !(hasIndex && j === 0) && !ignored.includes(j) && profileOf(columns[j]).distinct > 0,
  );
  const stated = table.target ?? usable.find((j) => TARGET_NAMES.test(columns[j].name) && !isIdentifier(table, j));
  const identifiers = usable.filter((j) => j !== stated && isIdentifier(table, j));
  const features = usable.filter((j) => !identifiers.includes(j));
  const candidates = features.length > 0 ? targetsAmong(columns, features) : [columns.length - 1];
  // Where there would be nothing to plot without it, a counter is a coordinate after all.
  const counters = identifiers.filter((j) => !columns[j].categories && !isNamedAsId(columns[j]));
  features.push(...counters.slice(0, Math.max(0, 2 - features.length)));
  const [target, ...rivals] = stated === undefined ? candidates : [stated];
  return { target, task: taskFor(columns[target]), features, identifiers, rivals: rivals.slice(0, MAX_OFFERED) };
}

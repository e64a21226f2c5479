/** The table's columns: what each shows of a row, and what typing in it does. */
import { checkLimit } from "../../engine/encode.ts";
import { EngineError } from "../../engine/error.ts";
import { replaced } from "../../engine/lists.ts";
import { readCell } from "../../engine/typed.ts";
import type { Cell, Label } from "../../engine/types.ts";
import { withClasses } from "../../scene/classes.ts";
import { relabel, setRow } from "../../scene/edits.ts";
import { encoded } from "../../scene/projection.ts";
import type { Scene } from "../../scene/scene.ts";
import { fitRanges } from "../../scene/view.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Field {
  name: string;
  isNumeric: boolean;
  text(row: number): string | null;
  /** What it sorts by. NaN comes last. */
  key(row: number): number;
  /** The class whose mark goes beside the text. */
  classOf?(row: number): number | undefined;
  isWrong?(row: number): boolean;
  suggestions?: readonly Label[];
  /** The edit that typing makes. Throws if the text will not do. */
  write?(row: number, text: string): Partial<Scene>;
  /** The edit that Enter makes, for a field with two states. */
  flip?(row: number): Partial<Scene>;
}

function featureField({ scene, projection }: Workspace, j: number): Field {
  const { data, view } = scene;
  const { columns, cells } = projection.all;
  const { name, categories } = columns[j];
  const write = (row: number, text: string) => {
    const cell: Cell = text === "" ? null : categories ? text : readCell(text, name);
    const edited = setRow(data, row, replaced(data.x[row], j, cell));
    const isSame = encoded(edited).columns[j].categories?.length === categories?.length;
    if (isSame || !view.axes.includes(j)) return { data: edited };
    // A category has come or gone, and with it a band.
    return { data: edited, view: { ...view, ...fitRanges(edited, view.axes) } };
  };
  return {
    name,
    isNumeric: !categories,
    text: (row) => data.x[row][j]?.toString() ?? null,
    key: (row) => cells[row * columns.length + j],
    suggestions: categories ?? undefined,
    write,
  };
}

function targetField({ t, workspace }: Viewer, predicted: Float64Array | undefined): Field {
  const {
    scene: { data },
    projection: { all },
  } = workspace;
  const { classes } = data;
  const isNumeric = classes.length === 0;
  const name = data.target || t(isNumeric ? "csv.value" : "csv.class");
  const write = (row: number, text: string) => {
    if (isNumeric) return { data: relabel(data, [row], readCell(text, name)) };
    if (text === "") throw new EngineError("rows.noClass");
    const known = classes.find((label) => String(label) === text);
    if (known !== undefined) return { data: relabel(data, [row], known) };
    checkLimit("classes", classes.length + 1);
    const label = typeof classes[0] === "number" && /^-?\d{1,15}$/.test(text) ? Number(text) : text;
    return { data: withClasses(relabel(data, [row], label), [...classes, label]) };
  };
  const key = (row: number) => all.targets[row];
  const isWrong = (row: number) => predicted !== undefined && predicted[row] !== key(row);
  return {
    name,
    isNumeric,
    text: (row) => String(data.y[row]),
    key,
    write,
    ...(!isNumeric && { classOf: key, isWrong, suggestions: classes }),
  };
}

function predictionField({ t, say, workspace }: Viewer, predicted: Float64Array | undefined): Field {
  const {
    projection: { all },
  } = workspace;
  const key = (row: number) => predicted?.[row] ?? Number.NaN;
  const field = { name: t("csv.predicted"), key };
  if (all.classes.length === 0) return { ...field, isNumeric: true, text: (row) => (predicted ? say(key(row)) : "") };
  return {
    ...field,
    isNumeric: false,
    text: (row) => String(all.classes[key(row)] ?? ""),
    classOf: (row) => predicted?.[row],
  };
}

function splitField({ t, workspace }: Viewer): Field {
  const {
    scene: { data },
  } = workspace;
  return {
    name: t("csv.split"),
    isNumeric: false,
    text: (row) => t(data.test[row] ? "csv.test" : "csv.train"),
    key: (row) => Number(data.test[row]),
    flip: (row) => ({ data: { ...data, test: replaced(data.test, row, !data.test[row]) } }),
  };
}

export const TARGET = 1;
export const PREDICTION = -2;

/** The row's number comes first. */
export const fieldsOf = (viewer: Viewer, predicted: Float64Array | undefined): Field[] => [
  { name: "#", isNumeric: true, text: (row) => String(row + 1), key: (row) => row },
  targetField(viewer, predicted),
  ...viewer.workspace.scene.data.features.map((_, j) => featureField(viewer.workspace, j)),
  predictionField(viewer, predicted),
  splitField(viewer),
];

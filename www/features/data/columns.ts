/** For a table: which columns are the axes, and which slice the plot is. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { replaced } from "../../engine/lists.ts";
import { readCell } from "../../engine/typed.ts";
import type { Cell } from "../../engine/types.ts";
import type { Axes, Scene } from "../../scene/scene.ts";
import { extent, fitRanges } from "../../scene/view.ts";
import { choice, type Option, select, slider, stopsIn } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Feature } from "../feature.ts";

/** A menu of more categories than this would be slow to build and no use. */
const MAX_LISTED = 200;

/** With `column` on one axis. The two change places if it was on the other. Undefined is the target. */
function axesWith([x, y]: Axes, axis: 0 | 1, column: number | undefined): Axes {
  if (column === undefined) return [x];
  if (axis === 0) return y === undefined ? [column] : [column, column === y ? x : y];
  return [column === x ? (y ?? Number(x === 0)) : x, column];
}

function axisMenu(viewer: Viewer, axis: 0 | 1): TemplateResult {
  const { data, view } = viewer.workspace.scene;
  const pick = (column: number | undefined) => {
    const axes = axesWith(view.axes, axis, column);
    viewer.workspace.edit({ view: { ...view, axes, ...fitRanges(data, axes) }, probe: null });
  };
  const label = viewer.t(axis ? "columns.y" : "columns.x");
  const options = data.features.map((name, column): Option<number | undefined> => [column, name]);
  if (axis === 1) options.push([undefined, viewer.t("columns.target", { name: data.target || "y" })]);
  return html`<div class="field field-head"><span>${label}</span>${select(label, options, view.axes[axis], pick)}</div>`;
}

function sliceControl(viewer: Viewer, column: number): TemplateResult {
  const { workspace } = viewer;
  const { all, at } = workspace.projection;
  const { name, categories } = all.columns[column];
  const moved = (cell: Cell) => ({
    view: { ...workspace.scene.view, at: replaced(workspace.projection.at, column, cell) },
  });
  if (categories) {
    const listed = new Set<Cell>([...categories.slice(0, MAX_LISTED), at[column]]);
    const options = [...listed].map((cell): Option<Cell> => [cell, viewer.say(cell)]);
    return html`<div class="field field-head"><span>${name}</span>${select(name, options, at[column], (cell) => workspace.look(moved(cell)))}</div>`;
  }
  const value = at[column];
  return slider({
    label: name,
    stops: stopsIn(extent(all.cells, column, all.columns.length) ?? [0, 1]),
    value: typeof value === "number" ? value : undefined,
    text: viewer.say(value, "exact"),
    onInput: (cell) => workspace.look(moved(cell)),
    onType: (text) => viewer.attempt(() => workspace.look(moved(readCell(text, name)))),
  });
}

function slice(viewer: Viewer): TemplateResult {
  const { t } = viewer;
  const { scene, projection, selection } = viewer.workspace;
  const { view, data } = scene;
  const others = [...data.features.keys()].filter((column) => !view.axes.includes(column));
  const through = (row: number | undefined) =>
    viewer.workspace.look({ view: { ...view, at: row === undefined ? null : data.x[row] } });
  const control = (column: number) =>
    guard([projection.all, column, projection.at[column], viewer.wording], () => sliceControl(viewer, column));
  return html`<h2>${t("columns.slice")}</h2>
    <div class="row">
      <button ?disabled=${selection === undefined} @click=${() => through(selection)}>${t("columns.selected")}</button>
      <button @click=${() => through(undefined)}>${t("columns.typical")}</button>
    </div>
    ${others.map(control)}`;
}

export function trainOnChoice({ t, workspace }: Viewer): TemplateResult {
  const { scene } = workspace;
  const options: Option<Scene["trainOn"]>[] = [
    ["all", t("columns.all", { count: scene.data.features.length })],
    ["axes", t(workspace.projection.isCurve ? "columns.axis" : "columns.axes")],
  ];
  return choice(t("columns.trainOn"), options, scene.trainOn, (trainOn) => workspace.edit({ trainOn }));
}

function columnControls(viewer: Viewer): TemplateResult {
  const { scene, projection } = viewer.workspace;
  const isWide = scene.data.features.length > scene.view.axes.length;
  return html`<section>
    ${axisMenu(viewer, 0)} ${axisMenu(viewer, 1)} ${isWide ? trainOnChoice(viewer) : nothing}
    ${projection.isSlice ? slice(viewer) : nothing}
  </section>`;
}

export const create = (viewer: Viewer): Feature => ({ panel: () => columnControls(viewer) });

/** For data with many columns: which two are the axes, and which slice the plot is. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { replaced } from "../../engine/lists.ts";
import type { Cell } from "../../engine/types.ts";
import type { Scene } from "../../scene/scene.ts";
import { extent, fitRanges } from "../../scene/view.ts";
import { choice, type Option, select, slider, stopsIn } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";

/** A menu of more categories than this would be slow to build and no use. */
const MAX_LISTED = 200;

function axisMenu(viewer: Viewer, axis: 0 | 1): TemplateResult {
  const { data, view } = viewer.workspace.scene;
  const pick = (column: number) => {
    const other = column === view.axes[1 - axis] ? view.axes[axis] : view.axes[1 - axis];
    const axes = axis ? ([other, column] as const) : ([column, other] as const);
    viewer.workspace.edit({ view: { ...view, axes, ...fitRanges(data, axes) }, probe: null });
  };
  const label = viewer.t(axis ? "columns.y" : "columns.x");
  const options = data.features.map((name, column): Option<number> => [column, name]);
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
    onType: (text) => text.trim() !== "" && Math.abs(Number(text)) <= 1e100 && workspace.look(moved(Number(text))),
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
    ["axes", t("columns.axes")],
  ];
  return choice(t("columns.trainOn"), options, scene.trainOn, (trainOn) => workspace.edit({ trainOn }));
}

export function columnControls(viewer: Viewer): unknown {
  const { scene, projection } = viewer.workspace;
  if (scene.data.features.length <= 2) return nothing;
  return html`<section>
    ${axisMenu(viewer, 0)} ${axisMenu(viewer, 1)} ${trainOnChoice(viewer)}
    ${projection.isSlice ? slice(viewer) : nothing}
  </section>`;
}

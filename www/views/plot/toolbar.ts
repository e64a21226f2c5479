/** The tools, the brush's class or value, undo, and a menu for the view and the classes. */
import { html, nothing, type TemplateResult } from "lit";
import type { Label, Range } from "../../engine/types.ts";
import { addClass, cleared, isBlank, MAX_CANVAS_CLASSES, nextClass } from "../../scene/edits.ts";
import { fitRanges, middleOf, moveView, roundWithin, span } from "../../scene/view.ts";
import { iconButton } from "../controls.ts";
import { type IconName, icon } from "../icons.ts";
import { classSwatch, swatch } from "../marks.ts";
import { menu } from "../menu.ts";
import { TOOLS, type Tool, type Ui } from "../ui.ts";
import type { Viewer } from "../viewer.ts";
import { hasLongNames, hasWordyNames } from "./key.ts";
import { ZOOM_STEP } from "./keyboard.ts";

/** The styles lay the menu's items out in a row where there is room. */
function tools(viewer: Viewer): TemplateResult {
  const { t, ui } = viewer;
  const face = (tool: Ui["tool"]) => html`${icon(tool)}<span>${t(`tools.${tool}.short`)}</span>`;
  const button = (tool: Tool) =>
    html`<button class="quiet" title=${t(`tools.${tool}`)} aria-label=${t(`tools.${tool}`)} aria-pressed=${ui.tool === tool} @click=${() => viewer.set({ tool })}>${face(tool)}</button>`;
  return menu(viewer, {
    name: "tools",
    label: t("tools.chosen", { tool: t(`tools.${ui.tool}.short`) }),
    face: html`${face(ui.tool)}${icon("down")}`,
    items: TOOLS.filter((tool) => viewer.offers(tool)).map(button),
  });
}

/** Choosing a class is a wish to draw with it. */
const chooseClass = (viewer: Viewer, brushClass: number) =>
  viewer.set({ brushClass, tool: ["spray", "relabel"].includes(viewer.ui.tool) ? viewer.ui.tool : "add" });

function classBrushes(viewer: Viewer): unknown {
  const { t, palette, brush, ui } = viewer;
  const button = (label: Label, i: number) =>
    html`<button class="quiet brush" title=${t("tools.class", { label })} aria-label=${t("tools.class", { label })} aria-pressed=${ui.brushClass !== undefined && label === brush} @click=${() => chooseClass(viewer, i)}>
      ${classSwatch(palette, i)}<span>${label}</span>
    </button>`;
  return viewer.workspace.scene.data.classes.map(button);
}

function valueBrush(viewer: Viewer, range: Range): TemplateResult {
  const { t, say, palette, brush } = viewer;
  const share = Math.max(0, Math.min(1, (Number(brush) - range[0]) / span(range)));
  const onInput = ({ target }: Event) =>
    viewer.set({ brushValue: roundWithin(range[0] + (target as HTMLInputElement).valueAsNumber * span(range), range) });
  return html`${swatch(0, palette.valueColour(share))}
    <input type="range" min="0" max="1" step="0.01" .value=${String(share)} .style=${`--filled:${100 * share}%`}
      aria-label=${t("tools.value")} title=${t("tools.value")} aria-valuetext=${say(brush)} @input=${onInput} />
    <span class="value">${say(brush)}</span>`;
}

function more(viewer: Viewer): TemplateResult {
  const { t, workspace } = viewer;
  const { view, data } = workspace.scene;
  const item = (name: IconName, code: string, act: () => void, { stays = false, disabled = false } = {}) =>
    html`<button class="quiet" ?data-stays=${stays} aria-disabled=${disabled || nothing} @click=${() => disabled || act()}>${icon(name)}${t(code)}</button>`;
  const zoom = (factor: number) => () => workspace.look({ view: moveView(view, factor, middleOf(view)) });
  const add = () => {
    workspace.edit({ data: addClass(data), threshold: 0.5 });
    chooseClass(viewer, workspace.scene.data.classes.indexOf(nextClass(data)));
  };
  const classItems = html`${item("plus", "tools.addClass", add, { disabled: data.classes.length >= MAX_CANVAS_CLASSES })}
    ${item("relabel", "tools.editClasses", () => viewer.set({ dialog: "classes" }))}`;
  const items = html`${workspace.valueRange ? nothing : classItems}
    ${viewer.offers("draw") ? item("draw", "tools.draw", () => viewer.set({ tool: "draw" })) : nothing}
    ${item("zoomIn", "tools.zoomIn", zoom(1 / ZOOM_STEP), { stays: true })}
    ${item("zoomOut", "tools.zoomOut", zoom(ZOOM_STEP), { stays: true })}
    ${item("fit", "tools.fit", () => workspace.look({ view: { ...view, ...fitRanges(data, view.axes) } }))}
    ${item("clear", "tools.clear", () => workspace.startOver(cleared(workspace.scene)), { disabled: isBlank(data) })}`;
  return menu(viewer, { name: "more", label: t("tools.more"), face: icon("dots"), items });
}

export function toolbar(viewer: Viewer): TemplateResult {
  const { t, workspace } = viewer;
  const { history, valueRange } = workspace;
  return html`<div class="toolbar ${hasWordyNames(viewer) ? "wordy" : ""}">
    ${tools(viewer)}
    <div class="brushes ${hasLongNames(viewer) ? "long-names" : ""}" role="group" aria-label=${t("tools.brush")}>
      ${valueRange ? (viewer.offers("relabel") ? valueBrush(viewer, valueRange) : nothing) : classBrushes(viewer)}
    </div>
    <div class="history">
      ${iconButton("undo", t("tools.undo"), () => workspace.retrace("undo"), { disabled: !history.canUndo })}
      ${iconButton("redo", t("tools.redo"), () => workspace.retrace("redo"), { disabled: !history.canRedo })}
    </div>
    ${more(viewer)}
  </div>`;
}

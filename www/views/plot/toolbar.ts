/** The tools, the brush's class or value, undo and the view. */
import { html, nothing, type TemplateResult } from "lit";
import type { Label, Range } from "../../engine/types.ts";
import { addClass, cleared, MAX_CANVAS_CLASSES, removeClass } from "../../scene/edits.ts";
import { fitRanges, middleOf, moveView, roundWithin, span } from "../../scene/view.ts";
import { iconButton } from "../controls.ts";
import { swatch } from "../marks.ts";
import { TOOLS } from "../ui.ts";
import type { Viewer } from "../viewer.ts";
import { ZOOM_STEP } from "./keyboard.ts";

function classBrushes(viewer: Viewer): TemplateResult {
  const { t, palette, ui, brush, workspace } = viewer;
  const { scene } = workspace;
  const { classes } = scene.data;
  // Choosing a class is a wish to draw with it.
  const choose = (brushClass: number) =>
    viewer.set({ brushClass, tool: ["spray", "relabel"].includes(ui.tool) ? ui.tool : "add" });
  const add = () => {
    workspace.edit({ data: addClass(scene.data), threshold: 0.5 });
    choose(classes.length);
  };
  const remove = () => workspace.edit({ data: removeClass(scene.data, brush), threshold: 0.5 });
  const button = (label: Label, i: number) =>
    html`<button class="quiet brush" title=${t("tools.class", { label })} aria-label=${t("tools.class", { label })} aria-pressed=${label === brush} @click=${() => choose(i)}>
      ${swatch(i, palette.classColour(i))}<span>${label}</span>
    </button>`;
  return html`${iconButton("plus", t("tools.addClass"), add, { disabled: classes.length >= MAX_CANVAS_CLASSES })}
    ${classes.map(button)}
    ${classes.length > 2 ? iconButton("minus", t("tools.removeClass", { label: brush }), remove) : nothing}`;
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

export function toolbar(viewer: Viewer): TemplateResult {
  const { t, ui, workspace } = viewer;
  const { scene, history, valueRange } = workspace;
  const { view, data } = scene;
  const zoom = (factor: number) => () => workspace.look({ view: moveView(view, factor, middleOf(view)) });
  // Names of one letter say little, and are left out where room is short.
  const letters = data.classes.every((label) => `${label}`.length < 2) ? data.classes.length : 0;
  const isBlank = data.x.length === 0 && `${data.features}` === "x,y" && !data.target;
  return html`<div class="toolbar">
    <div class="tools" role="group" aria-label=${t("tools.title")}>
      ${TOOLS.map((tool) => iconButton(tool, t(`tools.${tool}`), () => viewer.set({ tool }), { pressed: ui.tool === tool }))}
    </div>
    <div class="brushes ${letters > 3 ? "terse" : letters > 2 ? "lettered" : ""}" role="group" aria-label=${t("tools.brush")}>
      ${valueRange ? valueBrush(viewer, valueRange) : classBrushes(viewer)}
    </div>
    <div class="history">
      ${iconButton("undo", t("tools.undo"), () => workspace.retrace("undo"), { disabled: !history.canUndo })}
      ${iconButton("redo", t("tools.redo"), () => workspace.retrace("redo"), { disabled: !history.canRedo })}
      ${iconButton("clear", t("tools.clear"), () => workspace.startOver(cleared(data)), { disabled: isBlank })}
    </div>
    <div class="zoom">
      ${iconButton("zoomOut", t("tools.zoomOut"), zoom(ZOOM_STEP))} ${iconButton("zoomIn", t("tools.zoomIn"), zoom(1 / ZOOM_STEP))}
      ${iconButton("fit", t("tools.fit"), () => workspace.look({ view: { ...view, ...fitRanges(data, view.axes) } }))}
    </div>
  </div>`;
}

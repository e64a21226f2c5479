/** The tools, the brush's class or value, undo and the view. */
import { html, nothing, type TemplateResult } from "lit";
import type { Lab } from "../lab/lab.ts";
import { ZOOM_STEP } from "../plot/keyboard.ts";
import { swatch } from "../plot/marks.ts";
import { TOOLS } from "../plot/tools.ts";
import { addClass, keepRows, MAX_CANVAS_CLASSES } from "../scene/edits.ts";
import { fitRanges, middleOf, moveView } from "../scene/view.ts";
import { iconButton } from "./controls.ts";

function classBrushes(lab: Lab): TemplateResult {
  const { t, scene, palette, ui, brush } = lab;
  const { classes } = scene.data;
  // Choosing a class is a wish to draw with it.
  const choose = (brushClass: number) =>
    lab.set({ brushClass, tool: ["spray", "relabel"].includes(ui.tool) ? ui.tool : "add" });
  const add = () => {
    lab.edit({ data: addClass(scene.data), threshold: 0.5 });
    choose(classes.length);
  };
  return html`${classes.map(
    (label, i) =>
      html`<button class="quiet brush" title=${t("tools.class", { label })} aria-label=${t("tools.class", { label })} aria-pressed=${label === brush} @click=${() => choose(i)}>
        ${swatch(i, palette.classColour(i))}<span>${label}</span>
      </button>`,
  )}
  ${classes.length < MAX_CANVAS_CLASSES ? iconButton("plus", t("tools.addClass"), add) : nothing}`;
}

function valueBrush(lab: Lab): TemplateResult {
  const { t, say, palette, ui, brush } = lab;
  const onInput = (event: Event) => lab.set({ brushShare: (event.target as HTMLInputElement).valueAsNumber });
  return html`${swatch(0, palette.valueColour(ui.brushShare))}
    <input type="range" min="0" max="1" step="0.01" .value=${String(ui.brushShare)} .style=${`--filled:${100 * ui.brushShare}%`}
      aria-label=${t("tools.value")} title=${t("tools.value")} aria-valuetext=${say(brush)} @input=${onInput} />
    <span class="value">${say(brush)}</span>`;
}

export function toolbar(lab: Lab): TemplateResult {
  const { t, scene, history, ui } = lab;
  const { view, data } = scene;
  const zoom = (factor: number) => () => lab.look({ view: moveView(view, factor, middleOf(view)) });
  const clear = () =>
    lab.edit({ data: keepRows(data, () => false), source: null, probe: null, step: null, view: { ...view, at: null } });
  return html`<div class="toolbar">
    <div class="tools" role="group" aria-label=${t("tools.title")}>
      ${TOOLS.map((tool) => iconButton(tool, t(`tools.${tool}`), () => lab.set({ tool }), { pressed: ui.tool === tool }))}
    </div>
    <div class="brushes ${data.classes.length > 3 && data.classes.every((label) => `${label}`.length < 2) ? "terse" : ""}" role="group" aria-label=${t("tools.brush")}>
      ${lab.valueRange ? valueBrush(lab) : classBrushes(lab)}
    </div>
    <div class="history">
      ${iconButton("undo", t("tools.undo"), () => lab.undo(), { disabled: !history.canUndo })}
      ${iconButton("redo", t("tools.redo"), () => lab.redo(), { disabled: !history.canRedo })}
      ${iconButton("clear", t("tools.clear"), clear, { disabled: data.x.length === 0 })}
    </div>
    <div class="zoom">
      ${iconButton("zoomOut", t("tools.zoomOut"), zoom(ZOOM_STEP))} ${iconButton("zoomIn", t("tools.zoomIn"), zoom(1 / ZOOM_STEP))}
      ${iconButton("fit", t("tools.fit"), () => lab.look({ view: { ...view, ...fitRanges(data, view.axes) } }))}
    </div>
  </div>`;
}

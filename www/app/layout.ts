/** The element's whole template. */
import { html, nothing, type TemplateResult } from "lit";

import { modelControls } from "../features/model/settings.ts";
import { notes } from "../features/scores/notes.ts";

import { figure } from "../views/plot/figure.ts";

import type { Lab } from "./lab.ts";

/** Undo and redo. Text fields keep their own. */
export function onShortcut(lab: Lab, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = (event.composedPath()[0] as Element).matches?.(
    "textarea, input:not([type=range], [type=checkbox], [type=radio])",
  );
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || isTyping || lab.ui.dialog) return;
  if (key === "y" || (key === "z" && event.shiftKey)) lab.workspace.retrace("redo");
  else if (key === "z") lab.workspace.retrace("undo");
  else return;
  event.preventDefault();
}

/** For `pointerdown` on all that is around the menus. A press elsewhere closes the open one, and adds no point to the plot. */
const menuCloser = (viewer: Lab) => ({
  capture: true,
  handleEvent(event: Event): void {
    if (!viewer.ui.menu || (event.target as Element).closest(".menu")) return;
    event.stopPropagation();
    viewer.set({ menu: undefined });
  },
});

/** What the playground and a figure both have around them. */
function surround(lab: Lab, classes: string[], body: unknown): TemplateResult {
  const { features, ui, wording } = lab;
  classes.push(...features.active.flatMap((feature) => feature.classes?.() ?? []));
  return html`<div class="lab ${classes.join(" ")}" .style=${`--wash:${lab.palette.wash}`} lang=${wording.language === "zh" ? "zh-CN" : "en"} @keydown=${(event: KeyboardEvent) => onShortcut(lab, event)} @pointerdown=${menuCloser(lab)}>
    ${body} ${features.render("modal")}
    <div class="unseen" aria-live="polite">${ui.announcement}</div>
  </div>`;
}

export function layout(lab: Lab): TemplateResult {
  const { features, ui } = lab;
  const whole = features.render("whole");
  if (whole !== nothing) return surround(lab, [], whole);
  const { panel } = features;
  const stage = features.render("stage");
  const [model, scored] = [modelControls(lab), features.render("scoreboard")];
  const hasSide = model !== nothing || scored !== nothing;
  const flags = {
    "has-header": lab.shows("header"),
    "has-side": hasSide,
    "has-panel": panel,
    [`open-${panel}`]: panel,
    deep: (panel && panel !== "data") || lab.workspace.lesson,
    projector: ui.projector,
    compact: !ui.projector && features.isCompact((control) => lab.shows(control)),
  };
  const classes = Object.entries(flags).flatMap(([name, on]) => (on ? name : []));
  const body = html`${features.render("header")}
    <div class="stage">
      ${features.render("banner")}
      ${features.render("toolbar")}
      <div class="room ${stage === nothing ? "has-figure" : ""}">${stage === nothing ? figure(lab, lab.plot, features.render("plot"), features.render("key")) : stage}</div>
      ${features.render("under")}
      ${hasSide ? nothing : notes(lab)}
    </div>
    ${hasSide ? html`<div class="side">${scored} ${model} ${notes(lab)}</div>` : nothing}
    ${features.render("aside")}
    ${features.render("tabs")}`;
  return surround(lab, classes, body);
}

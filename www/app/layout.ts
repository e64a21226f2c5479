/** The element's whole template. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { modelPanel } from "../features/model/index.ts";
import { notes, scores } from "../features/scores/index.ts";
import { iconButton } from "../views/controls.ts";
import { menuCloser } from "../views/menu.ts";
import { figure } from "../views/plot/figure.ts";
import { toolbar } from "../views/plot/toolbar.ts";
import { header, pages, tabs } from "./header.ts";
import type { Lab } from "./lab.ts";

/** The dialog has no owner until it has been rendered into the page. */
const showModal = (dialog?: Element) =>
  queueMicrotask(() => dialog?.isConnected && (dialog as HTMLDialogElement).showModal());

function dialog(lab: Lab): unknown {
  const name = lab.ui.dialog;
  if (!name) return nothing;
  const close = ({ currentTarget }: Event) => (currentTarget as Element).closest("dialog")?.close();
  return html`<dialog class=${name} aria-labelledby="dialog-title" ${ref(showModal)} @close=${() => lab.set({ dialog: undefined, dialogInput: undefined })}>
    <div class="dialog-head"><h2 id="dialog-title">${lab.t(`open.${name}`)}</h2>${iconButton("close", lab.t("page.close"), close)}</div>
    <div class="dialog-body">${lab.features.render("dialog")}</div>
  </dialog>`;
}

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

/** What the playground and a figure both have around them. */
function surround(lab: Lab, classes: string[], body: unknown): TemplateResult {
  const { features, ui, wording } = lab;
  classes.push(...features.active.flatMap((feature) => feature.classes?.() ?? []));
  return html`<div class="lab ${classes.join(" ")}" .style=${`--wash:${lab.palette.wash}`} lang=${wording.language === "zh" ? "zh-CN" : "en"} @keydown=${(event: KeyboardEvent) => onShortcut(lab, event)} @pointerdown=${menuCloser(lab)}>
    ${body} ${dialog(lab)}
    <div class="unseen" aria-live="polite">${ui.announcement}</div>
  </div>`;
}

export function layout(lab: Lab): TemplateResult {
  const { features, ui } = lab;
  const whole = features.render("whole");
  if (whole !== nothing) return surround(lab, [], whole);
  const { panel } = features;
  const stage = features.render("stage");
  const [model, scored] = [modelPanel(lab), lab.shows("scores") ? scores(lab) : nothing];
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
  const body = html`${lab.shows("header") ? header(lab) : nothing}
    <div class="stage">
      ${features.render("banner")}
      ${lab.shows("tools") ? toolbar(lab) : nothing}
      <div class="room ${stage === nothing ? "has-figure" : ""}">${stage === nothing ? figure(lab, lab.plot, features.render("plot"), features.render("key")) : stage}</div>
      ${features.render("under")}
      ${hasSide ? nothing : notes(lab)}
    </div>
    ${hasSide ? html`<div class="side">${scored} ${model} ${notes(lab)}</div>` : nothing}
    ${features.render("aside")}
    ${tabs(lab)}
    ${panel ? html`<div class="panel ${panel}" role="group" aria-label=${lab.t(`open.${panel}`)}>${pages(lab)} ${features.render("panel")}</div>` : nothing}`;
  return surround(lab, classes, body);
}

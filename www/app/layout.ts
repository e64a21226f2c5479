/** The element's whole template. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { modelPanel } from "../features/model/index.ts";
import { notes, scores } from "../features/scores/index.ts";
import { iconButton } from "../views/controls.ts";
import { figure } from "../views/plot/figure.ts";
import { toolbar } from "../views/plot/toolbar.ts";
import type { Lab } from "./lab.ts";
import { type Entry, REGISTRY } from "./registry.ts";

function header(lab: Lab): TemplateResult {
  const { t, host, wording, palette } = lab;
  const other = wording.language === "en" ? "zh-CN" : "en";
  const open = (name: string) =>
    html`<button class="quiet" aria-haspopup="dialog" @click=${() => lab.set({ dialog: name, dialogInput: undefined })}>${t(`open.${name}`)}</button>`;
  const action = ({ name, press }: Entry) =>
    html`<button class="quiet" data-opens=${name} @click=${() => press?.(lab)}>${t(`open.${name}`)}</button>`;
  return html`<header>
    <div class="brand" role=${lab.ownsPage ? "heading" : nothing} aria-level=${lab.ownsPage ? 1 : nothing}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" fill="var(--lab-class-1)" />
        <path d="M6 0H17C21 12 4 10 8 24H6A6 6 0 0 1 0 18V6A6 6 0 0 1 6 0" fill="var(--lab-class-0)" />
        <path d="M17 0C21 12 4 10 8 24" fill="none" stroke="#fff" stroke-width="2" />
      </svg>
      <span>${t("page.title")}</span>
    </div>
    <div class="actions">
      ${REGISTRY.filter(({ name, press }) => press && lab.shows(name)).map(action)}
      ${lab.features.offered("dialog").map(({ name }) => open(name))}
      <button class="quiet" lang=${other} @click=${() => host.setAttribute("lang", other)}>${t("page.otherLanguage")}</button>
      ${iconButton(palette.isDark ? "sun" : "moon", t(palette.isDark ? "page.light" : "page.dark"), () =>
        host.setAttribute("theme", palette.isDark ? "light" : "dark"),
      )}
    </div>
  </header>`;
}

function tabs(lab: Lab): unknown {
  const { panel } = lab.features;
  const offered = lab.features.offered("panel");
  const tab = (name: string) =>
    html`<button aria-current=${name === panel ? "true" : nothing} @click=${() => lab.workspace.look({ panel: name })}>${lab.t(`open.${name}`)}</button>`;
  return offered.length < 2
    ? nothing
    : html`<div class="tabs ${offered.length > 8 ? "many" : ""}" role="group" aria-label=${lab.t("page.panels")}>${offered.map(({ name }) => tab(name))}</div>`;
}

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

export function layout(lab: Lab): TemplateResult {
  const { features, ui, wording } = lab;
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
  classes.push(...features.active.flatMap((feature) => feature.classes?.() ?? []));
  return html`<div class="lab ${classes.join(" ")}" .style=${`--wash:${lab.palette.wash}`} lang=${wording.language === "zh" ? "zh-CN" : "en"} @keydown=${(event: KeyboardEvent) => onShortcut(lab, event)}>
    ${lab.shows("header") ? header(lab) : nothing}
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
    ${panel ? html`<div class="panel ${panel}" role="group" aria-label=${lab.t(`open.${panel}`)}>${features.render("panel")}</div>` : nothing}
    ${dialog(lab)}
    <div class="unseen" aria-live="polite">${ui.announcement}</div>
  </div>`;
}

/** The title, the tabs, and the menu of what is not about the plot. */
import { html, nothing, type TemplateResult } from "lit";
import { type Option, segmented } from "../../views/controls.ts";
import { icon } from "../../views/icons.ts";
import { menu } from "../../views/menu.ts";
import type { Playground } from "../features.ts";
import { type Entry, REGISTRY } from "../registry.ts";

const tabOf = ({ name, tab = name }: Entry) => tab;

function actions(lab: Playground): TemplateResult {
  const { t, host, wording, palette, features } = lab;
  const other = wording.language === "en" ? "zh-CN" : "en";
  const open = ({ name }: Entry) =>
    html`<button class="quiet" aria-haspopup="dialog" @click=${() => lab.set({ dialog: name, dialogInput: undefined })}>${t(`open.${name}`)}</button>`;
  const action = ({ name, press }: Entry) =>
    html`<button class="quiet" @click=${() => press?.(lab)}>${t(`open.${name}`)}</button>`;
  return html`${features.offered("dialog").map(open)}
    ${REGISTRY.filter(({ name, press }) => press && lab.shows(name)).map(action)}
    ${features.render("menu")}
    <button class="quiet" lang=${other} @click=${() => host.setAttribute("lang", other)}>${t("page.otherLanguage")}</button>
    <button class="quiet" @click=${() => host.setAttribute("theme", palette.isDark ? "light" : "dark")}>${t(palette.isDark ? "page.light" : "page.dark")}</button>`;
}

export function header(lab: Playground): TemplateResult {
  const { t } = lab;
  const label = t("page.menu");
  return html`<header>
    <div class="brand" role=${lab.ownsPage ? "heading" : nothing} aria-level=${lab.ownsPage ? 1 : nothing}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" fill="var(--lab-class-1)" />
        <path d="M6 0H17C21 12 4 10 8 24H6A6 6 0 0 1 0 18V6A6 6 0 0 1 6 0" fill="var(--lab-class-0)" />
        <path d="M17 0C21 12 4 10 8 24" fill="none" stroke="#fff" stroke-width="2" />
      </svg>
      <span>${t("page.title")}</span>
    </div>
    ${lab.ownsPage ? html`<button class="quiet to-lessons" @click=${() => lab.features.open("lessons")}>${t("open.lessons")}</button>` : nothing}
    ${menu(lab, { name: "actions", label, face: html`${icon("menu")}<span>${label}</span>`, items: actions(lab) })}
  </header>`;
}

export function tabs(lab: Playground): unknown {
  const offered = lab.features.offered("panel");
  const firsts = offered.filter((entry) => entry === offered.find((other) => tabOf(other) === tabOf(entry)));
  const tab = (entry: Entry) =>
    html`<button data-panel=${entry.name} aria-current=${tabOf(entry) === lab.features.tab ? "true" : nothing} @click=${() => lab.features.open(entry.name)}>${lab.t(`open.${entry.name}`)}</button>`;
  return firsts.length < 2
    ? nothing
    : html`<div class="tabs" role="group" aria-label=${lab.t("page.panels")}>${firsts.map(tab)}</div>`;
}

/** The switch between the panels that share the open tab. */
export function pages(lab: Playground): unknown {
  const { t, features } = lab;
  const shared = features.offered("panel").filter((entry) => tabOf(entry) === features.tab);
  const options = shared.map(({ name, tab }): Option<string> => [name, t(tab ? `open.${name}` : "page.overview")]);
  if (options.length < 2) return nothing;
  return html`<div class="pages">${segmented(t(`open.${features.tab}`), options, features.panel ?? "", (name) => lab.features.open(name))}</div>`;
}

/** The button that opens the picker, and the chosen model's controls. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Algorithm } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { icon } from "../../views/icons.ts";
import type { Viewer } from "../../views/viewer.ts";

import { settings, singles } from "./settings.ts";
import { algorithmOf, isFolded } from "./specs.ts";

export function pickerButton(viewer: Viewer): TemplateResult {
  const { t } = viewer;
  const { algorithm } = viewer.workspace.scene.model;
  const name = viewer.wording.has(`${algorithm}.name`) ? t(`${algorithm}.name`) : algorithm;
  return html`<button class="picker" aria-haspopup="dialog" aria-label=${t("model.chosen", { name })} @click=${() => viewer.set({ dialog: "models", dialogInput: undefined })}>
    <span>${name}</span>${icon("down")}
  </button>`;
}

export function ideaOf(viewer: Viewer, { name }: Algorithm): string {
  const code = `${name}.idea.${taskOf(viewer.workspace.scene)}`;
  return viewer.t(viewer.wording.has(code) ? code : `${name}.idea`);
}

/** One line of help serves all the settings. Each also keeps its own, for screen readers. */
function allSettings(viewer: Viewer, algorithm: Algorithm): TemplateResult {
  const { t, ui } = viewer;
  const onToggle = ({ target }: Event) =>
    viewer.set({ unfolded: (target as HTMLDetailsElement).open ? algorithm.name : undefined });
  const hint = ui.attended && html`<b>${t(ui.attended.label)}</b> ${t(ui.attended.help)}`;
  const more = html`<details ?open=${ui.unfolded === algorithm.name} @toggle=${onToggle}><summary>${t("model.more")}</summary>${settings(viewer, isFolded)}</details>`;
  return html`<div class="settings ${ui.unfolded === algorithm.name ? "" : "folded"}" @mouseleave=${() => viewer.set({ attended: undefined })}>
    ${settings(viewer, (param) => !isFolded(param))} ${keyed(algorithm.name, more)}
    <p class="hint" aria-hidden=${hint ? "true" : nothing}>${hint ?? ideaOf(viewer, algorithm)}</p>
  </div>`;
}

export function modelPanel(viewer: Viewer): unknown {
  if (!viewer.shows("picker") && !viewer.shows("params")) return undefined;
  const { catalogue, scene } = viewer.workspace;
  const algorithm = algorithmOf(catalogue, scene.model);
  return html`<div class="model">
    ${viewer.shows("picker") && catalogue ? pickerButton(viewer) : nothing}
    ${algorithm && viewer.shows("params") ? allSettings(viewer, algorithm) : singles(viewer)}
  </div>`;
}

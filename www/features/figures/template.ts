/** A figure's template: its view, and then the controls that its author chose. */
import { html, nothing, type TemplateResult } from "lit";
import { isSameJson, type Scene } from "../../scene/scene.ts";
import { icon } from "../../views/icons.ts";
import { figure } from "../../views/plot/figure.ts";

import type { Shell } from "../feature.ts";
import { modelControls } from "../model/settings.ts";
import { notes } from "../scores/notes.ts";

/** Rows are compared by identity, which undo restores. A word that draws the same points again is no edit. */
function isEdited({ group: { baseline }, workspace: { scene } }: Shell): boolean {
  const differs = (name: keyof Scene) => scene[name] !== baseline[name] && !isSameJson(scene[name], baseline[name]);
  const { data, panel: _, ...small } = scene;
  if ((Object.keys(small) as (keyof Scene)[]).some(differs)) return true;
  if (data === baseline.data) return false;
  const areSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
    a === b || (a.length === b.length && a.every((cell, i) => cell === b[i] || isSameJson(cell, b[i])));
  return !(["classes", "y", "test", "x"] as const).every((name) => areSame(data[name], baseline.data[name]));
}

function resetButton(shell: Shell): unknown {
  if (!isEdited(shell)) return nothing;
  const reset = () => {
    shell.workspace.edit(shell.group.baseline);
    // The button is about to go, and would take the keyboard's focus with it.
    shell.host.shadowRoot.querySelector<HTMLElement>(".solo-parts")?.focus({ preventScroll: true });
  };
  return html`<button class="chip reset" title=${shell.t("figure.reset.help")} @click=${reset}>${icon("undo")}${shell.t("figure.reset")}</button>`;
}

export function figureTemplate(shell: Shell, name: string): TemplateResult {
  const { features } = shell;
  const [model, scored] = [modelControls(shell), features.render("scoreboard")];
  const hasPlots = name === "plot" || name === "compare";
  const view = features.hasStage
    ? features.render("stage")
    : figure(shell, shell.plot, features.render("plot"), features.render("key"));
  return html`<div class="solo-parts" tabindex="-1">
      <div class="solo-view">
        ${features.render("banner")}
        <div class="solo-room">${view}</div>
        ${hasPlots ? features.render("toolbar") : nothing}
        ${features.render("under")}
        ${resetButton(shell)}
      </div>
      ${model === nothing && scored === nothing ? nothing : html`<div class="solo-controls">${scored} ${model}</div>`}
    </div>
    ${notes(shell)}`;
}

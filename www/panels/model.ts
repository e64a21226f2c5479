/** The model picker and the chosen model's controls. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Algorithm } from "../engine/types.ts";
import type { Lab } from "../lab/lab.ts";
import { taskOf } from "../scene/scene.ts";
import { type SetSpec, specControls } from "./params.ts";
import { algorithmOf, algorithmsFor, switchedSpec } from "./specs.ts";

/** Buttons where there is room, and a menu where there is not: the styles show one of the two. */
function picker(lab: Lab): TemplateResult {
  const { t, scene } = lab;
  const algorithms = algorithmsFor(lab.catalogue, taskOf(scene));
  const families = [...new Set(algorithms.map(({ family }) => family))];
  const members = (family: string) => algorithms.filter((algorithm) => algorithm.family === family);
  const isChosen = ({ name }: Algorithm) => name === scene.model.algorithm;
  const pick = (algorithm?: Algorithm) =>
    algorithm && !isChosen(algorithm) && lab.edit({ model: switchedSpec(lab, algorithm, taskOf(scene)), step: null });

  const button = (algorithm: Algorithm) =>
    html`<button class="chip" title=${t(`${algorithm.name}.name`)} data-algorithm=${algorithm.name} aria-pressed=${isChosen(algorithm)}
      @click=${() => pick(algorithm)}>${t(`${algorithm.name}.short`)}</button>`;
  const option = (algorithm: Algorithm) =>
    html`<option value=${algorithm.name} .selected=${live(isChosen(algorithm))}>${t(`${algorithm.name}.name`)}</option>`;
  const onChange = (event: Event) =>
    pick(algorithms.find(({ name }) => name === (event.target as HTMLSelectElement).value));
  const chosen = algorithmOf(lab.catalogue, scene.model);
  const idea = [`${chosen?.name}.idea.${taskOf(scene)}`, `${chosen?.name}.idea`].find((code) => lab.wording.has(code));
  return html`<div class="picker">
    <div class="families" role="group" aria-label=${t("model.title")}>
      ${families.map((family) => html`<span>${t(`family.${family}`)}</span><div class="row">${members(family).map(button)}</div>`)}
    </div>
    <select aria-label=${t("model.title")} @change=${onChange}>
      ${families.map((family) => html`<optgroup label=${t(`family.${family}`)}>${members(family).map(option)}</optgroup>`)}
    </select>
    <p class="help">${idea ? t(idea) : nothing}</p>
  </div>`;
}

export function modelPanel(lab: Lab): unknown {
  const hasSingles = lab.host.getAttribute("controls")?.includes("param:");
  if (!lab.shows("picker") && !lab.shows("params") && !hasSingles) return nothing;
  const setSpec: SetSpec = (model, isDrag) => (isDrag ? lab.drag({ model }) : lab.edit({ model }));
  const only = lab.shows("params") ? undefined : (name: string) => lab.shows(`param:${name}`);
  return html`<div class="model">
    ${lab.shows("picker") && lab.catalogue ? picker(lab) : nothing} ${specControls(lab, lab.scene.model, setSpec, only)}
  </div>`;
}

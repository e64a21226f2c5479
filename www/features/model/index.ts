/** The model picker and the chosen model's controls. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Algorithm } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import { type SetSpec, specControls } from "./params.ts";
import { algorithmOf, algorithmsFor, switchedSpec } from "./specs.ts";

/** Buttons where there is room, and a menu where there is not: the styles show one of the two. */
function picker(viewer: Viewer): TemplateResult {
  const { t, workspace } = viewer;
  const { scene } = workspace;
  const algorithms = algorithmsFor(workspace.catalogue, taskOf(scene));
  const families = [...new Set(algorithms.map(({ family }) => family))];
  const members = (family: string) => algorithms.filter((algorithm) => algorithm.family === family);
  const isChosen = ({ name }: Algorithm) => name === scene.model.algorithm;
  const pick = (algorithm?: Algorithm) =>
    algorithm &&
    !isChosen(algorithm) &&
    workspace.edit({ model: switchedSpec(workspace, algorithm, taskOf(scene)), step: null });

  const button = (algorithm: Algorithm) =>
    html`<button class="chip" title=${t(`${algorithm.name}.name`)} data-algorithm=${algorithm.name} aria-pressed=${isChosen(algorithm)}
      @click=${() => pick(algorithm)}>${t(`${algorithm.name}.short`)}</button>`;
  const option = (algorithm: Algorithm) =>
    html`<option value=${algorithm.name} .selected=${live(isChosen(algorithm))}>${t(`${algorithm.name}.name`)}</option>`;
  const onChange = (event: Event) =>
    pick(algorithms.find(({ name }) => name === (event.target as HTMLSelectElement).value));
  const chosen = algorithmOf(workspace.catalogue, scene.model);
  const idea = [`${chosen?.name}.idea.${taskOf(scene)}`, `${chosen?.name}.idea`].find((code) =>
    viewer.wording.has(code),
  );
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

export function modelPanel(viewer: Viewer): unknown {
  const { workspace } = viewer;
  const hasSingles = viewer.host.getAttribute("controls")?.includes("param:");
  if (!viewer.shows("picker") && !viewer.shows("params") && !hasSingles) return nothing;
  const setSpec: SetSpec = (model, isDrag) => (isDrag ? workspace.drag({ model }) : workspace.edit({ model }));
  const only = viewer.shows("params") ? undefined : (name: string) => viewer.shows(`param:${name}`);
  return html`<div class="model">
    ${viewer.shows("picker") && workspace.catalogue ? picker(viewer) : nothing} ${specControls(viewer, workspace.scene.model, setSpec, only)}
  </div>`;
}

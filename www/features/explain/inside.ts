/** The Inside panel: each of the model's views. */
import { html, nothing, type TemplateResult } from "lit";
import type { View } from "../../engine/shown.ts";
import { viewChart } from "../../views/charts/index.ts";
import { rove } from "../../views/model/targets.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Feature, Shell } from "../feature.ts";
import { ModelViews } from "./model-views.ts";
import type { Pointing } from "./pointing.ts";

export { styles, words } from "./model-views.ts";

function table(
  viewer: Viewer,
  { title, header, rows }: Extract<View, { kind: "table" }>,
  pointing: Pointing,
): TemplateResult {
  const { say } = viewer;
  const firstStop = rows.findIndex(({ part }) => part !== null);
  const line = ({ cells: [name, ...cells], strong, part }: (typeof rows)[number], i: number) =>
    html`<tr class="${strong ? "strong" : ""} ${part !== null && pointing.isHeld({ part }) ? "held" : ""}" data-part=${part ?? nothing}>
      <th scope="row">${part === null ? say(name) : html`<button class="term" tabindex=${i === firstStop ? 0 : -1} aria-pressed=${pointing.isHeld({ part })}>${say(name)}</button>`}</th>
      ${cells.map((cell) => html`<td>${say(cell)}</td>`)}
    </tr>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${say(title)}><table class="figures" @keydown=${rove}>
    <thead><tr>${header.map((cell) => html`<th scope="col">${say(cell)}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  // Views can be costly, so the plot's worker is spared them.
  const model = new ModelViews(shell, { hasThumbnails: true, lane: 1 });

  const setter = {
    set: (param: string, value: number) =>
      workspace.drag({ model: { ...workspace.scene.model, [param]: value }, step: null }),
    release: () => workspace.release(),
  };

  function section(view: View): TemplateResult {
    switch (view.kind) {
      case "text":
        return model.titled(
          view,
          view.lines.map((line) => html`<p>${shell.say(line)}</p>`),
        );
      case "table":
        return model.titled(view, table(shell, view, model.pointing));
      case "tree":
      case "gallery":
        return model.diagram(view);
      default:
        return html`<section>${viewChart(view, shell, setter)}</section>`;
    }
  }

  const none = () =>
    html`<section><p>${t(workspace.scene.step === null ? "inside.none" : "inside.notYet")}</p></section>`;

  return {
    update: () => model.update(),
    panel: () => model.render((views) => (views.length > 0 ? views.map(section) : none())),
    frame: () => model.frame(),
    dispose: () => model.dispose(),
  };
}

/** The Inside panel: each of the model's views. */
import { html, nothing } from "lit";
import type { View } from "../../engine/shown.ts";
import { viewChart } from "../../views/charts/index.ts";
import { table } from "../../views/model/table.ts";
import type { Feature, Shell } from "../feature.ts";
import { ModelViews } from "./model-views.ts";

export { styles, words } from "./model-views.ts";

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  // Views can be costly, so the plot's worker is spared them.
  const model = new ModelViews(shell, { hasThumbnails: true, lane: 1 });

  const setter = {
    set: (param: string, value: number) =>
      workspace.drag({ model: { ...workspace.scene.model, [param]: value }, step: null }),
    release: () => workspace.release(),
  };

  function section(view: View): unknown {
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
      case "formulas":
        return nothing;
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

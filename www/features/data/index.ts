/** The data panel: the task, the built-in shapes, the split, and what the plot shows. */
import { html, nothing, type TemplateResult } from "lit";
import type { Source } from "../../data/generate.ts";
import { hasTruth } from "../../scene/draws.ts";
import { cleared, isBlank } from "../../scene/edits.ts";
import type { Layers } from "../../scene/scene.ts";
import { toggle } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Feature, Shell } from "../feature.ts";
import { shapes } from "./shapes.ts";
import { drawAgain, sourceSlider, splitSlider } from "./source.ts";
import { taskSwitch } from "./task.ts";

function otherSources(viewer: Viewer): TemplateResult {
  const { t, workspace } = viewer;
  const { data } = workspace.scene;
  const clear = () => isBlank(data) || workspace.startOver(cleared(workspace.scene));
  return html`<div class="sources">
    ${viewer.isEditable ? html`<button aria-disabled=${isBlank(data) || nothing} @click=${clear}>${t("source.blank")}</button>` : nothing}
    ${viewer.shows("import") ? html`<button aria-haspopup="dialog" @click=${() => viewer.set({ dialog: "import", dialogInput: undefined })}>${t("source.real")}</button>` : nothing}
  </div>`;
}

export function layerToggle(viewer: Viewer, name: keyof Layers): TemplateResult {
  const { layers } = viewer.workspace.scene;
  const ofCurve = `layer.${name}.curve`;
  const code = viewer.workspace.projection.isCurve && viewer.wording.has(ofCurve) ? ofCurve : `layer.${name}`;
  return toggle(viewer.t(code), layers[name], (on) => viewer.workspace.look({ layers: { ...layers, [name]: on } }));
}

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  let showsAllShapes = false;
  const showAllShapes = () => {
    showsAllShapes = true;
    shell.update();
  };
  const noise = (source: Source) =>
    sourceSlider(
      shell,
      source,
      "noise",
      html`<button class="link" @click=${() => drawAgain(shell)}>${t("source.redraw")}</button>`,
    );
  const rarer = (source: Source) =>
    html`${sourceSlider(shell, source, "size")} ${workspace.valueRange ? nothing : sourceSlider(shell, source, "classes")}
      ${sourceSlider(shell, source, "noiseColumns")}`;
  return {
    panel() {
      const { source } = workspace.scene;
      return html`<section class="gallery">${taskSwitch(shell)} ${shapes(shell, showsAllShapes, showAllShapes)} ${otherSources(shell)}</section>
        <section>
          ${source && noise(source)}
          <details>
            <summary>${t(source ? "source.settings" : "split.title")}</summary>
            ${source && rarer(source)} ${splitSlider(shell)}
            ${toggle(t("split.addsTest"), shell.ui.addsTest, (addsTest) => shell.set({ addsTest }))}
          </details>
          <details>
            <summary>${t("layer.title")}</summary>
            ${workspace.valueRange || workspace.projection.isCurve ? nothing : layerToggle(shell, "shading")} ${layerToggle(shell, "overlay")}
            ${hasTruth(workspace.scene) ? [layerToggle(shell, "truth"), layerToggle(shell, "draws")] : nothing}
          </details>
        </section>`;
    },
  };
}

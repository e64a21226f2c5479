/** The controls that a step asks for: those of what its goal reads, and of what its solution changes. */
import { html, nothing } from "lit";
import type { Step } from "../../scene/lesson.ts";
import { isSameJson, type Scene } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import { trainOnChoice } from "../data/columns.ts";
import { sourceSlider, splitSlider } from "../data/source.ts";
import { drawingScores, penChoice } from "../drawing/controls.ts";
import { thresholdSlider } from "../metrics/threshold.ts";
import { pickerButton } from "../model/index.ts";
import { settings } from "../model/settings.ts";
import { mainParam } from "../model/specs.ts";
import { showRegions } from "../projector/reveal.ts";
import { asksForDrawing, reads } from "./goal.ts";

function drawingControls(viewer: Viewer, step: Step): unknown {
  const { t, workspace } = viewer;
  const { regions } = workspace.scene.layers;
  const toggle = html`<button @click=${() => showRegions(workspace, !regions)}>${t(regions ? "drawing.hide" : "reveal.show")}</button>`;
  return html`<div class="guide-drawing">
    ${drawingScores(viewer)}
    <div class="row pens">${penChoice(viewer)}${step.scene.layers.regions ? nothing : toggle}</div>
  </div>`;
}

export function askedControls(viewer: Viewer, step: Step): unknown {
  const { scene: start, solution = start } = step;
  const { model, source } = viewer.workspace.scene;
  const asksFor = (fact: string, of: (scene: Scene) => unknown) =>
    reads({ ...step, keep: [] }, fact) || !isSameJson(of(start), of(solution));
  // Once another algorithm is chosen, every setting differs. Only those that the goal names are then asked for.
  const isSameAlgorithm = start.model.algorithm === solution.model.algorithm;
  // With no solution to tell which control it takes, as in homework, a goal that names none gets the main slider.
  const isOpen =
    !step.solution && step.goal.length > 0 && !step.goal.some(({ fact }) => /^(model|scene|drawing)\./.test(fact));
  const main = isOpen ? mainParam(viewer.workspace, model)?.name : undefined;
  const asksForSetting = (name: string) =>
    (name === main || asksFor(`model.${name}`, (scene) => isSameAlgorithm && scene.model[name])) &&
    (viewer.shows("params") || viewer.shows(`param:${name}`));
  const hasData = viewer.shows("data");
  const sliders = (["noise", "classes", "noiseColumns"] as const).filter(
    (name) =>
      hasData &&
      start.source?.shape === solution.source?.shape &&
      asksFor(`scene.source.${name}`, (scene) => scene.source?.[name]),
  );
  const picks =
    viewer.shows("picker") &&
    (asksFor("model.algorithm", (scene) => scene.model.algorithm) || model.algorithm !== start.model.algorithm);
  return html`<div class="guide-controls">
    ${asksForDrawing(step) ? drawingControls(viewer, step) : nothing}
    ${picks ? pickerButton(viewer) : nothing}
    ${settings(viewer, ({ name }) => asksForSetting(name))}
    ${source && sliders.map((name) => sourceSlider(viewer, source, name))}
    ${hasData && reads(step, "scene.source.size") && source ? sourceSlider(viewer, source, "size") : nothing}
    ${hasData && asksFor("scene.testShare", (scene) => scene.testShare) ? splitSlider(viewer) : nothing}
    ${hasData && asksFor("scene.trainOn", (scene) => scene.trainOn) ? trainOnChoice(viewer) : nothing}
    ${viewer.shows("metrics") && asksFor("scene.threshold", (scene) => scene.threshold) ? thresholdSlider(viewer) : nothing}
  </div>`;
}

/** The decision threshold's slider: in the Scores panel, or under the plot as the `threshold` control. */
import { html, nothing } from "lit";
import { slider, stopsIn } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Feature } from "../feature.ts";

export const words = ["evaluate"];

const THRESHOLDS = stopsIn([0.01, 0.99]);

export function thresholdSlider(viewer: Viewer) {
  const { workspace } = viewer;
  const { threshold } = workspace.scene;
  const reset = html`<button class="link" @click=${() => workspace.edit({ threshold: 0.5 })}>${viewer.t("metrics.reset")}</button>`;
  return slider({
    label: viewer.t("metrics.threshold"),
    stops: THRESHOLDS,
    value: threshold,
    text: viewer.say(threshold, "exact"),
    help: viewer.t("metrics.threshold.help", { class: 1 }),
    beside: threshold === 0.5 ? nothing : reset,
    onInput: (stop) => workspace.drag({ threshold: stop }),
    onRelease: () => workspace.release(),
  });
}

export const create = (viewer: Viewer): Feature => ({
  under: () => (viewer.workspace.scene.data.classes.length === 2 ? thresholdSlider(viewer) : undefined),
});

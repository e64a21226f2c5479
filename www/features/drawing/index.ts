/** The visitor's own boundary: drawn on the plot, scored like a model, and compared with the model once that is revealed. */
import { html, nothing } from "lit";
import { lineOf, sidesOf } from "../../scene/sides.ts";
import type { Feature, Shell } from "../feature.ts";
import { Areas } from "./areas.ts";
import { drawingScores, penChoice, remark } from "./controls.ts";
import { drawMargin, drawStrokes, pixelsOf } from "./ink.ts";
import { Pad } from "./pad.ts";

export { styles } from "./styles.ts";
export const words = ["teaching"];

const keyMark = (kind: string, path: string) =>
  html`<svg class="drawing-key ${kind}" viewBox="0 0 16 11" aria-hidden="true"><path d=${path} /></svg>`;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const [pad, areas] = [new Pad(shell), new Areas(shell)];
  const isDrawing = () => shell.ui.tool === "draw";
  const isHidden = () => !workspace.scene.layers.regions;

  function card(): unknown {
    const done = () => {
      shell.set({ tool: "add" });
      // The button is about to go, and would take the keyboard's focus with it.
      shell.plot.element.focus({ preventScroll: true });
    };
    const stop = isDrawing() ? html`<button @click=${done}>${t("drawing.done")}</button>` : nothing;
    return html`<section class="drawing" aria-label=${t("drawing.yours")}>
      ${drawingScores(shell)}
      ${shell.isEditable ? html`<div class="row pens how-to">${penChoice(shell)}${stop}</div>` : nothing}
      ${remark(shell)}
    </section>`;
  }

  return {
    update() {
      // The picture of one tree or neuron is not the model's answer.
      const showsModel = !isHidden() && !shell.features.hasStage && shell.ui.part === undefined;
      areas.want(showsModel && sidesOf(workspace.scene) !== undefined);
    },
    content: () => (isHidden() ? { predicted: sidesOf(workspace.scene)?.predicted } : {}),
    draw(context, scale) {
      const { drawing } = workspace.scene;
      const [sides, line] = [sidesOf(workspace.scene), lineOf(drawing)];
      if (sides) areas[isHidden() ? "tint" : "hatch"](context, scale, sides);
      if (line && sides?.facts.marginWidth) drawMargin(context, scale, line, sides.facts.marginWidth, shell.palette);
      drawStrokes(context, [...(drawing ?? []).map((stroke) => pixelsOf(stroke, scale)), pad.trail], shell.palette);
    },
    plot: () => (isDrawing() ? pad.render() : undefined),
    key: () =>
      areas.compares
        ? html`<span class="when-wide">${keyMark("", "M0 5.5h16")}${t("drawing.key")}</span>
          <span>${keyMark("differs", "M0 6 6 0M0 11 11 0M5 11 16 0M10 11l6-6")}${t("drawing.differs")}</span>`
        : undefined,
    scores: card,
    under: () => (shell.shows("scores") || shell.features.hasStage ? undefined : card()),
    isCurrent: () => areas.current,
    dispose() {
      pad.dispose();
      areas.stop();
    },
  };
}

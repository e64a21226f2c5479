/** The probe's answer, as a small label in the nearest place that has no points. */
import { html, nothing, type TemplateResult } from "lit";
import type { Position } from "../../scene/scene.ts";
import { iconButton } from "../controls.ts";
import { decisionColour, decisionName, decisionShare, decisionSwatch, type Explained } from "../model/verdict.ts";
import type { Plot } from "../plot/plot.ts";
import type { Viewer } from "../viewer.ts";
import { Aim } from "./aim.ts";
import { Clearings, type Size } from "./clearing.ts";

/** In em: the label's height, what it has besides its words, and the most that they may take. */
const [HEIGHT, TRIM, LONGEST] = [1.85, 2.7, 13];
const BUTTON = 24;
/** On a smaller plot the label is only a name. */
const ROOMY = 420;
/** Room for a support vector's ring, in radii of a point. */
const MARGIN = 2;

export interface Label {
  template: TemplateResult;
  /** The nearest pixel of it to the probe. Undefined if the plot has no room, and the label goes under it. */
  joint: Position | undefined;
}

export class Labeller {
  readonly #viewer: Viewer;
  readonly #plot: Plot;
  readonly #ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  #clearings: { inputs: unknown[]; found: Clearings } | undefined;
  #direction: number | undefined;

  constructor(viewer: Viewer, plot: Plot) {
    this.#viewer = viewer;
    this.#plot = plot;
  }

  /** For a probe at this pixel. */
  label([x, y]: Position, reading: Explained): Label {
    const [viewer, plot] = [this.#viewer, this.#plot];
    const { workspace } = viewer;
    // The Why panel has the words and the numbers, and a button to unpin.
    const isBrief = Aim.of(viewer).staysOn;
    const name = decisionName(viewer, reading);
    const words = isBrief || plot.scale.size < ROOMY ? name : viewer.t("probe.predicts", { label: name });
    const share = isBrief ? "" : decisionShare(viewer, reading);
    const canUnpin = !isBrief && workspace.scene.probe !== null && viewer.tool !== undefined;
    const em = viewer.ui.projector ? Math.max(14, Math.round(plot.scale.size / 34)) : plot.scale.size < ROOMY ? 12 : 14;
    this.#ruler.font = `600 ${em}px ${viewer.palette.font}`;
    // Every share is given the room of the widest, so that the label keeps its size as the probe moves.
    const text = Math.min(LONGEST * em, this.#ruler.measureText(share ? `${words} 00.0%` : words).width);
    const size: Size = [Math.ceil(text + TRIM * em + (canUnpin ? BUTTON - 0.4 * em : 0)), Math.ceil(HEIGHT * em)];
    const place = this.#currentClearings().near([x, y], size, MARGIN * plot.radius, this.#direction);
    this.#direction = place?.direction;
    const [left, top] = place?.corner ?? [0, 0];
    const unpin = () => {
      workspace.look({ probe: null });
      plot.element.focus({ preventScroll: true });
    };
    const style = `left:${left}px;top:${top}px;width:${size[0]}px;height:${size[1]}px;font-size:${em}px;--tone:${decisionColour(viewer, reading)}`;
    const within = (value: number, from: number, length: number) =>
      Math.max(from + 6, Math.min(from + length - 6, value));
    return {
      template: html`<div class="probe-label" .style=${style}>
        <p class="verdict">${decisionSwatch(viewer, reading)}<strong>${words}</strong> ${share ? html`<span>${share}</span>` : nothing}</p>
        ${canUnpin ? iconButton("close", viewer.t("probe.unpin"), unpin) : nothing}
      </div>`,
      joint: place && [within(x, left, size[0]), within(y, top, size[1])],
    };
  }

  #currentClearings(): Clearings {
    const { scale } = this.#plot;
    const { xs, ys } = this.#viewer.workspace.projection;
    const inputs = [xs, ys, scale.size, ...scale.xRange, ...scale.yRange];
    if (!this.#clearings?.inputs.every((input, i) => input === inputs[i]))
      this.#clearings = { inputs, found: new Clearings(xs, ys, scale) };
    return this.#clearings.found;
  }
}

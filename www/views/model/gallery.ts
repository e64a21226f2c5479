/** Thumbnails of a model's parts: side by side, or joined up as a network. */

import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { View } from "../../engine/shown.ts";
import type { Position } from "../../scene/scene.ts";
import { sources } from "../vector/source.ts";
import type { Viewer } from "../viewer.ts";
import { type Holder, rove } from "./targets.ts";

export type Gallery = Extract<View, { kind: "gallery" }>;
type Unit = Gallery["layers"][number][number];
type Images = ReadonlyMap<number, ImageData> | undefined;

/** In hundredths of the diagram's width: the room for a unit and for an input's name, and between two layers. */
const UNIT = [100 / 6, 100 / 6];
const NAME = [25, 9];
const LAYER_GAP = 15;
/** Edges are drawn in this many strengths, each as one path. */
const STRENGTHS = 5;
const FEW_EDGES = 64;

export const isNetwork = ({ layers }: Gallery): boolean => layers.length > 1;

function picture(image: ImageData | undefined): TemplateResult {
  const paint = (element?: Element) => {
    if (!element) return;
    const canvas = Object.assign(element as HTMLCanvasElement, {
      width: image?.width ?? 1,
      height: image?.height ?? 1,
    });
    if (image) canvas.getContext("2d")?.putImageData(image, 0, 0);
    const source = image && sources.get(image);
    if (source) sources.set(canvas, source);
  };
  return html`${guard([image], () => html`<canvas ${ref(paint)}></canvas>`)}`;
}

/** The layers run down the page. A long one takes several lines, so that its units need not shrink. */
function arrange({ layers }: Gallery) {
  let top = 0;
  const places = layers.map((layer) => {
    const [width, height] = layer[0].part === null ? NAME : UNIT;
    const lines = Math.ceil(layer.length / Math.round(100 / width));
    const line = (i: number) => Math.floor((i * lines) / layer.length);
    const start = (index: number) => Math.ceil((index * layer.length) / lines);
    const layerTop = top;
    top += lines * height + LAYER_GAP;
    return layer.map((_, i): Position => {
      const count = start(line(i) + 1) - start(line(i));
      const pitch = lines > 1 ? width : Math.min(1.6 * width, 100 / count);
      return [50 + (i - start(line(i)) - (count - 1) / 2) * pitch, layerTop + (line(i) + 0.5) * height];
    });
  });
  return { places, height: top - LAYER_GAP };
}

/** With `only`, just the edges into and out of that part. */
function edges({ layers, weights }: Gallery, places: Position[][], only?: number): TemplateResult<2>[] {
  const paths = new Map<number, string>();
  weights.forEach((joins, l) => {
    const largest = Math.max(...joins.map(Math.abs));
    // In a dense layer only the strongest few stand out, or it would be one blot.
    const contrast = only === undefined && joins.length > FEW_EDGES ? 3 : 1;
    joins.forEach((weight, i) => {
      const [from, to] = [i % layers[l].length, Math.floor(i / layers[l].length)];
      const isShown = only === undefined || layers[l][from].part === only || layers[l + 1][to].part === only;
      if (!weight || !isShown) return;
      const strength = Math.sign(weight) * Math.ceil(STRENGTHS * (Math.abs(weight) / largest) ** contrast);
      const [[x0, y0], [x1, y1]] = [places[l][from], places[l + 1][to]];
      const middle = (y0 + y1) / 2;
      paths.set(strength, `${paths.get(strength) ?? ""}M${x0} ${y0}C${x0} ${middle} ${x1} ${middle} ${x1} ${y1}`);
    });
  });
  return [...paths].map(([strength, path]) => {
    const share = Math.abs(strength) / STRENGTHS;
    return svg`<path class=${strength < 0 ? "negative" : ""} d=${path} stroke-width=${0.4 + 2.2 * share ** 2} opacity=${only === undefined ? 0.08 + 0.7 * share ** 1.5 : 0.9} />`;
  });
}

export function gallery(viewer: Viewer, view: Gallery, images: Images, pointing: Holder): TemplateResult {
  const { t, say, ui } = viewer;
  const first = view.layers.flat().find(({ part }) => part !== null);
  const thumbnail = (unit: Unit, style = "") => {
    const [{ part }, caption] = [unit, say(unit.caption)];
    if (part === null) return html`<span class="unit named" title=${caption} .style=${style}>${caption}</span>`;
    return html`<button class="unit ${ui.part === part ? "pointed" : ""}" data-part=${part} tabindex=${unit === first ? 0 : -1}
      title=${caption} aria-pressed=${pointing.isHeld({ part })} .style=${style}>
      ${picture(images?.get(part))}<span class=${isNetwork(view) ? "unseen" : ""}>${caption}</span>
    </button>`;
  };
  if (!isNetwork(view)) {
    return html`<div class="gallery" role="toolbar" aria-label=${say(view.title)} @keydown=${rove}>${view.layers[0].map((unit) => thumbnail(unit))}</div>
      ${view.ownScale && !viewer.workspace.projection.isCurve ? html`<p class="help">${t("inside.gallery.grey")}</p>` : nothing}
      <p class="help how-to">${t("inside.gallery.help")}</p>`;
  }
  const { places, height } = arrange(view);
  const placed = (unit: Unit, l: number, i: number) =>
    thumbnail(unit, `left:${places[l][i][0]}%;top:calc(${places[l][i][1] / height} * 100%)`);
  return html`<div class="network" role="toolbar" aria-label=${say(view.title)} .style=${`aspect-ratio:100/${height}`} @keydown=${rove}>
      <svg viewBox="0 0 100 ${height}" preserveAspectRatio="none" aria-hidden="true">
        <g opacity=${ui.part === undefined ? 1 : 0.2}>${guard([view], () => edges(view, places))}</g>
        ${ui.part === undefined ? nothing : edges(view, places, ui.part)}
      </svg>
      ${view.layers.map((layer, l) => layer.map((unit, i) => placed(unit, l, i)))}
    </div>
    <p class="help"><i class="edge-key"></i>${t("inside.positive")} <i class="edge-key negative"></i>${t("inside.negative")} <span class="how-to">${t(viewer.workspace.projection.isCurve ? "inside.network.curves" : "inside.network.help")}</span></p>`;
}

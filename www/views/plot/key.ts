/** The key under a plot: what its colours and marks stand for. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { CROSS, classSwatch, shapeOf, swatchOf } from "../marks.ts";
import type { Viewer } from "../viewer.ts";

/** In digits: the width of a line of the key beside a large plot, of a swatch with its gaps, and of the longest name. */
const [LINE, SWATCH, LONGEST_NAME] = [62, 4, 20];
const PHONE_BRUSHES = 17;

/** About how many digits wide a text is. */
export const widthOf = (text: string): number =>
  text.replace(/\p{Script=Han}/gu, "00").length - (text.includes(".") ? 0.5 : 0);

/** The toolbar's brushes name the classes, except on a projector. */
export const namesClasses = (viewer: Viewer): boolean => !viewer.shows("tools") || viewer.ui.projector;

/** Whether a class is named by more than a letter or two. */
export const hasWordyNames = ({ workspace }: Viewer): boolean =>
  workspace.scene.data.classes.some((label) => widthOf(`${label}`) > 2);

/** Whether a phone's toolbar lacks the room for the names, and leaves them to the key. */
export const hasLongNames = (viewer: Viewer): boolean =>
  hasWordyNames(viewer) &&
  viewer.workspace.scene.data.classes.reduce<number>((sum, label) => sum + SWATCH + widthOf(`${label}`), 0) >
    PHONE_BRUSHES;

export function classKey({ palette, workspace }: Viewer, when = ""): unknown {
  return workspace.scene.data.classes.map(
    (label, i) =>
      html`<span class="named-class ${when}" title=${label}>${classSwatch(palette, i)}<b>${label}</b></span>`,
  );
}

/** The lines to leave for the key where the plot takes the height that remains. */
export function keyLines(viewer: Viewer, more: readonly string[] = []): number {
  const { scene, projection } = viewer.workspace;
  const names = [viewer.t("plot.test"), viewer.t("plot.wrong"), projection.column(0).name, ...more];
  names.push(...(namesClasses(viewer) ? scene.data.classes.map(String) : [viewer.t("plot.train")]));
  return Math.ceil(names.reduce((sum, name) => sum + SWATCH + Math.min(widthOf(name), LONGEST_NAME), 0) / LINE);
}

function ramp({ say, palette, workspace }: Viewer, [low, high]: readonly number[]): TemplateResult {
  const stops = Array.from({ length: 11 }, (_, i) => palette.valueColour(i / 10));
  return html`<span>${workspace.scene.data.target} ${say(low)}
    <span class="ramp" .style=${`background:linear-gradient(90deg,${stops})`}></span>${say(high)}</span>`;
}

/** It lists only the marks that can appear. Solid points need a word only beside hollow ones, and with no class named. */
export function key(viewer: Viewer, more: unknown): TemplateResult {
  const { valueRange, scene, projection } = viewer.workspace;
  const entry = (code: string, mark: TemplateResult<2>, when = "") =>
    html`<span class=${when}>${swatchOf(mark)}${viewer.t(code)}</span>`;
  const hasTest = scene.annotation.testPoints && projection.all.test.includes(1);
  const isNamed = valueRange ? !projection.isCurve : namesClasses(viewer);
  const standsIn = !isNamed && hasLongNames(viewer);
  const crossed = svg`<path d=${CROSS} transform="scale(1.25)" stroke="var(--lab-ink)" stroke-width=".26" /><circle r=".8" fill="currentColor" stroke="var(--lab-surface)" stroke-width=".2" />`;
  return html`<div class="key">
    ${isNamed ? (valueRange ? ramp(viewer, valueRange) : classKey(viewer)) : nothing}
    ${standsIn ? classKey(viewer, "when-narrow") : nothing}
    ${hasTest && !isNamed ? entry("plot.train", svg`<path d=${shapeOf(0)} fill="currentColor" />`, standsIn ? "when-wide" : "") : nothing}
    ${hasTest ? entry("plot.test", svg`<path d=${shapeOf(0)} fill="none" stroke="currentColor" stroke-width=".4" />`) : nothing}
    ${valueRange || !(scene.layers.regions || scene.drawing) || scene.data.x.length === 0 ? nothing : entry("plot.wrong", crossed)}
    ${more}
  </div>`;
}

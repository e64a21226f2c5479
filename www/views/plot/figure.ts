/** A plot with its axes and key. */
import { html, nothing, type TemplateResult } from "lit";
import { formatFull } from "../../engine/numbers.ts";
import { showsShape } from "../../scene/draws.ts";
import { span } from "../../scene/view.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { ticks } from "../scale.ts";
import type { Viewer } from "../viewer.ts";
import { key, keyLines, widthOf } from "./key.ts";
import type { Plot } from "./plot.ts";

/** Labels along an axis, each with its place as a share of the way from the low end. */
function axisTicks(workspace: Workspace, plot: Plot, axis: number): [share: number, label: string][] {
  const scores = axis === 1 && plot.curve?.ticks;
  if (scores) return scores;
  const range = axis ? workspace.scene.view.yRange : workspace.scene.view.xRange;
  const { categories } = workspace.projection.column(axis);
  const { size } = plot.scale;
  const write = (value: number) => formatFull(value, 1e7);
  const longest = Math.max(...ticks(range, 8).map((value) => write(value).length), 4);
  const room = Math.max(2, Math.floor(size / (categories ? 40 : 18 + 9 * longest)));
  // One tick alone gives no scale.
  const numbers = ticks(range, ticks(range, room).length < 2 ? 2 * room : room);
  const values = categories
    ? [...categories.keys()].filter((i) => i % Math.ceil(span(range) / room) === 0 && i > range[0] && i < range[1])
    : numbers;
  return values.map((value) => [(value - range[0]) / span(range), categories?.[value] ?? write(value)]);
}

export const axisName = (workspace: Workspace, plot: Plot, axis: number): string =>
  (axis === 1 && plot.curve?.axisName) || workspace.projection.column(axis).name;

function axis(workspace: Workspace, plot: Plot, index: number): TemplateResult {
  const labels = axisTicks(workspace, plot, index);
  // Labels too long to stand beside the y axis are turned to run along it. A narrow figure has room for fewer.
  const longest = index === 1 ? Math.max(0, ...labels.map(([, label]) => widthOf(label))) : 0;
  const length = longest > 4 ? "turned" : longest > 2.5 ? "long" : longest > 2 ? "medium" : "";
  const tick = ([share, label]: [number, string]) =>
    html`<span .style=${`--at:${share * 100}%;--room:${100 / labels.length}%`}><i></i><span>${label}</span></span>`;
  return html`<div class="ticks ${"xy"[index]} ${length}" aria-hidden="true">${labels.map(tick)}</div>`;
}

/** What the model sees besides the axes. */
function sliceInWords(viewer: Viewer): string {
  const { t } = viewer;
  const { projection, scene } = viewer.workspace;
  const { isSlice, isCurve, at, all } = projection;
  const others = [...at.keys()].filter((column) => !scene.view.axes.includes(column));
  const cells = others.slice(0, 6).map((column) => `${all.columns[column].name} = ${viewer.say(at[column], "exact")}`);
  if (!isSlice) return isCurve && others.length > 0 ? t("plot.oneColumn") : "";
  if (scene.source?.noiseColumns && showsShape(scene)) return t("plot.noise", { count: others.length });
  return t(isCurve ? "plot.curveSlice" : "plot.slice", {
    cells: cells.join(", ") + (others.length > cells.length ? ", …" : ""),
  });
}

/** Says which slice this is, and how many rows cannot be drawn. */
export function caveatsInWords(viewer: Viewer): string {
  const { t } = viewer;
  const { projection, scene } = viewer.workspace;
  const { xs, ys, all } = projection;
  let hidden = 0;
  for (let row = 0; row < xs.length; row++)
    if (Number.isNaN(xs[row] + ys[row]) && (scene.annotation.testPoints || !all.test[row])) hidden++;
  return [sliceInWords(viewer), hidden ? t("plot.hidden", { count: hidden }) : ""].join(" ").trim();
}

/** `over` lies on the plot's square, and `keyed` is added to its key. */
export function figure(viewer: Viewer, plot: Plot, over: unknown = nothing, keyed: unknown = nothing): TemplateResult {
  const { t, workspace } = viewer;
  const { scene } = workspace;
  const { stale, progress } = plot.fit;
  plot.element.setAttribute("aria-label", t(plot.curve ? "curve.label" : "plot.label", { count: scene.data.x.length }));
  const caveats = caveatsInWords(viewer);
  const [xName, yName] = [0, 1].map((index) => axisName(workspace, plot, index));
  return html`<div class="figure ${caveats ? "has-caveats" : ""}" .style=${`--key-lines:${keyLines(
    viewer,
    plot.curve?.legend.map(([, label]) => label),
  )}`}>
    <div class="frame">
      ${plot.element}
      ${scene.data.x.length === 0 ? html`<p class="invite">${t("plot.invite")}</p>` : nothing}
      ${stale ? html`<progress aria-label=${t("plot.working")} .value=${progress}></progress>` : nothing}
      ${over}
      <p class="key-help" id="key-help">${t("plot.keys")}</p>
    </div>
    ${axis(workspace, plot, 0)} ${axis(workspace, plot, 1)}
    <div class="axis-name y ${yName.length < 2 ? "upright" : ""}">${yName}</div>
    <div class="foot ${xName.length < 2 ? "brief" : ""}">${key(viewer, [plot.curve?.key(), keyed])}<div class="axis-name">${xName}</div></div>
    ${caveats ? html`<p class="caveats" title=${caveats}>${caveats}</p>` : nothing}
  </div>`;
}

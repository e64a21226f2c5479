/** The data panel: the task, the built-in shapes, the split, and what the plot shows. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { completeSource, generate, SHAPES, SOURCE_LIMITS, type Source } from "../../data/generate.ts";
import { CLASS_SHAPES } from "../../data/shapes.ts";
import type { Task } from "../../engine/types.ts";
import { redrawn, withShape } from "../../scene/draws.ts";
import { type Layers, taskOf } from "../../scene/scene.ts";
import { fitRanges } from "../../scene/view.ts";
import { slider, stopsIn, toggle } from "../../views/controls.ts";
import { Scale } from "../../views/scale.ts";
import type { Viewer } from "../../views/viewer.ts";
import { ask, PLOT_LANE } from "../../worker/pool.ts";
import type { Feature, Shell } from "../feature.ts";
import { holdOut } from "../scores/index.ts";
import { columnControls } from "./columns.ts";
import { taskSwitch } from "./task.ts";

const THUMBNAIL = 40;

/** One path of dots for each colour. */
function thumbnail(viewer: Viewer, shape: string, task: Task): TemplateResult {
  const isValues = task === "regress";
  const source = completeSource({ shape, size: isValues || CLASS_SHAPES[shape].pieces(2, 0)[0].box ? 560 : 170 }, task);
  const data = generate({ ...source, noise: source.noise * 0.6 }, task, 0);
  const scale = new Scale(fitRanges(data, [0, 1]), THUMBNAIL);
  const paths = new Map<string, string>();
  data.x.forEach(([x, y], row) => {
    const label = data.y[row];
    const colour = isValues
      ? viewer.palette.valueColour(Math.round(Number(label) * 10) / 10)
      : viewer.palette.classColour(data.classes.indexOf(label));
    paths.set(colour, `${paths.get(colour) ?? ""}M${scale.x(Number(x)).toFixed(1)} ${scale.y(Number(y)).toFixed(1)}h0`);
  });
  return html`<svg viewBox="0 0 ${THUMBNAIL} ${THUMBNAIL}" aria-hidden="true" stroke-linecap="round" stroke-width=${isValues ? 3.4 : 2.1}>
    ${[...paths].map(([colour, path]) => svg`<path d=${path} stroke=${colour} />`)}
  </svg>`;
}

function shapes(viewer: Viewer): TemplateResult {
  const { workspace } = viewer;
  const task = taskOf(workspace.scene);
  const button = (shape: string) => {
    const name = viewer.t(`shape.${shape}`);
    return html`<button title=${name} aria-label=${name} aria-pressed=${workspace.scene.source?.shape === shape} @click=${() => workspace.startOver(withShape(workspace.scene, shape))}>
      ${guard([shape, viewer.palette], () => thumbnail(viewer, shape, task))}
    </button>`;
  };
  return html`<div class="shapes" role="group" aria-label=${viewer.t("source.title")}>${Object.keys(SHAPES[task]).map(button)}</div>`;
}

const importButton = (viewer: Viewer) =>
  viewer.shows("import")
    ? html`<button aria-haspopup="dialog" @click=${() => viewer.set({ dialog: "import" })}>${viewer.t("source.real")}</button>`
    : nothing;

/** Runs an edit with a seed that has not been used before. */
function withFreshSeed(viewer: Viewer, edit: (seed: number) => void): void {
  viewer.attempt(async () => {
    const seed = await ask("freshSeed", {}, { lane: PLOT_LANE, signal: viewer.workspace.signal });
    if (seed !== undefined) edit(seed % 1e6);
  });
}

export const drawAgain = (viewer: Viewer): void =>
  withFreshSeed(
    viewer,
    (seed) =>
      viewer.workspace.scene.source &&
      viewer.workspace.edit(redrawn(viewer.workspace.scene, { ...viewer.workspace.scene.source, seed })),
  );

function sourceControls(viewer: Viewer, source: Source): TemplateResult {
  const { t, say, workspace } = viewer;
  const control = (name: "size" | "noise" | "classes", stops: readonly number[]) =>
    slider({
      label: t(`source.${name}`),
      stops,
      value: source[name],
      text: say(source[name]),
      onInput: (value) => workspace.drag(redrawn(workspace.scene, { ...source, [name]: value })),
      onRelease: () => workspace.release(),
    });
  return html`<div class="field-head">
      <h2>${t(`shape.${source.shape}`)}</h2>
      <button @click=${() => drawAgain(viewer)}>${t("source.redraw")}</button>
    </div>
    ${control("size", stopsIn([10, SOURCE_LIMITS.size[1]], { log: true, whole: true }))}
    ${control("noise", stopsIn(SOURCE_LIMITS.noise))}
    ${workspace.valueRange ? nothing : control("classes", stopsIn(SOURCE_LIMITS.classes, { whole: true }))}`;
}

export function layerToggle(viewer: Viewer, name: keyof Layers): TemplateResult {
  const { layers } = viewer.workspace.scene;
  return toggle(viewer.t(`layer.${name}`), layers[name], (on) =>
    viewer.workspace.look({ layers: { ...layers, [name]: on } }),
  );
}

export function create(shell: Shell): Feature {
  const { workspace } = shell;
  let splitSeed: number | undefined;
  const { t, say } = shell;
  const reshuffle = (seed: number) => {
    splitSeed = seed;
    workspace.edit(holdOut(workspace, workspace.scene.testShare, seed));
  };
  const split = () =>
    slider({
      label: t("split.share"),
      stops: Array.from({ length: 17 }, (_, i) => i / 20),
      value: workspace.scene.testShare,
      text: say(workspace.scene.testShare, "percent"),
      beside: html`<button class="link" @click=${() => withFreshSeed(shell, reshuffle)}>${t("split.again")}</button>`,
      onInput: (share) => workspace.drag(holdOut(workspace, share, splitSeed ?? workspace.scene.source?.seed ?? 1)),
      onRelease: () => workspace.release(),
    });
  return {
    panel: () => html`${columnControls(shell)}
      <section>${taskSwitch(shell)} ${shapes(shell)} <div class="sources">${importButton(shell)}${shell.features.render("sources")}</div> ${workspace.scene.source ? sourceControls(shell, workspace.scene.source) : nothing}</section>
      <section>${split()} ${toggle(t("split.addsTest"), shell.ui.addsTest, (addsTest) => shell.set({ addsTest }))}</section>
      <section>
        ${workspace.valueRange ? nothing : layerToggle(shell, "shading")} ${layerToggle(shell, "overlay")}
        ${workspace.scene.source && !workspace.valueRange ? [layerToggle(shell, "truth"), layerToggle(shell, "draws")] : nothing}
      </section>`,
  };
}

/** The data panel: the task, the built-in shapes, the split, and what the plot shows. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { completeSource, generate, SHAPES, SOURCE_LIMITS, type Source } from "../data/generate.ts";
import { CLASS_SHAPES } from "../data/shapes.ts";
import type { Task } from "../engine/types.ts";
import type { Feature } from "../lab/features.ts";
import type { Lab } from "../lab/lab.ts";
import { Scale } from "../plot/scale.ts";
import { redrawn, withShape } from "../scene/draws.ts";
import { type Layers, taskOf } from "../scene/scene.ts";
import { fitRanges } from "../scene/view.ts";
import { ask, PLOT_LANE } from "../worker/pool.ts";
import { columnControls } from "./columns.ts";
import { slider, stopsIn, toggle } from "./controls.ts";
import { holdOut } from "./scores.ts";
import { taskSwitch } from "./task.ts";

const THUMBNAIL = 40;

/** One path of dots for each colour. */
function thumbnail(lab: Lab, shape: string, task: Task): TemplateResult {
  const isValues = task === "regress";
  const source = completeSource({ shape, size: isValues || CLASS_SHAPES[shape].pieces(2, 0)[0].box ? 560 : 170 }, task);
  const data = generate({ ...source, noise: source.noise * 0.6 }, task, 0);
  const scale = new Scale(fitRanges(data, [0, 1]), THUMBNAIL);
  const paths = new Map<string, string>();
  data.x.forEach(([x, y], row) => {
    const label = data.y[row];
    const colour = isValues
      ? lab.palette.valueColour(Math.round(Number(label) * 10) / 10)
      : lab.palette.classColour(data.classes.indexOf(label));
    paths.set(colour, `${paths.get(colour) ?? ""}M${scale.x(Number(x)).toFixed(1)} ${scale.y(Number(y)).toFixed(1)}h0`);
  });
  return html`<svg viewBox="0 0 ${THUMBNAIL} ${THUMBNAIL}" aria-hidden="true" stroke-linecap="round" stroke-width=${isValues ? 3.4 : 2.1}>
    ${[...paths].map(([colour, path]) => svg`<path d=${path} stroke=${colour} />`)}
  </svg>`;
}

function shapes(lab: Lab): TemplateResult {
  const task = taskOf(lab.scene);
  const button = (shape: string) => {
    const name = lab.t(`shape.${shape}`);
    return html`<button title=${name} aria-label=${name} aria-pressed=${lab.scene.source?.shape === shape} @click=${() => lab.startOver(withShape(lab.scene, shape))}>
      ${guard([shape, lab.palette], () => thumbnail(lab, shape, task))}
    </button>`;
  };
  return html`<div class="shapes" role="group" aria-label=${lab.t("source.title")}>${Object.keys(SHAPES[task]).map(button)}</div>`;
}

const importButton = (lab: Lab) =>
  lab.shows("import")
    ? html`<button aria-haspopup="dialog" @click=${() => lab.set({ dialog: "import" })}>${lab.t("source.real")}</button>`
    : nothing;

/** Runs an edit with a seed that has not been used before. */
function withFreshSeed(lab: Lab, edit: (seed: number) => void): void {
  lab.attempt(async () => {
    const seed = await ask("freshSeed", {}, { lane: PLOT_LANE, signal: lab.signal });
    if (seed !== undefined) edit(seed % 1e6);
  });
}

export const drawAgain = (lab: Lab): void =>
  withFreshSeed(lab, (seed) => lab.scene.source && lab.edit(redrawn(lab.scene, { ...lab.scene.source, seed })));

function sourceControls(lab: Lab, source: Source): TemplateResult {
  const { t, say } = lab;
  const control = (name: "size" | "noise" | "classes", stops: readonly number[]) =>
    slider({
      label: t(`source.${name}`),
      stops,
      value: source[name],
      text: say(source[name]),
      onInput: (value) => lab.drag(redrawn(lab.scene, { ...source, [name]: value })),
      onRelease: () => lab.release(),
    });
  return html`<div class="field-head">
      <h2>${t(`shape.${source.shape}`)}</h2>
      <button @click=${() => drawAgain(lab)}>${t("source.redraw")}</button>
    </div>
    ${control("size", stopsIn([10, SOURCE_LIMITS.size[1]], { log: true, whole: true }))}
    ${control("noise", stopsIn(SOURCE_LIMITS.noise))}
    ${lab.valueRange ? nothing : control("classes", stopsIn(SOURCE_LIMITS.classes, { whole: true }))}`;
}

export function layerToggle(lab: Lab, name: keyof Layers): TemplateResult {
  const { layers } = lab.scene;
  return toggle(lab.t(`layer.${name}`), layers[name], (on) => lab.look({ layers: { ...layers, [name]: on } }));
}

export function create(lab: Lab): Feature {
  let splitSeed: number | undefined;
  const { t, say } = lab;
  const reshuffle = (seed: number) => {
    splitSeed = seed;
    lab.edit(holdOut(lab, lab.scene.testShare, seed));
  };
  const split = () =>
    slider({
      label: t("split.share"),
      stops: Array.from({ length: 17 }, (_, i) => i / 20),
      value: lab.scene.testShare,
      text: say(lab.scene.testShare, "percent"),
      beside: html`<button class="link" @click=${() => withFreshSeed(lab, reshuffle)}>${t("split.again")}</button>`,
      onInput: (share) => lab.drag(holdOut(lab, share, splitSeed ?? lab.scene.source?.seed ?? 1)),
      onRelease: () => lab.release(),
    });
  return {
    panel: () => html`${columnControls(lab)}
      <section>${taskSwitch(lab)} ${shapes(lab)} <div class="sources">${importButton(lab)}${lab.features.render("sources")}</div> ${lab.scene.source ? sourceControls(lab, lab.scene.source) : nothing}</section>
      <section>${split()} ${toggle(t("split.addsTest"), lab.ui.addsTest, (addsTest) => lab.set({ addsTest }))}</section>
      <section>
        ${lab.valueRange ? nothing : layerToggle(lab, "shading")} ${layerToggle(lab, "overlay")}
        ${lab.scene.source && !lab.valueRange ? [layerToggle(lab, "truth"), layerToggle(lab, "draws")] : nothing}
      </section>`,
  };
}

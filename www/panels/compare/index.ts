/** Several models side by side, on the same editable points. */
import { css, html, nothing, type TemplateResult } from "lit";
import { replaced } from "../../engine/lists.ts";
import type { Spec } from "../../engine/types.ts";
import type { Feature } from "../../lab/features.ts";
import type { Lab } from "../../lab/lab.ts";
import { caveatsInWords } from "../../plot/figure.ts";
import { Plot } from "../../plot/plot.ts";
import { MAX_COMPARED, taskOf } from "../../scene/scene.ts";
import { PLOT_LANE, SIDE_LANES } from "../../worker/pool.ts";
import { iconButton, type Option, select } from "../controls.ts";
import { headline } from "../scores.ts";
import { algorithmOf, paramCode } from "../specs.ts";
import { firstLineUp, lineUp, titleOf, variableParams, varied } from "./lineups.ts";

export const words = ["compare"];

export const styles = css`
  .tiles { --caption: 3.3em; --tile: calc(100cqw / 2 - 8px); display: flex; flex-wrap: wrap; justify-content: center; align-content: center; gap: 4px 8px; }
  .tiles figure { width: var(--tile); margin: 0; position: relative; }
  @supports (width: round(down, 1px, 1px)) {
    .tiles figure { width: round(down, var(--tile), 2px); }
  }
  .tiles figcaption { display: flex; flex-wrap: wrap; align-items: center; align-content: end; justify-content: space-between; gap: 0 6px; height: var(--caption); overflow: hidden; white-space: nowrap; }
  .tiles figcaption button { display: block; max-width: 100%; min-height: 24px; padding: 0; border: 0; background: none; overflow: hidden; text-overflow: ellipsis; font-size: 1.08em; font-weight: 650; outline-offset: -2px; }
  .tiles figcaption span { color: var(--lab-muted); font-variant-numeric: tabular-nums; font-size: clamp(0.75em, var(--tile) / 16, 0.92em); padding-right: 4px; }
  .tiles figcaption b { color: var(--lab-ink); font-size: 1.08em; }
  .tiles .chosen .plot { box-shadow: 0 0 0 2px var(--lab-accent); }
  .tiles .note { position: absolute; inset: auto 4px 4px; max-height: 70%; overflow: hidden; font-size: 0.9em; pointer-events: none; }
  .lineup { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  .lineup :is(th, td) { padding: 0 2px; text-align: right; font-weight: 400; }
  .lineup tr > :first-child { text-align: left; overflow-wrap: anywhere; }
  .lineup thead { color: var(--lab-muted); font-size: 0.92em; }
  .lineup .square { width: 24px; height: 24px; min-height: 0; }
  .lineup .best { font-weight: 700; color: var(--lab-accent); }
  @container lab (width >= 1040px) {
    :host .lab.lab.deep.open-compare { --panel: 18em; }
    .tiles { --tile: var(--largest); height: 100%; }
  }
`;

/** The largest tile with which `count` of them fit the room, as a CSS length. */
function largestTile(count: number): string {
  const inColumns = (columns: number) =>
    `min(100cqw / ${columns} - 8px, 100cqh / ${Math.ceil(count / columns)} - var(--caption) - 4px)`;
  return `max(${Array.from({ length: count }, (_, i) => inColumns(i + 1))})`;
}

export function create(lab: Lab): Feature {
  const { t } = lab;
  const plots: Plot[] = [];
  let specs: readonly Spec[] = [];
  /** The tile that the model's controls edit. */
  let chosen = -1;
  let seen = lab.scene;

  const set = (compare: readonly Spec[]) =>
    lab.edit({ compare, model: compare.includes(lab.scene.model) ? lab.scene.model : compare[0], step: null });

  /** An edit to the scene's model is an edit to its tile. Any other change finds the tile again. */
  function follow(): void {
    const { scene } = lab;
    const isEdit = scene.compare === seen.compare && scene.model !== seen.model && !specs.includes(scene.model);
    if (isEdit && chosen >= 0 && scene.compare.length > 0)
      lab.look({ compare: replaced(scene.compare, chosen, scene.model) });
    seen = lab.scene;
    specs = seen.compare.length > 0 ? seen.compare : lab.catalogue ? firstLineUp(lab) : [];
    chosen = specs.indexOf(seen.model);
    if (chosen < 0) chosen = specs.findIndex((spec) => JSON.stringify(spec) === JSON.stringify(seen.model));
  }

  const scoreOf = (i: number, which: "train" | "test") =>
    headline(lab, lab.scene.layers.regions ? plots[i].painter.outcome?.[which] : undefined);

  function tile(spec: Spec, i: number): TemplateResult {
    const { element, painter } = plots[i];
    const title = titleOf(lab, spec, specs);
    element.setAttribute("aria-label", title);
    const score = (which: "train" | "test") => html`${t(`plot.${which}`)} <b>${scoreOf(i, which)}</b>`;
    return html`<figure class=${i === chosen ? "chosen" : ""}>
      <figcaption>
        <button title=${title} aria-current=${i === chosen || nothing} @click=${() => lab.edit({ compare: specs, model: spec, step: null })}>${title}</button>
        <span>${score("train")} · ${score("test")}</span>
      </figcaption>
      ${element} ${painter.error ? html`<p class="note refusal">${lab.say(painter.error)}</p>` : nothing}
    </figure>`;
  }

  function table(): TemplateResult {
    const tested = plots.map(
      ({ painter: { outcome } }) => outcome?.test.accuracy ?? outcome?.test.r2 ?? Number.NEGATIVE_INFINITY,
    );
    const row = (spec: Spec, i: number) => {
      const title = titleOf(lab, spec, specs);
      const isBest = lab.scene.layers.regions && Number.isFinite(tested[i]) && tested[i] === Math.max(...tested);
      return html`<tr>
        <th scope="row">${title}</th><td>${scoreOf(i, "train")}</td><td class=${isBest ? "best" : ""}>${scoreOf(i, "test")}</td>
        <td>${iconButton("close", t("compare.remove", { title }), () => set(specs.filter((_, other) => other !== i)), { disabled: specs.length <= 2 })}</td>
      </tr>`;
    };
    return html`<table class="lineup">
      <thead><tr><th>${t("model.title")}</th><th>${t("plot.train")}</th><th>${t("plot.test")}</th><td></td></tr></thead>
      <tbody>${specs.map(row)}</tbody>
    </table>`;
  }

  function panel(): TemplateResult {
    const everyModel = lineUp(lab, () => true);
    const preset = (label: string, members: Spec[]) =>
      members.length < 2 ? nothing : html`<button class="chip" @click=${() => set(members)}>${label}</button>`;
    const families = new Set(lab.catalogue?.algorithms.map(({ family }) => family));
    const algorithm = algorithmOf(lab.catalogue, lab.scene.model);
    const additions: Option<Spec | undefined>[] = [
      [undefined, t("compare.add")],
      [{ ...lab.scene.model }, t("compare.copy")],
      ...everyModel.map((spec): Option<Spec> => [spec, lab.say(spec.algorithm, "algorithm")]),
    ];
    const add = (spec?: Spec) => spec && lab.edit({ compare: [...specs, spec], model: spec, step: null });
    return html`<section>
        <h2>${t("compare.models")}</h2>
        <div class="row">
          ${preset(t("compare.all"), everyModel)}
          ${[...families].map((family) =>
            preset(
              t(`family.${family}`),
              lineUp(lab, (other) => other.family === family),
            ),
          )}
        </div>
        <h2>${t("compare.vary", { algorithm: algorithm ? t(`${algorithm.name}.short`) : "" })}</h2>
        <div class="row">${algorithm && variableParams(lab).map((param) => preset(t(paramCode(lab, algorithm, param)), varied(lab, param)))}</div>
      </section>
      <section>
        ${table()} ${specs.length < MAX_COMPARED ? select(t("compare.add"), additions, undefined, add) : nothing}
        <p class="help">${t("compare.help")}</p>
        <p class="help">${t("compare.axes", { x: lab.projection.column(0).name, y: lab.projection.column(1).name })} ${caveatsInWords(lab)}</p>
      </section>`;
  }

  return {
    update() {
      follow();
      for (const plot of plots.splice(specs.length)) plot.dispose();
      // The plot's own worker has little else to do now, so it takes a share.
      while (plots.length < specs.length)
        plots.push(new Plot(lab, PLOT_LANE + ((plots.length + 1) % (SIDE_LANES + 1))));
      const task = taskOf(lab.scene);
      for (const [i, plot] of plots.entries()) plot.request({ spec: { ...specs[i], task } });
    },
    frame() {
      for (const plot of plots) plot.draw();
    },
    stage: () =>
      html`<div class="tiles" .style=${`--largest:${largestTile(specs.length || 1)}`}>${specs.map(tile)}</div>`,
    panel,
    isCurrent: () => plots.every((plot) => plot.current) && (plots.length > 0 || lab.plot.painter.error !== undefined),
    dispose() {
      for (const plot of plots) plot.dispose();
    },
  };
}

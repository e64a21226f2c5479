/** Several models side by side, on the same editable points. */
import { css, html, nothing, type TemplateResult } from "lit";
import { replaced } from "../../engine/lists.ts";
import type { Spec } from "../../engine/types.ts";
import { MAX_COMPARED } from "../../scene/scene.ts";
import { chosenTile } from "../../scene/settle.ts";
import { iconButton } from "../../views/controls.ts";
import { icon } from "../../views/icons.ts";
import { classSwatch } from "../../views/marks.ts";
import { isExplained } from "../../views/model/verdict.ts";
import { caveatsInWords } from "../../views/plot/figure.ts";
import { classKey, hasLongNames, namesClasses } from "../../views/plot/key.ts";
import { legend } from "../../views/probe/legend.ts";
import { PLOT_LANE, SIDE_LANES } from "../../worker/pool.ts";
import type { Feature, Shell } from "../feature.ts";
import { algorithmOf, paramCode, rememberModel } from "../model/specs.ts";
import type { OnPick } from "../picker/index.ts";
import { headline } from "../scores/headline.ts";
import { costStyles, costTable } from "./costs.ts";
import { firstLineUp, lineUp, titleOf, variableParams, varied } from "./lineups.ts";
import { isProbing, Tile } from "./tile.ts";

export const words = ["compare", "adjusted", "models"];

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
  .tiles small { position: absolute; inset: calc(var(--caption) * 1.25 + 1px) 4px auto; font-size: 0.8em; color: var(--lab-muted); overflow: hidden; white-space: nowrap; text-overflow: ellipsis; pointer-events: none; }
  .tiles .note { position: absolute; inset: auto 4px 4px; max-height: 70%; overflow: hidden; font-size: 0.9em; pointer-events: none; }
  .lineup { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  .lineup :is(th, td) { padding: 0 2px; text-align: right; font-weight: 400; }
  .lineup tr > :first-child { text-align: left; overflow-wrap: anywhere; }
  .lineup thead { color: var(--lab-muted); font-size: 0.92em; }
  .lineup .square { width: 24px; height: 24px; min-height: 0; }
  .lineup .icon { vertical-align: middle; }
  .lineup .best { font-weight: 700; color: var(--lab-accent); }
  ${costStyles}
  @container lab (width >= 1040px) {
    :host .lab.lab.deep.open-compare { --panel: 19.5em; }
    .tiles { --tile: var(--largest); height: 100%; }
  }
`;

/** The largest tile with which `count` of them fit the room, as a CSS length. */
function largestTile(count: number): string {
  const inColumns = (columns: number) =>
    `min(100cqw / ${columns} - 8px, var(--room-height, 100cqh) / ${Math.ceil(count / columns)} - var(--caption) - 4px)`;
  return `max(${Array.from({ length: count }, (_, i) => inColumns(i + 1))})`;
}

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const tiles: Tile[] = [];
  let specs: readonly Spec[] = [];
  /** The tile that the model's controls edit. */
  let chosen = -1;
  let seen = workspace.scene;

  function set(
    compare: readonly Spec[],
    model = compare[chosenTile({ ...workspace.scene, compare })] ?? compare[0],
  ): void {
    rememberModel(workspace);
    workspace.edit({ compare, model });
  }

  /** The first line-up is made from the scene's model, so it is written down before an edit to that can change it. */
  function follow(): void {
    const { compare, model, data } = workspace.scene;
    const isFirst = compare.length === 0 && seen.compare.length === 0 && chosen >= 0;
    if (isFirst && data === seen.data && model !== seen.model)
      workspace.look({ compare: replaced(specs, chosen, model) });
    seen = workspace.scene;
    specs = seen.compare.length > 0 ? seen.compare : workspace.catalogue ? firstLineUp(workspace) : [];
    chosen = chosenTile({ compare: specs, model });
  }

  /** With whatever of the scene's threshold and step applies to it. */
  function title(i: number): string {
    const { threshold, step, plot } = tiles[i];
    const steps = plot.fit.outcome?.steps ?? 0;
    return [
      titleOf(shell, specs[i], specs),
      ...(threshold === 0.5 || workspace.scene.data.classes.length !== 2
        ? []
        : [t("adjusted.threshold", { threshold })]),
      ...(step === null || step >= steps ? [] : [t("adjusted.step", { step, steps })]),
    ].join(" · ");
  }

  const scoreOf = (i: number, which: "train" | "test") => headline(shell, tiles[i].outcome?.[which]);

  function figure(spec: Spec, i: number): TemplateResult {
    const { element, fit, curve } = tiles[i].plot;
    const name = title(i);
    element.setAttribute("aria-label", name);
    const score = (which: "train" | "test") => html`${t(`plot.${which}`)} <b>${scoreOf(i, which)}</b>`;
    return html`<figure class=${i === chosen ? "chosen" : ""}>
      <figcaption>
        <button title=${name} aria-current=${i === chosen || nothing} @click=${() => i === chosen || set(specs, spec)}>${name}</button>
        <span>${score("train")} · ${score("test")}</span>
      </figcaption>
      ${element} ${curve?.axisName && fit.outcome ? html`<small>${curve.axisName}</small>` : nothing} ${fit.error ? html`<p class="note refusal">${shell.say(fit.error)}</p>` : nothing}
    </figure>`;
  }

  function answerAtProbe({ probe: { reading } }: Tile): unknown {
    if (!isExplained(reading)) return "–";
    const { decision } = reading.explanation;
    const index = reading.asked.data.classes.indexOf(decision);
    if (index < 0) return shell.say(decision);
    return html`<span>${classSwatch(shell.palette, index)} ${decision}</span>`;
  }

  function table(): TemplateResult {
    const tested = tiles.map(({ outcome }) => outcome?.test.accuracy ?? outcome?.test.r2 ?? Number.NEGATIVE_INFINITY);
    const hasProbe = workspace.scene.probe !== null || shell.tool === "probe";
    const row = (tile: Tile, i: number) => {
      const isBest = Number.isFinite(tested[i]) && tested[i] === Math.max(...tested);
      return html`<tr>
        <th scope="row">${title(i)}</th><td>${scoreOf(i, "train")}</td><td class=${isBest ? "best" : ""}>${scoreOf(i, "test")}</td>
        ${hasProbe ? html`<td class="at-probe">${answerAtProbe(tile)}</td>` : nothing}
        <td>${iconButton("close", t("compare.remove", { title: title(i) }), () => set(specs.filter((_, other) => other !== i)), { disabled: specs.length <= 2 })}</td>
      </tr>`;
    };
    return html`<table class="lineup">
      <thead><tr><th>${t("model.title")}</th><th>${t("plot.train")}</th><th>${t("plot.test")}</th>${hasProbe ? html`<th title=${t("compare.probe")}>${icon("probe")}<span class="unseen">${t("compare.probe")}</span></th>` : nothing}<td></td></tr></thead>
      <tbody>${tiles.map(row)}</tbody>
    </table>`;
  }

  /** A scene from elsewhere may compare models that its own is not among. */
  function absentNote(): unknown {
    if (chosen >= 0 || specs.length === 0 || !(shell.shows("scores") || shell.shows("params"))) return nothing;
    return html`<div class="note"><p>${t("compare.absent", { algorithm: workspace.scene.model.algorithm })}</p></div>`;
  }

  function key(): TemplateResult {
    const curveKey = tiles[0]?.plot.curve?.key(tiles.flatMap(({ plot }) => plot.curve?.legend ?? []));
    const shapes = isProbing(shell) ? tiles.flatMap(({ probe }) => probe.reading?.shapes ?? []) : [];
    return html`<div class="key">${namesClasses(shell) ? classKey(shell) : hasLongNames(shell) ? classKey(shell, "when-narrow") : nothing}${curveKey}${shell.features.render("key")}</div>${shapes.length > 0 ? html`<details><summary>${t("probe.legend")}</summary>${legend(shell, shapes)}</details>` : nothing}`;
  }

  function panel(): TemplateResult {
    const everyModel = lineUp(workspace, () => true);
    const preset = (label: string, members: Spec[]) =>
      members.length < 2 ? nothing : html`<button class="chip" @click=${() => set(members)}>${label}</button>`;
    const families = new Set(workspace.catalogue?.algorithms.map(({ family }) => family));
    const algorithm = algorithmOf(workspace.catalogue, workspace.scene.model);
    const add: OnPick = (spec) => {
      const copy = { ...spec };
      set([...specs, copy], copy);
    };
    const addButton = html`<button aria-haspopup="dialog" @click=${() => shell.set({ dialog: "models", dialogInput: add })}>${t("compare.add")}</button>`;
    return html`<section>
        <h2>${t("compare.models")}</h2>
        <div class="row">
          ${preset(t("compare.all"), everyModel)}
          ${[...families].map((family) =>
            preset(
              t(`family.${family}`),
              lineUp(workspace, (other) => other.family === family),
            ),
          )}
        </div>
        <h2>${t("compare.vary", { algorithm: algorithm ? t(`${algorithm.name}.short`) : "" })}</h2>
        <div class="row">${algorithm && variableParams(workspace).map((param) => preset(t(paramCode(shell, algorithm, param)), varied(workspace, param)))}</div>
      </section>
      <section>
        ${absentNote()} ${table()} ${specs.length < MAX_COMPARED ? addButton : nothing}
        ${key()} ${costTable(shell, tiles, title)}
        <p class="help">${t("compare.help")}</p>
        <p class="help">${t("compare.axes", { x: workspace.projection.column(0).name, y: workspace.projection.column(1).name })} ${caveatsInWords(shell)}</p>
      </section>`;
  }

  return {
    update() {
      follow();
      for (const tile of tiles.splice(specs.length)) tile.dispose();
      // The plot's own worker has little else to do now, so it takes a share.
      while (tiles.length < specs.length)
        tiles.push(new Tile(shell, PLOT_LANE + ((tiles.length + 1) % (SIDE_LANES + 1))));
      for (const [i, tile] of tiles.entries()) tile.show(specs[i], i === chosen, i === 0);
      const isQuiet =
        shell.features.panel === "compare" && !workspace.isDragging && tiles.every((tile) => tile.current);
      for (const tile of tiles) tile.measure(isQuiet);
    },
    frame() {
      for (const { plot } of tiles) plot.draw();
    },
    stage: () =>
      html`<div class="tiles" .style=${`--largest:${largestTile(specs.length || 1)}`}>${specs.map(figure)}</div>`,
    plots: () => tiles.map(({ plot }) => plot),
    panel,
    isCurrent: () => tiles.every((tile) => tile.current) && (tiles.length > 0 || workspace.fit.error !== undefined),
    dispose() {
      for (const tile of tiles) tile.dispose();
    },
  };
}

/** Forest analysis of the whole table, whatever model the plot shows. */

import { css, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { SceneData } from "../../data/rows.ts";
import type { AnalysisName, AnalysisRequest, AnalysisResult } from "../../engine/analysis.ts";
import type { Algorithm, Message, Param, Spec } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { chartingStyles, progress, refusalNote } from "../../views/charts/charting.ts";
import { Latest } from "../../worker/latest.ts";
import { loadModule } from "../../worker/load.ts";
import { ask, type InputOf } from "../../worker/pool.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";
import { fields } from "../model/params.ts";
import { interactions, selection } from "./columns.ts";
import { cluster, fill, proximity } from "./rows.ts";

export const words = ["explain", "evaluate"];
export const styles = [
  chartingStyles,
  css`
    .panel.forest .figures caption { padding-top: 6px; font-weight: 600; text-align: left; }
    .panel.forest .figures + .help { margin-top: 4px; }
    .panel.forest .figures td { padding-block: 2px; }
    .panel.forest .chart { --chart-height: 18em; }
  `,
];

const SAMPLE_ROWS = 2000;
/** These choose columns for a model, so they must not see its test rows. */
const OF_COLUMNS: readonly string[] = ["selection", "interactions"];
/** The plot needs two columns. */
const FEWEST_COLUMNS = 2;

/** The analyses as the owner of their parameters' words. */
const OWNER = { name: "analysis", family: "analysis" } as Algorithm;

class ForestPanel implements Feature {
  readonly #shell: Shell;
  readonly #workspace: Workspace;
  readonly #job: Latest<"analyse">;
  #module: WebAssembly.Module | undefined;
  #tables: { name: AnalysisName; params: Param[] }[] = [];
  #name: AnalysisName;
  readonly #settings: Record<string, Partial<Spec>> = {};
  /** How many rows to take, once the visitor has agreed to a sample of a table of so many. */
  #sample: { size: number; of: number } | undefined;
  #progress = 0;
  #found: { result: AnalysisResult; input: InputOf<"analyse"> } | undefined;
  #keptColumns: number | undefined;

  /** The data whose findings are on screen. */
  #shownFor: SceneData | undefined;
  /** An edit is rendered a frame later, and until then the old findings must not act on the new data. */
  readonly #dropIfStale = {
    capture: true,
    handleEvent: (event: Event) => this.#shownFor !== this.#workspace.scene.data && event.stopPropagation(),
  };

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#workspace = shell.workspace;
    this.#name = shell.workspace.scene.data.features.length > FEWEST_COLUMNS ? "selection" : "proximity";
    this.#job = new Latest("analyse", {
      onChange: shell.update,
      onUpdate: (update, input) => {
        this.#progress = typeof update === "number" ? update : 0;
        if (typeof update !== "number") this.#found = { result: update, input };
        this.#keptColumns = undefined;
        shell.update();
      },
    });
    shell.attempt(async () => {
      const module = await loadModule("analysis.wasm");
      this.#tables = (await ask("analysisTables", { module }, { signal: shell.workspace.signal })) ?? [];
      this.#module = module;
      shell.update();
    });
  }

  get #sampleSize(): number | null {
    const agreed = this.#sample?.of === this.#workspace.scene.data.x.length && !OF_COLUMNS.includes(this.#name);
    return agreed ? (this.#sample?.size ?? null) : null;
  }

  update(): void {
    if (!this.#module) return;
    const { scene, projection } = this.#workspace;
    const request = {
      ...this.#settings[this.#name],
      ...(this.#name === "selection" && { minColumns: FEWEST_COLUMNS }),
      analysis: this.#name,
      forest: { task: taskOf(scene), seed: scene.model.seed },
    } as AnalysisRequest;
    const everyRow = !OF_COLUMNS.includes(this.#name);
    this.#job.want({ module: this.#module, data: projection.all, request, everyRow, sample: this.#sampleSize });
  }

  panel(): unknown {
    const shell = this.#shell;
    if (!this.#module) return nothing;
    const name = this.#name;
    const choose = (other: AnalysisName) => () => {
      this.#name = other;
      shell.update();
    };
    const set = ({ algorithm: _, ...settings }: Spec) => {
      this.#settings[name] = settings;
      shell.update();
    };
    const table = this.#tables.find((other) => other.name === name)?.params ?? [];
    const params = table.filter((param) => !param.rare && param.name !== "minColumns");
    return html`<section>
        <div class="row" role="group" aria-label=${shell.t("findings.analysis")}>
          ${this.#tables.map(({ name: other }) => html`<button class="chip" aria-pressed=${other === name} @click=${choose(other)}>${shell.t(`analysis.${other}.name`)}</button>`)}
        </div>
        <p class="help">${shell.t(`analysis.${name}.idea`)}</p>
        ${fields(shell, OWNER, params, { algorithm: name, ...this.#settings[name] }, set)}
      </section>
      <section @click=${this.#dropIfStale} @pointerdown=${this.#dropIfStale} @keydown=${this.#dropIfStale}>${this.#outcome()}</section>`;
  }

  dispose(): void {
    this.#job.stop();
  }

  #offerToSample({ code, params }: Message): unknown {
    if (code !== "limit.analysisRows") return nothing;
    const size = Math.min(SAMPLE_ROWS, Number(params.limit));
    const agree = () => {
      this.#sample = { size, of: this.#workspace.scene.data.x.length };
      this.#shell.update();
    };
    return html`<button @click=${agree}>${this.#shell.t("findings.sample", { count: size })}</button>`;
  }

  /** Findings name rows and columns by number, so those of other data are never shown. */
  #outcome(): unknown {
    const shell = this.#shell;
    const { error, current } = this.#job;
    this.#shownFor = shell.workspace.scene.data;
    if (!current) return progress(shell, this.#progress);
    if (error || !this.#found) return refusalNote(shell, error, error && this.#offerToSample(error));
    const { result, input } = this.#found;
    const said = result.notes.map((note) => shell.say(note));
    if (input.sample) said.push(shell.t("findings.sampled", { shown: input.sample, count: input.data.targets.length }));
    if (input.request.analysis === "fill" && input.request.unlabelled === false) said.push(shell.t("findings.leaks"));
    const inputs = [
      result,
      this.#keptColumns,
      shell.workspace.selection,
      shell.workspace.scene.view.axes,
      shell.wording,
    ];
    return html`${said.map((text) => html`<div class="note"><p>${text}</p></div>`)}
      ${guard(inputs, () => this.#findings(result))}`;
  }

  #findings(result: AnalysisResult): unknown {
    const shell = this.#shell;
    if ("pairs" in result) return interactions(shell, result);
    if ("outlierScores" in result) return proximity(shell, result);
    if ("clusters" in result) return cluster(shell, result);
    if ("cells" in result) return fill(shell, result);
    return selection(shell, result, this.#keptColumns, (size) => {
      this.#keptColumns = size;
      shell.update();
    });
  }
}

export const create = (shell: Shell): Feature => new ForestPanel(shell);

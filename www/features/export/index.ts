/** The export dialog: a picture of any view, the predictions, a tree's rules and a scikit-learn script. */

import { css, html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message, Spec } from "../../engine/types.ts";
import { layoutOf, unlabelledRows } from "../../export/predictions.ts";
import { needsSummary, pythonScript, type Script } from "../../export/python/script.ts";
import { gapsOf, treeRules } from "../../export/rules.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import { download } from "../../views/download.ts";
import { ask } from "../../worker/pool.ts";
import { askTables } from "../../worker/tables/client.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { editorStyles } from "../annotation/editor.ts";
import type { Feature, Shell } from "../feature.ts";
import { laneOfFit } from "../figures/lane.ts";
import { algorithmOf } from "../model/specs.ts";
import { PictureSection, pictureStyles } from "./picture.ts";

export const words = ["export", "explain", "tables", "evaluate"];

const sectionStyles = css`
  dialog.export section { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: center; gap: 6px 12px; }
  dialog.export section + section { padding-top: 12px; border-top: 1px solid var(--lab-line); }
  dialog.export section > :nth-child(n + 3) { grid-column: 1 / -1; }
  dialog.export section > .row { justify-content: end; }
  dialog.export pre { max-height: 11em; margin: 0; padding: 8px 10px; overflow: auto; border-radius: 7px; background: var(--lab-ground); font: 0.92em / 1.45 ui-monospace, Menlo, Consolas, monospace; }
`;

export const styles = [sectionStyles, pictureStyles, editorStyles];

/** How much of a long text its preview shows. */
const PREVIEW_LETTERS = 8000;

class ExportDialog implements Feature {
  readonly #shell: Shell;
  readonly #workspace: Workspace;
  readonly #picture: PictureSection;
  #life = new AbortController();
  #scene: Scene | undefined;
  /** Null once it is known that there is none. */
  #script: Script | null | undefined;
  #rules: string | undefined;
  #isWriting = false;
  #copied: string | undefined;
  #refusal: Message | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#workspace = shell.workspace;
    this.#picture = new PictureSection(shell);
  }

  update(): void {
    const { scene, catalogue } = this.#workspace;
    this.#picture.update();
    // The annotation is no part of the files below.
    const isAsBefore = Object.entries(scene).every(
      ([name, value]) => name === "annotation" || value === this.#scene?.[name as keyof Scene],
    );
    if (isAsBefore || !catalogue) return;
    this.#life.abort();
    this.#life = new AbortController();
    this.#scene = scene;
    this.#script = this.#rules = this.#refusal = undefined;
    if (!scene.data.test.includes(false)) return;
    void this.#attempt(() => this.#writeScript());
    if (algorithmOf(catalogue, scene.model)?.hasRules && scene.layers.regions)
      void this.#attempt(() => this.#writeRules());
  }

  dispose(): void {
    this.#picture.dispose();
    this.#life.abort();
  }

  dialog(): TemplateResult {
    const { t, say } = this.#shell;
    const { fit, scene } = this.#workspace;
    const refusal = this.#refusal;
    const hasModel = scene.data.test.includes(false) && !fit.error;
    return html`
      ${refusal ? html`<div class="note refusal" role="alert"><p>${say(refusal)}</p></div>` : nothing}
      ${this.#picture.render()}
      ${this.#section(
        "csv",
        html`<button ?disabled=${!hasModel || !scene.layers.regions} aria-disabled=${this.#isWriting || nothing} @click=${() => this.#isWriting || this.#attempt(() => this.#saveCsv())}>
          ${this.#isWriting ? t("export.writing") : t("export.save", { type: "CSV" })}
        </button>`,
        scene.layers.regions ? nothing : html`<p class="help">${t("reveal.shut")}</p>`,
      )}
      ${this.#rules ? this.#textSection("rules", "rules.txt", this.#rules, () => this.#rules ?? "") : nothing}
      ${hasModel ? this.#scriptSection() : nothing}`;
  }

  #section(name: string, buttons: unknown, below: unknown = nothing, help = `export.${name}.help`): TemplateResult {
    const { t } = this.#shell;
    return html`<section aria-label=${t(`export.${name}`)}>
      <div><h3>${t(`export.${name}`)}</h3><p class="help">${t(help)}</p></div>
      <div class="row">${buttons}</div>
      ${below}
    </section>`;
  }

  #textSection(name: string, file: string, preview: string, text: () => string, notes: string[] = []): TemplateResult {
    const { t, update } = this.#shell;
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(text());
        this.#copied = name;
      } catch {
        this.#refusal = { code: "export.noClipboard", params: {} };
      }
      update();
    };
    const save = () => download(file, new Blob([text()], { type: "text/plain" }));
    return this.#section(
      name,
      html`<button aria-live="polite" @click=${copy}>${t(this.#copied === name ? "export.copied" : "export.copy")}</button>
        <button @click=${save}>${t("export.save", { type: file.slice(file.indexOf(".")) })}</button>`,
      html`${notes.map((note) => html`<div class="note"><p>${note}</p></div>`)}
        <pre tabindex="0">${preview.length > PREVIEW_LETTERS ? `${preview.slice(0, PREVIEW_LETTERS)}…` : preview}</pre>`,
    );
  }

  #scriptSection(): unknown {
    const { t } = this.#shell;
    const { scene } = this.#workspace;
    const script = this.#script;
    if (!script) return script === null ? this.#section("script", nothing, nothing, "export.script.none") : nothing;
    const notes = [...script.caveats, ...(scene.step !== null ? [t("export.script.finished")] : [])];
    return this.#textSection("script", "model.py", script.code, script.text, notes);
  }

  /** The page's own notices are behind the dialog, so a refusal is shown here. */
  async #attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!isMessage(error)) throw error;
      this.#refusal = error;
    } finally {
      this.#shell.update();
    }
  }

  async #writeScript(): Promise<void> {
    const { wording } = this.#shell;
    const { scene, projection } = this.#workspace;
    const { signal } = this.#life;
    const complete = async (given: Spec): Promise<Spec | undefined> => {
      const [spec] = (await ask("checkSpecs", { specs: [given] }, { signal })) ?? [];
      return spec?.base ? { ...spec, base: await complete({ ...(spec.base as Spec), task: spec.task }) } : spec;
    };
    const spec = await complete(scene.model);
    const { data } = projection;
    const used = spec && needsSummary(spec) ? await ask("fitted", { data, spec: scene.model }, { signal }) : {};
    if (!spec || signal.aborted) return;
    this.#script = pythonScript(spec, data, { ...used, threshold: scene.threshold }, wording) ?? null;
  }

  async #writeRules(): Promise<void> {
    const { wording } = this.#shell;
    const { scene, projection } = this.#workspace;
    const request = { data: projection.data, spec: scene.model, step: scene.step };
    const nodes = await ask("treeNodes", request, { lane: laneOfFit(this.#workspace), signal: this.#life.signal });
    if (nodes) this.#rules = treeRules(nodes, taskOf(scene) === "regress", scene.threshold, wording, gapsOf(scene));
  }

  async #saveCsv(): Promise<void> {
    const { wording, update } = this.#shell;
    const { scene, projection } = this.#workspace;
    const { model: spec, step, threshold } = scene;
    const { signal } = this.#life;
    const data = projection.all;
    this.#isWriting = true;
    update();
    try {
      const unlabelled = scene.data.sheet?.unlabelled.map((row) => projection.modelRow(row)) ?? [];
      const answers = await ask(
        "answers",
        { data: projection.data, spec, step, threshold, others: unlabelledRows(projection.data, unlabelled) },
        { lane: laneOfFit(this.#workspace), signal },
      );
      const layout = layoutOf(scene.data, wording);
      const file = answers && (await askTables("write", { data, ...answers, ...layout }, signal));
      if (file) download("predictions.csv", file);
    } finally {
      this.#isWriting = false;
    }
  }
}

export const create = (shell: Shell): Feature => new ExportDialog(shell);

/** The train and test scores, the confusion matrix, and what the engine has to say. */
import { html, nothing, type TemplateResult } from "lit";
import { splitRows } from "../../data/split.ts";
import { isMessage } from "../../engine/error.ts";
import type { Message, Metrics } from "../../engine/types.ts";
import { iconButton } from "../../views/controls.ts";
import { classSwatch } from "../../views/marks.ts";
import type { Viewer } from "../../views/viewer.ts";
import { isDownloadLate } from "../../worker/downloads.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Shell } from "../feature.ts";
import { algorithmOf } from "../model/specs.ts";

/** A matrix with more classes than this does not fit beside the scores, and is folded below them. */
const MAX_BESIDE = 3;

/** Accuracy, or R² for regression. */
export function headline(viewer: Viewer, metrics: Metrics | undefined): string {
  if (metrics?.r2 != null) return viewer.say(metrics.r2, "score");
  return viewer.say(metrics?.accuracy ?? null, "percent");
}

/** The scores and notes of the plot's model, unless its regions are hidden for a class to guess. */
export const revealed = ({ scene, fit }: Workspace) => (scene.layers.regions ? fit.outcome : undefined);

/** Whether there may be an adjustment to name beside the scores. */
export function isAdjusted({ scene, catalogue }: Workspace): boolean {
  const { model, threshold, step, trainOn, view, data } = scene;
  const params = catalogue?.shared.concat(algorithmOf(catalogue, model)?.params ?? []);
  const hasFolded = params?.some(({ name, rare }) => rare && name in model);
  return Boolean(
    hasFolded ||
      !scene.annotation.testPoints ||
      model.scale ||
      view.at ||
      data.weights ||
      threshold !== 0.5 ||
      step !== null ||
      trainOn === "axes",
  );
}

export function scoresInWords(viewer: Viewer): string {
  const outcome = revealed(viewer.workspace);
  if (!outcome) return "";
  const figures = { train: headline(viewer, outcome.train), test: headline(viewer, outcome.test) };
  return viewer.t(viewer.workspace.valueRange ? "scores.spokenR2" : "scores.spoken", figures);
}

export function confusionMatrix(viewer: Viewer, { confusion }: Metrics, caption: string): TemplateResult {
  const { t, palette } = viewer;
  const { scene } = viewer.workspace;
  const most = Math.max(1, ...confusion.flat());
  const name = (i: number, code: string) => t(code, { label: scene.data.classes[i] ?? "" });
  const head = (i: number, code: string) =>
    html`${classSwatch(palette, i)}<span class="unseen">${name(i, code)}</span>`;
  const shortName = (i: number) => html`<span class="class-name" aria-hidden="true">${scene.data.classes[i]}</span>`;
  const cell = (count: number, isHit: boolean) =>
    html`<td class=${count === 0 ? "none" : isHit ? "hit" : "miss"} .style=${`--share:${count / most}`}>${count}</td>`;
  return html`<table class="confusion" title=${t("scores.axes")}>
    <caption>${caption}</caption>
    <tr><td class="corner"></td>${confusion.map((_, i) => html`<th scope="col" title=${name(i, "scores.predicted")}>${head(i, "scores.predicted")}</th>`)}</tr>
    ${confusion.map((row, i) => html`<tr><th scope="row" title=${name(i, "scores.actual")}>${shortName(i)}${head(i, "scores.actual")}</th>${row.map((count, j) => cell(count, i === j))}</tr>`)}
  </table>`;
}

export function holdOut(workspace: Workspace, testShare: number, seed: number) {
  const { data } = workspace.scene;
  return { testShare, data: { ...data, test: splitRows(data.y, data.classes.length > 0, testShare, seed) } };
}

export function scores(shell: Shell): TemplateResult {
  const { t, say, workspace } = shell;
  const { scene, valueRange } = workspace;
  // On a large table the test score comes first, and the earlier model's training score must not stand beside it.
  const early = scene.layers.regions ? workspace.fit.earlyTestOf(workspace.request) : undefined;
  const stale = workspace.fit.stale && !early;
  const shown = early ? { test: early, train: undefined } : revealed(workspace);
  const offersSplit = shown?.test.rows === 0 && Number(shown.train?.rows) >= 4 && shell.tool;
  const detail = ({ rmse, rows }: Metrics) =>
    rmse === null ? t("scores.points", { count: rows }) : t("scores.rmse", { rmse });
  const tile = (which: "train" | "test") => html`<div class="score ${which}">
    <span>${t(`scores.${which}${valueRange ? "R2" : ""}`)}</span>
    <strong>${shown && !shown[which] ? "…" : headline(shell, shown?.[which])}</strong>
    ${
      which === "test" && offersSplit
        ? html`<button class="link" @click=${() => workspace.edit(holdOut(workspace, scene.testShare || 0.25, 1))}>${t("scores.holdOut", { share: say(scene.testShare || 0.25, "percent") })}</button>`
        : html`<span class="detail">${shown?.[which] ? detail(shown[which]) : "\u00a0"}</span>`
    }
  </div>`;
  const tested = shown && shown.test.rows > 0 && !(shell.ui.scoresTraining && shell.features.panel === "metrics");
  const caption = t(tested ? "scores.testMatrix" : "scores.trainMatrix");
  const counted = shown?.[tested ? "test" : "train"];
  const matrix = counted && !valueRange ? confusionMatrix(shell, counted, caption) : nothing;
  const isLarge = scene.data.classes.length > MAX_BESIDE;
  return html`<div class="scores ${stale ? "stale" : ""}" tabindex="-1">
    ${tile("train")} ${tile("test")}
    ${isLarge ? html`<details><summary>${t("scores.matrix")}</summary><div class="scroll" tabindex="0">${matrix}</div></details>` : matrix}
  </div>${shell.features.render("scores")}`;
}

/** Offers to thin the training rows down to a model's limit. */
function offerToSample(viewer: Viewer, { code, params }: Message): unknown {
  const { workspace } = viewer;
  if (code !== "limit.modelRows") return nothing;
  const { model } = workspace.scene;
  const kept =
    ((1 - Number(model.thin ?? 0)) * (Number(params.limit) - workspace.scene.data.classes.length)) /
    Number(params.count);
  const sample = () => workspace.edit({ model: { ...model, thin: Math.ceil(1000 * (1 - kept)) / 1000 } });
  return html`<button @click=${sample}>${viewer.t("model.sample")}</button>`;
}

/** Offers to scale the columns where their units spoil a fit, or that of an ensemble's learner. */
function offerToScale(viewer: Viewer, note: Message): unknown {
  if ((isMessage(note.params.note) ? note.params.note : note).params.remedy !== "scale") return nothing;
  const scale = () => viewer.workspace.edit({ model: { ...viewer.workspace.scene.model, scale: "standard" } });
  return html`<button @click=${scale}>${viewer.t("model.scale")}</button>`;
}

export function notes(viewer: Viewer): TemplateResult {
  const { say, t, ui, workspace } = viewer;
  const { scene } = workspace;
  const { error } = workspace.fit;
  const isAllTest = scene.data.x.length > 0 && !workspace.projection.data.test.includes(0);
  const said = [...(revealed(workspace)?.notes ?? []), ...(isAllTest ? [{ code: "plot.allTest", params: {} }] : [])];
  const dismiss = iconButton("close", t("page.dismiss"), () => viewer.set({ notice: undefined }));
  return html`<div class="notes ${ui.notice || error ? "refuses" : ""}" role="status">
    ${ui.notice && ui.notice.code !== error?.code ? html`<div class="note refusal"><p>${say(ui.notice)}</p>${dismiss}</div>` : nothing}
    ${error ? html`<div class="note refusal"><p>${say(error)}</p>${offerToSample(viewer, error)}</div>` : nothing}
    ${isDownloadLate() ? html`<div class="note"><p>${t("page.lateEngine")}</p></div>` : nothing}
    ${said.map((note) => html`<div class="note"><p>${say(note)}</p>${offerToScale(viewer, note)}</div>`)}
  </div>`;
}

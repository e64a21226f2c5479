/** The train and test scores, and the confusion matrix. */
import { html, nothing, type TemplateResult } from "lit";
import { splitRows } from "../../data/split.ts";

import type { Metrics } from "../../engine/types.ts";

import { classSwatch } from "../../views/marks.ts";
import type { Viewer } from "../../views/viewer.ts";

import type { Workspace } from "../../workspace/workspace.ts";
import type { Shell } from "../feature.ts";
import { headline, revealed } from "./headline.ts";

/** A matrix with more classes than this does not fit beside the scores, and is folded below them. */
const MAX_BESIDE = 3;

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

/** What the engine has to say, and what can be done about it. */
import { html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { iconButton } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import { isDownloadLate } from "../../worker/downloads.ts";
import { revealed } from "./headline.ts";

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
  const [error, notice] = [workspace.fit.error, ui.notice].map((refusal) =>
    refusal && (viewer.hasModelWords || viewer.wording.has(refusal.code)) ? refusal : undefined,
  );
  const isAllTest = scene.data.x.length > 0 && !workspace.projection.data.test.includes(0);
  // An earlier model's notes do not stand beside the new one's test score.
  const noted = workspace.fit.earlyTestOf(workspace.request) ? undefined : revealed(workspace)?.notes;
  const said = [...(noted ?? []), ...(isAllTest ? [{ code: "plot.allTest", params: {} }] : [])];
  const dismiss = iconButton("close", t("page.dismiss"), () => viewer.set({ notice: undefined }));
  return html`<div class="notes ${notice || error ? "refuses" : ""}" role="status">
    ${notice && notice.code !== error?.code ? html`<div class="note refusal"><p>${say(notice)}</p>${dismiss}</div>` : nothing}
    ${error ? html`<div class="note refusal"><p>${say(error)}</p>${offerToSample(viewer, error)}</div>` : nothing}
    ${isDownloadLate() ? html`<div class="note"><p>${t("page.lateEngine")}</p></div>` : nothing}
    ${said.map((note) => html`<div class="note"><p>${say(note)}</p>${offerToScale(viewer, note)}</div>`)}
  </div>`;
}

import { html, type TemplateResult } from "lit";
import type { Viewer } from "../../views/viewer.ts";

/** Stands in for a view that this scene does not have. */
export const absent = (sentence: string): TemplateResult => html`<p class="absent" role="status">${sentence}</p>`;

/** Says that the scene's model has no such view, or none at this step of its training. */
export function lacks({ t, workspace: { scene } }: Viewer, figure: string): TemplateResult {
  const { algorithm } = scene.model;
  return absent(scene.step === null ? t(`figure.lacks.${figure}`, { algorithm }) : t("figure.notYet", { algorithm }));
}

/** The fields that edit a scene's annotation. A spell of typing in one field is one step to undo. */
import { css, html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { rowWithId } from "../../data/rows.ts";
import { replaced } from "../../engine/lists.ts";
import { ANNOTATION_LIMITS, type Annotation, type MarkedPoint } from "../../scene/annotation.ts";
import { iconButton, toggle } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";

export const editorStyles = css`
  .annotating { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
  .annotating label.field > span { font-weight: 550; }
  .annotating textarea { resize: vertical; }
  .annotating .switches { gap: 0 14px; }
  .annotating ul { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; max-height: 11em; margin: -3px; padding: 3px; overflow-y: auto; scrollbar-width: thin; }
  .annotating li { display: flex; align-items: center; gap: 6px; }
  .annotating li > span { min-width: 4.6em; color: var(--lab-muted); white-space: nowrap; }
  .annotating li input { flex: 1; width: 0; }
  .annotating > .chip { justify-self: start; }
`;

const changed = ({ workspace }: Viewer, changes: Partial<Annotation>) => ({
  annotation: { ...workspace.scene.annotation, ...changes },
});

const typed = (event: Event) => (event.target as HTMLInputElement).value;

/** Highlights a row, if it is not yet, and puts the keyboard in its label. */
export function markRow(viewer: Viewer, row: number): void {
  const { workspace, host } = viewer;
  const { annotation, data } = workspace.scene;
  const id = data.ids[row];
  if (!annotation.points.some((point) => point.row === id) && annotation.points.length < ANNOTATION_LIMITS.points)
    workspace.edit(changed(viewer, { points: [...annotation.points, { row: id }] }));
  requestAnimationFrame(() => host.shadowRoot?.querySelector<HTMLElement>(`.annotating [data-id="${id}"]`)?.focus());
}

function pointFields(viewer: Viewer): TemplateResult {
  const { t, workspace } = viewer;
  const { annotation, data } = workspace.scene;
  const { points } = annotation;
  const field = ({ row: id, label = "" }: MarkedPoint, i: number) => {
    const row = (rowWithId(data, id) ?? 0) + 1;
    const type = (text: string) =>
      workspace.drag(changed(viewer, { points: replaced(points, i, { row: id, ...(text && { label: text }) }) }));
    const remove = () => workspace.edit(changed(viewer, { points: points.filter((_, other) => other !== i) }));
    return html`<li>
      <span>${t("annotation.row", { row })}</span>
      <input data-id=${id} aria-label=${t("annotation.labelOf", { row })} placeholder=${t("annotation.label")} maxlength=${ANNOTATION_LIMITS.label}
        .value=${live(label)} @input=${(event: Event) => type(typed(event))} />
      ${iconButton("close", t("annotation.remove", { row }), remove)}
    </li>`;
  };
  const { selection } = workspace;
  const isFull = points.length >= ANNOTATION_LIMITS.points;
  const canMark = selection !== undefined && !isFull && !points.some(({ row }) => row === data.ids[selection]);
  return html`<p class="help">${isFull ? t("scene.manyPoints", { limit: points.length }) : t("annotation.help")}</p>
    ${points.length > 0 ? html`<ul>${repeat(points, ({ row }) => row, field)}</ul>` : nothing}
    ${canMark ? html`<button class="chip" @click=${() => markRow(viewer, selection)}>${t("annotation.markSelected", { row: selection + 1 })}</button>` : nothing}`;
}

/** The switches and the points are offered only for a view that has plots. */
export function annotationEditor(viewer: Viewer, hasPlots: boolean): TemplateResult {
  const { t, workspace } = viewer;
  const { annotation } = workspace.scene;
  const type = (name: "title" | "caption") => (event: Event) =>
    workspace.drag(changed(viewer, { [name]: typed(event) }));
  const flag = (name: "axes" | "legend" | "testPoints") =>
    toggle(t(`annotation.${name}`), annotation[name], (isOn) => workspace.edit(changed(viewer, { [name]: isOn })));
  return html`<div class="annotating" @focusout=${() => workspace.release()}>
    <label class="field"><span>${t("annotation.title")}</span>
      <input maxlength=${ANNOTATION_LIMITS.title} .value=${live(annotation.title)} @input=${type("title")} /></label>
    <label class="field"><span>${t("annotation.caption")}</span>
      <textarea rows="2" maxlength=${ANNOTATION_LIMITS.caption} .value=${live(annotation.caption)} @input=${type("caption")}></textarea></label>
    ${hasPlots ? html`<div class="row switches">${flag("axes")}${flag("legend")}${flag("testPoints")}</div>${pointFields(viewer)}` : nothing}
  </div>`;
}

/** Where the probe is, with the buttons that pin it or move it to a row. */
import { html, nothing, type TemplateResult } from "lit";
import type { Row } from "../../engine/types.ts";
import { icon } from "../../views/icons.ts";
import type { Aim } from "../../views/probe/aim.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Shell } from "../feature.ts";

const MOST_OTHER_ROWS = 8;

/** The rows that could be explained instead: those drawn at the same place, and the selected one. */
function otherRows(viewer: Viewer, aim: Aim): unknown {
  const [row, selected] = [aim.row, viewer.workspace.selection];
  const others = [...new Set([selected ?? [], aim.rowsHere].flat())].filter((other) => other !== row);
  const button = (other: number) =>
    html`<button class="chip" @click=${() => aim.pinRow(other)}>${viewer.t("why.row", { row: other + 1 })}</button>`;
  if (others.length === 0 || !viewer.workspace.scene.probe) return nothing;
  return html`<div class="row other-rows"><span class="help">${viewer.t("why.instead")}</span>${others.slice(0, MOST_OTHER_ROWS).map(button)}</div>`;
}

export function place(viewer: Shell, aim: Aim, whole: Row): TemplateResult {
  const { t, say } = viewer;
  const { scene } = viewer.workspace;
  const { row } = aim;
  const cells = scene.view.axes.map((column) => `${scene.data.features[column]} = ${say(whole[column], "cell")}`);
  const name = row === undefined ? "" : t("why.rowIs", { row: row + 1, label: scene.data.y[row] });
  return html`<div class="probe-place">
      <div>${icon("probe")}<p>${name && html`<b>${name}</b>`} ${cells.join(", ")}</p></div>
      <button class="chip" ?disabled=${!aim.position} @click=${() => (scene.probe ? viewer.workspace.look({ probe: null }) : aim.pin(viewer.plot.scale))}>${t(scene.probe ? "why.unpin" : "why.pin")}</button>
    </div>
    ${otherRows(viewer, aim)}`;
}

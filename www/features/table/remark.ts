/** Under the grid: why typed text was refused, or that the selected row cannot be seen on the plot. */
import { html, nothing, type TemplateResult } from "lit";
import type { Message } from "../../engine/types.ts";
import { fitRanges } from "../../scene/view.ts";
import type { Viewer } from "../../views/viewer.ts";

/** `refocus` takes the keyboard's focus from the button, which goes once it is pressed. */
export function remark(
  { t, say, workspace }: Viewer,
  refusal: Message | undefined,
  refocus: () => void,
): TemplateResult {
  const { data, view } = workspace.scene;
  const row = workspace.selection ?? -1;
  const isOutside = [view.xRange, view.yRange].some(([low, high], axis) => {
    const cell = data.x[row]?.[view.axes[axis]];
    return typeof cell === "number" && (cell < low || cell > high);
  });
  const fit = () => {
    workspace.look({ view: { ...view, ...fitRanges(data, view.axes) } });
    refocus();
  };
  const outside = html`<div class="note"><p>${t("rows.outside", { row: row + 1 })}</p><button @click=${fit}>${t("tools.fit")}</button></div>`;
  const refused = refusal && html`<div class="note refusal"><p>${say(refusal)}</p></div>`;
  return html`<div role="status">${refused ?? (isOutside ? outside : nothing)}</div>`;
}

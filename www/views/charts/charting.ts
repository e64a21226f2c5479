/** What the panels with charts share. */
import { css, html, nothing } from "lit";
import { sorted } from "../../engine/lists.ts";
import type { Message } from "../../engine/types.ts";
import type { Viewer } from "../viewer.ts";
import type { Axis, Plot } from "./index.ts";

export const chartingStyles = css`
  .working { display: flex; flex: auto; align-items: center; gap: 8px; color: var(--lab-muted); }
  .working progress { flex: auto; height: 0.6em; accent-color: var(--lab-accent); }
  .charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 21em), 1fr)); gap: 6px 24px; align-items: start; }
  .figures { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  .figures :is(th, td) { padding: 3px 0 3px 8px; border-bottom: 1px solid var(--lab-line); text-align: right; font-weight: inherit; }
  .figures thead { color: var(--lab-muted); font-size: 0.92em; }
  .figures tr > :first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere; }
`;

export const errorAxis = (viewer: Viewer): Axis =>
  viewer.workspace.valueRange
    ? { label: viewer.t("metrics.rmse") }
    : { label: viewer.t("metrics.error"), percent: true };

export const progress = (viewer: Viewer, share: number) =>
  html`<label class="working">${viewer.t("metrics.working")}<progress value=${share}></progress></label>`;

export const refusalNote = (viewer: Viewer, refusal: Message | undefined, offer: unknown = nothing) =>
  refusal ? html`<div class="note refusal" role="status"><p>${viewer.say(refusal)}</p>${offer}</div>` : nothing;

export interface RowPoint {
  row: number;
  x: number;
  y: number;
}

/** Ties a chart's points to the selection on the plot, both ways. `point` is told of the row under the pointer. */
export function selecting(
  viewer: Viewer,
  points: readonly RowPoint[],
  point?: (row: number | undefined) => void,
): Pick<Plot, "picker" | "rings"> {
  const stops = sorted(points, (a, b) => a.x - b.x);
  const current = stops.findIndex(({ row }) => row === viewer.workspace.selection);
  return {
    rings: current < 0 ? [] : [stops[current]],
    picker: {
      label: viewer.t("metrics.select"),
      stops,
      current,
      reading: current < 0 ? "–" : viewer.t("metrics.row", { row: stops[current].row + 1 }),
      pick: (stop) => viewer.workspace.select(stops[stop].row),
      hover: point && ((stop) => point(stop === undefined ? undefined : stops[stop].row)),
    },
  };
}

/** The key to a model's marks. */
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Mark, Shape } from "../../engine/shown.ts";
import type { Viewer } from "../viewer.ts";
import { STROKES } from "./pen.ts";

const dot = (x: number, r: number) => svg`<circle cx=${x} r=${r} fill="var(--lab-muted)" stroke="none" />`;

const MARKS: Record<Mark, TemplateResult<2>> = {
  ring: svg`${dot(0, 2.5)}<circle r="5.5" />`,
  dashedRing: svg`${dot(0, 2.5)}<circle r="5.5" stroke-dasharray="3.3 2.4" />`,
  square: svg`${dot(0, 2.5)}<rect x="-5.5" y="-5.5" width="11" height="11" />`,
  sized: svg`${dot(-7, 2)}${dot(3, 6)}`,
  kept: svg`<g opacity=".3">${dot(0, 4)}</g>`,
  spoke: svg`${dot(5, 2.2)}<g class="strong"><circle cx="5" r="4.5" /><path d="M-10 0H.5" /></g>`,
};

/** In ink, since one entry stands for the lines of every class. */
function sample(shape: Extract<Shape, { kind: "marks" | "lines" | "boxes" }>): TemplateResult<2> {
  if (shape.kind === "marks") return MARKS[shape.mark];
  const { width, opacity, dash } = STROKES[shape.stroke];
  return svg`<path class=${shape.stroke === "bold" ? "strong" : ""} d=${shape.kind === "lines" ? "M-10 0H10" : "M-8-5H8V5H-8Z"}
    stroke-width=${width} opacity=${Math.max(opacity, 0.5)} stroke-dasharray=${dash ? "5 2.5" : nothing} />`;
}

export function legend(viewer: Viewer, shapes: readonly Shape[]): TemplateResult {
  const entries = new Map<string, TemplateResult<2>>();
  for (const shape of shapes) {
    if (shape.kind === "part" || !("legend" in shape) || !shape.legend) continue;
    const words = viewer.say(shape.legend);
    if (!entries.has(words)) entries.set(words, sample(shape));
  }
  const entry = ([words, drawing]: [string, TemplateResult<2>]) =>
    html`<li><svg viewBox="-11 -7 22 14" aria-hidden="true">${drawing}</svg>${words}</li>`;
  return html`<ul class="marks-key" aria-label=${viewer.t("probe.legend")}>${[...entries].map(entry)}</ul>`;
}

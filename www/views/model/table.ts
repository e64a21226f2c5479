/** One of a model's tables. A line that is about a part or a row can be pointed at. */
import { html, nothing, type TemplateResult } from "lit";
import type { View } from "../../engine/shown.ts";
import type { Viewer } from "../viewer.ts";
import { type Holder, rove } from "./targets.ts";

type Table = Extract<View, { kind: "table" }>;

export function table(
  { say }: Viewer,
  { title, header, rows }: Table,
  pointing: Holder,
  format?: string,
): TemplateResult {
  const firstStop = rows.findIndex(({ part }) => part !== null);
  const line = ({ cells: [name, ...cells], strong, part, row }: Table["rows"][number], i: number) => {
    const isHeld = part !== null && pointing.isHeld({ part, row: row ?? undefined });
    return html`<tr class="${strong ? "strong" : ""} ${isHeld ? "held" : ""}" data-part=${part ?? nothing} data-row=${row ?? nothing}>
      <th scope="row">${part === null ? say(name) : html`<button class="term" tabindex=${i === firstStop ? 0 : -1} aria-pressed=${isHeld}>${say(name)}</button>`}</th>
      ${cells.map((cell) => html`<td>${say(cell, format)}</td>`)}
    </tr>`;
  };
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${say(title)}><table class="figures" @keydown=${rove}>
    <thead><tr>${header.map((cell) => html`<th scope="col">${say(cell)}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

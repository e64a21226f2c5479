/** A grid that makes only the cells in sight. Its cursor's row is the plot's selection. */

import { html, nothing, render, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { takeFocusInPlace } from "../../views/focus.ts";
import { CROSS, classSwatch, swatchOf } from "../../views/marks.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Sheet } from "./sheet.ts";

const HEAD = 40;
/** Pixels beyond the edges that are filled too, so that a quick scroll shows no gap. */
const MARGIN = 130;
const MAX_SUGGESTIONS = 100;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

export interface Editor {
  /** The row's identity. */
  id: number;
  column: number;
  text: string;
}

export interface GridEvents {
  onKey(event: KeyboardEvent): void;
  onPress(): void;
  /** A cell was clicked. The header's row is undefined. */
  onPick(row: number | undefined, column: number): void;
  onEditorKey(event: KeyboardEvent): void;
  onEditorBlur(): void;
}

export class Grid {
  column = 1;
  editor: Editor | undefined;
  element: HTMLElement | undefined;
  readonly rowHeight = matchMedia("(pointer: coarse)").matches ? 36 : 26;
  readonly #viewer: Viewer;
  readonly #sheet: Sheet;
  readonly #events: GridEvents;
  readonly #resizes = new ResizeObserver(() => this.#look());
  #sight = { top: 0, left: 0, width: 0, height: 0 };

  constructor(viewer: Viewer, sheet: Sheet, events: GridEvents) {
    this.#viewer = viewer;
    this.#sheet = sheet;
    this.#events = events;
  }

  /** Where the selected row is in the order shown; −1, which is the header, if there is none. */
  get place(): number {
    return this.#sheet.order.indexOf(this.#viewer.workspace.selection ?? -1);
  }

  get rowsInSight(): number {
    return Math.max(1, Math.floor((this.#sight.height - HEAD) / this.rowHeight));
  }

  moveTo(place: number, column: number): void {
    const { order, fields } = this.#sheet;
    this.column = clamp(column, 0, fields.length - 1);
    this.#viewer.workspace.select(order[Math.min(place, order.length - 1)]);
    this.reveal(true);
  }

  /** Scrolls the grid, and never the page, to the cursor's row and perhaps its column. */
  reveal(alsoColumn: boolean): void {
    const { element, place, column, rowHeight } = this;
    const { edges } = this.#sheet;
    if (!element) return;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = element;
    const top = Math.max(place, 0) * rowHeight;
    const nearest = clamp(scrollTop, top + rowHeight + HEAD - clientHeight, top);
    element.scrollTop = Math.abs(nearest - scrollTop) > clientHeight ? top - (clientHeight - HEAD) / 2 : nearest;
    if (alsoColumn) element.scrollLeft = clamp(scrollLeft, edges[column + 1] - clientWidth, edges[column] - edges[1]);
    this.#look();
  }

  dispose(): void {
    this.#resizes.disconnect();
  }

  /** The frame. Its cells are rendered apart, so that scrolling does not render the whole page again. */
  render(): TemplateResult {
    const { fields, edges, order } = this.#sheet;
    this.column = Math.min(this.column, fields.length - 1);
    this.#fill();
    return html`<div class="sheet" role="grid" tabindex="0" aria-label=${this.#viewer.t("rows.label")} aria-describedby="sheet-help" aria-rowcount=${order.length + 1} aria-colcount=${fields.length}
      aria-activedescendant="cell-${this.place + 1}-${this.column}" .style=${`--row:${this.rowHeight}px;--head:${HEAD}px;--wide:${edges.at(-1)}px`}
      ${ref(this.#attach)} @scroll=${() => this.#look()} @keydown=${this.#events.onKey} @pointerdown=${this.#events.onPress}></div>`;
  }

  #fill(): void {
    if (!this.element) return;
    const { fields, edges, order } = this.#sheet;
    const { top, left, width, height } = this.#sight;
    const { place, rowHeight } = this;
    // The cursor's cell is kept while it is out of sight: it may be being typed in, or read out.
    const columns = [...fields.keys()].filter(
      (j) => j === 0 || j === this.column || (edges[j + 1] > left - MARGIN && edges[j] < left + width + MARGIN),
    );
    const count = Math.ceil((height + 2 * MARGIN) / rowHeight);
    const first = clamp(Math.floor((top - MARGIN) / rowHeight), 0, order.length - 1);
    const places = Array.from({ length: Math.min(count, order.length - first) }, (_, i) => first + i);
    if (place >= first + count) places.push(place);
    else if (place >= 0 && place < first) places.unshift(place);
    const shared = [fields, order, this.#viewer.palette, columns.join(), this.column, this.editor];
    const row = (at: number) => guard([at === place, ...shared], () => this.#row(at, columns, at === place));
    render(
      html`<div role="row" aria-rowindex="1" class="head">${columns.map((j) => this.#heading(j, place < 0))}</div>
        <div role="rowgroup" .style=${`height:${order.length * rowHeight}px`}>${repeat(places, (at) => at, row)}</div>`,
      this.element,
    );
  }

  readonly #attach = (element?: Element) => {
    this.#resizes.disconnect();
    this.element = element as HTMLElement | undefined;
    if (element) this.#resizes.observe(element);
  };

  #look(): void {
    if (!this.element) return;
    const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight: height } = this.element;
    this.#sight = { top, left, width, height };
    this.#fill();
  }

  #box(j: number): string {
    const { edges } = this.#sheet;
    return `left:${edges[j]}px;width:${edges[j + 1] - edges[j]}px`;
  }

  #classes(j: number, isCursorRow: boolean): string {
    return `${this.#sheet.fields[j].isNumeric ? "number" : ""} ${isCursorRow && j === this.column ? "cursor" : ""}`;
  }

  #heading(j: number, isCursorRow: boolean): TemplateResult {
    const { name } = this.#sheet.fields[j];
    const { by, isDescending } = this.#sheet.arrangement;
    const sort = j === by ? (isDescending ? "descending" : "ascending") : nothing;
    return html`<div role="columnheader" id="cell-0-${j}" aria-colindex=${j + 1} aria-sort=${sort} title=${name} class=${this.#classes(j, isCursorRow)} .style=${this.#box(j)}
      @click=${() => this.#events.onPick(undefined, j)}><span>${name}</span></div>`;
  }

  #row(place: number, columns: readonly number[], isSelected: boolean): TemplateResult {
    const row = this.#sheet.order[place];
    const cell = (j: number) =>
      html`<div role=${j === 0 ? "rowheader" : "gridcell"} id="cell-${place + 1}-${j}" aria-colindex=${j + 1} class=${this.#classes(j, isSelected)} .style=${this.#box(j)}
        @click=${() => this.#events.onPick(row, j)}>${this.editor?.id === this.#viewer.workspace.scene.data.ids[row] && this.editor.column === j ? this.#input(this.editor) : this.#content(row, j)}</div>`;
    return html`<div role="row" aria-rowindex=${place + 2} aria-selected=${isSelected} .style=${`top:${place * this.rowHeight}px`}>${repeat(columns, (j) => j, cell)}</div>`;
  }

  #content(row: number, j: number): unknown {
    const { t, palette } = this.#viewer;
    const field = this.#sheet.fields[j];
    const [text, index] = [field.text(row), field.classOf?.(row)];
    if (text === null) return html`<i>${t("data.missing")}</i>`;
    const wrong = () =>
      html`<span class="wrong" role="img" title=${t("plot.wrong")} aria-label=${t("plot.wrong")}>${swatchOf(svg`<path d=${CROSS} />`)}</span>`;
    return html`${index === undefined ? nothing : classSwatch(palette, index)}<span>${text}</span>${field.isWrong?.(row) ? wrong() : nothing}`;
  }

  #input(editor: Editor): TemplateResult {
    const { name, suggestions = [] } = this.#sheet.fields[editor.column];
    const onInput = ({ target }: Event) => {
      editor.text = (target as HTMLInputElement).value;
    };
    return html`<input aria-label=${name} list="sheet-suggestions" autocomplete="off" enterkeyhint="done" .value=${editor.text} ${ref(takeFocusInPlace)}
        @input=${onInput} @keydown=${this.#events.onEditorKey} @blur=${this.#events.onEditorBlur} @click=${(event: Event) => event.stopPropagation()} />
      <datalist id="sheet-suggestions">${suggestions.slice(0, MAX_SUGGESTIONS).map((label) => html`<option value=${label}></option>`)}</datalist>`;
  }
}

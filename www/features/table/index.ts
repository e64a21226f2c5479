/** The table panel: every row, to inspect, sort and edit. */

import { html, nothing, type TemplateResult } from "lit";
import { rowWithId } from "../../data/rows.ts";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { addRows, keepRows } from "../../scene/edits.ts";
import type { Scene } from "../../scene/scene.ts";
import { middleOf, roundWithin } from "../../scene/view.ts";
import { iconButton, toggle } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";
import { Grid } from "./grid.ts";
import { remark } from "./remark.ts";
import { type Arrangement, Sheet } from "./sheet.ts";

export { styles } from "./styles.ts";
export const words = ["export", "rows"];

class TablePanel implements Feature {
  readonly #viewer: Viewer;
  readonly #workspace: Workspace;
  readonly #sheet = new Sheet();
  readonly #grid: Grid;
  readonly #listening = new AbortController();
  #revealed: number | undefined;
  #isPressed = false;
  #refusal: Message | undefined;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#workspace = viewer.workspace;
    this.#grid = new Grid(viewer, this.#sheet, {
      onKey: (event) => this.#onKey(event),
      onPress: () => {
        this.#isPressed = true;
      },
      onPick: (row, column) => this.#onPick(row, column),
      onEditorKey: (event) => this.#onEditorKey(event),
      onEditorBlur: () => this.#commit() || this.#closeEditor(),
    });
    const { signal } = this.#listening;
    const lift = () => {
      this.#isPressed = false;
    };
    for (const type of ["click", "pointercancel"]) addEventListener(type, lift, { signal });
    // Browsers differ on where a paste is sent when no text field has the focus.
    addEventListener("paste", (event) => this.#onPaste(event), { signal, capture: true });
  }

  update(): void {
    this.#sheet.refresh(this.#viewer, this.#isPressed || this.#grid.editor !== undefined);
  }

  /** Follows the selection on the plot. */
  frame(): void {
    const { selection } = this.#workspace;
    if (selection === this.#revealed || !this.#grid.element) return;
    this.#revealed = selection;
    if (this.#grid.place >= 0) this.#grid.reveal(false);
  }

  dispose(): void {
    this.#listening.abort();
    this.#grid.dispose();
  }

  panel(): TemplateResult {
    const viewer = this.#viewer;
    const { t } = viewer;
    const { scene, selection, projection } = viewer.workspace;
    const { order, arrangement } = this.#sheet;
    const count = scene.data.x.length;
    const sliceHere = () =>
      selection === undefined || viewer.workspace.look({ view: { ...scene.view, at: scene.data.x[selection] } });
    return html`<div class="sheet-bar">
        <h2>${t(order.length < count ? "rows.some" : "rows.count", { count, shown: order.length })}</h2>
        ${viewer.workspace.valueRange ? nothing : toggle(t("rows.onlyWrong"), arrangement.onlyWrong, (onlyWrong) => this.#arrange({ onlyWrong }))}
        <div class="row">
          ${projection.isSlice ? iconButton("probe", t("rows.slice"), sliceHere, { disabled: selection === undefined }) : nothing}
          ${iconButton("plus", t("rows.add"), () => viewer.attempt(() => this.#addRow()))}
          ${iconButton("clear", t("rows.delete"), () => this.#deleteRow(), { disabled: selection === undefined })}
        </div>
      </div>
      ${this.#grid.render()} ${remark(viewer, this.#refusal, () => this.#grid.element?.focus({ preventScroll: true }))}
      <p class="help" id="sheet-help">${t("rows.help")}</p>`;
  }

  #arrange(changes: Partial<Arrangement>): void {
    this.#sheet.arrangement = { ...this.#sheet.arrangement, ...changes };
    this.#sheet.refresh(this.#viewer);
    this.#grid.reveal(false);
    this.#viewer.update();
  }

  /** An edit that leaves every row in its place, however they are sorted. */
  #edit(changes: Partial<Scene>): void {
    const { data } = this.#workspace.scene;
    this.#sheet.keepOrder(data, changes.data ?? data);
    this.#workspace.edit(changes);
    this.update();
  }

  /** A copy of the selected row, or else a row in the middle of the plot. */
  #addRow(): void {
    const viewer = this.#viewer;
    const { data, view } = viewer.workspace.scene;
    const { selection } = viewer.workspace;
    const [x, y] = middleOf(view);
    const row =
      data.x[selection ?? -1] ??
      viewer.workspace.projection.rowAt([roundWithin(x, view.xRange), roundWithin(y, view.yRange)]);
    this.#edit({ data: addRows(data, [row], data.y[selection ?? -1] ?? viewer.brush, [viewer.ui.addsTest]) });
    viewer.workspace.select(data.x.length);
    this.#grid.element?.focus({ preventScroll: true });
  }

  #deleteRow(): void {
    const viewer = this.#viewer;
    const { place, column } = this.#grid;
    const { selection } = viewer.workspace;
    if (selection === undefined) return;
    this.#edit({ data: keepRows(viewer.workspace.scene.data, (row) => row !== selection) });
    viewer.announce(viewer.t("rows.deleted", { row: selection + 1 }));
    this.#grid.moveTo(place, column);
  }

  /** Sorts by a heading, flips a two-state cell, or starts typing in any other. */
  #activate(row: number | undefined, typed?: string): void {
    const { column } = this.#grid;
    const field = this.#sheet.fields[column];
    const { by, isDescending } = this.#sheet.arrangement;
    this.#refusal = undefined;
    if (row === undefined) this.#arrange({ by: column, isDescending: by === column && !isDescending });
    else if (field.flip) this.#edit(field.flip(row));
    else if (field.write)
      this.#grid.editor = { id: this.#workspace.scene.data.ids[row], column, text: typed ?? field.text(row) ?? "" };
    this.#viewer.update();
  }

  #onPick(row: number | undefined, column: number): void {
    const isAgain = row === this.#workspace.selection && column === this.#grid.column;
    this.#grid.column = column;
    if (row === undefined || isAgain) this.#activate(row);
    else this.#workspace.select(row);
  }

  #onKey(event: KeyboardEvent): void {
    const grid = this.#grid;
    const { place, column, rowsInSight } = grid;
    const { key } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const [lastPlace, lastColumn] = [this.#sheet.order.length - 1, this.#sheet.fields.length - 1];
    const moves: Record<string, [place: number, column: number]> = {
      ArrowUp: [isCommand ? 0 : place - 1, column],
      ArrowDown: [isCommand ? lastPlace : place + 1, column],
      ArrowLeft: [place, column - 1],
      ArrowRight: [place, column + 1],
      PageUp: [Math.max(0, place - rowsInSight), column],
      PageDown: [place + rowsInSight, column],
      Home: [isCommand ? 0 : place, 0],
      End: [isCommand ? lastPlace : place, lastColumn],
    };
    const row = this.#sheet.order[place];
    if (event.altKey || event.target !== grid.element) return;
    if (key in moves) grid.moveTo(...moves[key]);
    else if (key === "Enter" || key === "F2" || key === " ") this.#activate(row);
    else if (key === "Delete" && row !== undefined) this.#deleteRow();
    else if (key.length === 1 && !isCommand && row !== undefined && this.#sheet.fields[column].write)
      this.#activate(row, key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** As in a spreadsheet, Tab and the up and down arrows keep what was typed and go on to the next cell. */
  #onEditorKey(event: KeyboardEvent): void {
    const { place, column } = this.#grid;
    const moves: Record<string, [place: number, column: number]> = {
      Enter: [place, column],
      Escape: [place, column],
      ArrowUp: [Math.max(0, place - 1), column],
      ArrowDown: [place + 1, column],
      Tab: [place, column + (event.shiftKey ? -1 : 1)],
    };
    // These keys also choose a Chinese word.
    if (event.isComposing || !(event.key in moves)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#refusal = undefined;
    if (event.key === "Escape") this.#closeEditor();
    else if (!this.#commit()) return;
    this.#grid.element?.focus({ preventScroll: true });
    this.#grid.moveTo(...moves[event.key]);
  }

  /** One line goes into the cursor's cell. Several are a table, and are left to the import dialog. */
  #onPaste(event: ClipboardEvent): void {
    const { selection } = this.#workspace;
    const text = event.clipboardData?.getData("text/plain").trim();
    if (!this.#grid.element?.matches(":focus") || selection === undefined || !text || /[\r\n]/.test(text)) return;
    event.preventDefault();
    this.#write(selection, this.#grid.column, text);
  }

  #closeEditor(): void {
    this.#grid.editor = undefined;
    this.#viewer.update();
  }

  /** Returns false if what was typed is refused. */
  #commit(): boolean {
    const { editor } = this.#grid;
    const row = rowWithId(this.#workspace.scene.data, editor?.id);
    if (editor && row !== undefined && !this.#write(row, editor.column, editor.text)) return false;
    this.#closeEditor();
    return true;
  }

  /** Returns false, and says why, if the text is refused. */
  #write(row: number, column: number, typed: string): boolean {
    const field = this.#sheet.fields[column];
    const text = typed.trim().normalize();
    this.#refusal = undefined;
    try {
      if (field.write && text !== (field.text(row) ?? "")) this.#edit(field.write(row, text));
      return true;
    } catch (error) {
      if (!isMessage(error)) throw error;
      this.#refusal = error;
      this.#viewer.report(error);
      this.#viewer.update();
      return false;
    }
  }
}

export const create = (shell: Shell): Feature => new TablePanel(shell);

/** The rows in the order shown, and the columns with their widths. All of it is worked out only on a change. */

import type { SceneData } from "../../data/rows.ts";
import { rowWithId } from "../../data/rows.ts";
import { replaced } from "../../engine/lists.ts";
import type { Viewer } from "../../views/viewer.ts";
import { type Field, fieldsOf, PREDICTION, TARGET } from "./fields.ts";

export interface Arrangement {
  /** The field that the rows are sorted by. */
  by: number;
  isDescending: boolean;
  onlyWrong: boolean;
}

const [LETTER, PADDING, MARK, ARROW] = [7.2, 14, 14, 8];
/** A number cut short is misread, so digits get the room that the widest system font needs. */
const DIGIT = 8.3;
const [MIN_LETTERS, MAX_LETTERS, MAX_NAME_LETTERS] = [2, 18, 12];
const ROWS_MEASURED = 40;

/** A Chinese character is two letters wide. */
const lettersIn = (text: string) => text.slice(0, 2 * MAX_LETTERS).replace(/[\u2e80-\uffff]/g, "..").length;

function widthOf(field: Field, rows: number): number {
  const spread = Array.from(
    { length: Math.min(rows, ROWS_MEASURED) },
    (_, i) => rows - 1 - Math.floor((i * rows) / Math.min(rows, ROWS_MEASURED)),
  );
  const longest = Math.max(MIN_LETTERS, ...spread.map((row) => lettersIn(field.text(row) ?? "missing")));
  const cell = Math.min(MAX_LETTERS, longest) * (field.isNumeric ? DIGIT : LETTER) + (field.classOf ? 2 * MARK : 0);
  // A long name takes two lines.
  const name = Math.max(
    lettersIn(field.name) / 2 + 1,
    ...field.name
      .slice(0, 2 * MAX_LETTERS)
      .split(" ")
      .map(lettersIn),
  );
  return Math.ceil(PADDING + Math.max(cell, Math.min(MAX_NAME_LETTERS, name) * LETTER * 0.92 + ARROW));
}

const isSame = (now: unknown[], before: unknown[]) => now.every((item, i) => item === before[i]);

export class Sheet {
  fields: Field[] = [];
  /** Where each column starts, and then where the last one ends. */
  edges: number[] = [];
  order = new Uint32Array();
  arrangement: Arrangement = { by: 0, isDescending: false, onlyWrong: false };
  #inputs: unknown[] = [];
  #columns: unknown;
  /** The rows as they were last arranged, and what that order was worked out from. */
  #arranged = { ids: [] as readonly number[], order: this.order };
  #arrangedFor: unknown[] = [];
  /** The data before and after each edit made in the table. Among these, no row changes its place. */
  #steady = new WeakSet<SceneData>();

  /** Call before an edit made in the table. */
  keepOrder(before: SceneData, after: SceneData): void {
    this.#steady.add(before).add(after);
  }

  /** While `isHeld`, a finger or an editor is on a row, and the rows stay where they are. */
  refresh(viewer: Viewer, isHeld = false): void {
    const { data, view, layers, model, threshold, step, trainOn } = viewer.workspace.scene;
    const { outcome, stale, error } = viewer.workspace.fit;
    const fits = layers.regions && !stale && !error && outcome?.predicted.length === data.x.length;
    const predicted = fits ? outcome.predicted : undefined;
    const inputs = [data, view, predicted, viewer.wording, this.arrangement, isHeld];
    if (isSame(inputs, this.#inputs)) return;
    if (!isSame(inputs.slice(0, 4), this.#inputs)) {
      this.fields = fieldsOf(viewer, predicted);
      this.#measure(data.features, data.x.length);
    }
    if (this.arrangement.by >= this.fields.length) this.arrangement = { ...this.arrangement, by: 0 };
    this.#inputs = inputs;

    const causes = [this.arrangement, data.features, model, threshold, step, trainOn, layers.regions];
    if (!isSame(causes, this.#arrangedFor)) this.#steady = new WeakSet();
    const isRearranged = !isSame(causes.slice(0, 2), this.#arrangedFor);
    if (!isRearranged && (isHeld || this.#steady.has(data))) this.#follow(data);
    else this.#arrange(data);
    this.#arrangedFor = causes;
  }

  /** The last order, without the rows that have gone, and with those added since at the end. */
  #follow(data: SceneData): void {
    const { ids, order } = this.#arranged;
    const added = data.ids.filter((id) => id > (ids.at(-1) ?? -1));
    const shown = Array.from(order, (row) => ids[row]).concat(added);
    this.order = Uint32Array.from(shown.flatMap((id) => rowWithId(data, id) ?? []));
  }

  /** The same columns only ever widen, so that they keep still during edits. */
  #measure(features: unknown, rows: number): void {
    const before = features === this.#columns ? this.edges : [];
    // Predictions come and go, and are as long as the targets.
    const sized = replaced(this.fields, PREDICTION, {
      ...this.fields[TARGET],
      name: this.fields.at(PREDICTION)?.name ?? "",
    });
    this.#columns = features;
    this.edges = [0];
    for (const [j, field] of sized.entries()) {
      this.edges.push(this.edges[j] + Math.max(widthOf(field, rows), before[j + 1] - before[j] || 0));
    }
  }

  #arrange({ ids }: SceneData): void {
    const { by, isDescending, onlyWrong } = this.arrangement;
    const { isWrong } = this.fields[TARGET];
    const all = new Uint32Array(ids.length).map((_, row) => row);
    this.order = onlyWrong && isWrong ? all.filter(isWrong) : all;
    if (by > 0 || isDescending) {
      const { key } = this.fields[by];
      const keys = new Float64Array(ids.length).map((_, row) => {
        const value = isDescending ? -key(row) : key(row);
        return Number.isNaN(value) ? Number.MAX_VALUE : value;
      });
      this.order.sort((a, b) => keys[a] - keys[b] || a - b);
    }
    this.#arranged = { ids, order: this.order };
    this.#steady = new WeakSet();
  }
}

/** What the probe is aimed at: a place on the plot, and perhaps one of the rows. Every plot of a viewer shares it. */

import type { Focus } from "../../engine/shown.ts";
import type { Row } from "../../engine/types.ts";
import type { Position } from "../../scene/scene.ts";
import { middleOf } from "../../scene/view.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Scale } from "../scale.ts";
import type { Viewer } from "../viewer.ts";

/** A pointer that stays this long was pointing, and not on its way to a button. */
const REST_MS = 250;

export class Aim {
  static readonly #ofViewer = new WeakMap<Viewer, Aim>();

  readonly #viewer: Viewer;
  readonly #workspace: Workspace;
  /** Whether there is a point to explain even with no pin and no pointer. */
  staysOn = false;
  #hover: { position: Position; since: number } | undefined;
  /** Where the pointer last rested on its present visit to the plot, and where an earlier visit left the probe. */
  #rested: Position | undefined;
  #left: Position | undefined;

  private constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#workspace = viewer.workspace;
  }

  static of(viewer: Viewer): Aim {
    const aim = Aim.#ofViewer.get(viewer) ?? new Aim(viewer);
    Aim.#ofViewer.set(viewer, aim);
    return aim;
  }

  /** Pinned, or under the pointer. Between `begin` and `end` there is always one, though a row may lack a place. */
  get position(): Position | undefined {
    const { ui } = this.#viewer;
    const { scene } = this.#workspace;
    const row = this.#unpinnedRow;
    if (row !== undefined) return this.#placeOf(row);
    return scene.probe ?? ui.hover ?? (this.staysOn ? (this.#left ?? middleOf(scene.view)) : undefined);
  }

  /** The cells that the model is asked about, in every column. */
  get cells(): Row | undefined {
    const { scene, projection } = this.#workspace;
    const [row, position] = [this.#unpinnedRow, this.position];
    return row === undefined ? position && projection.rowAt(position) : scene.data.x[row];
  }

  get focus(): Focus {
    const { cells } = this;
    return { probe: cells && this.#workspace.projection.modelRow(cells), part: this.#viewer.ui.part };
  }

  /** The rows that are drawn exactly at the pinned probe. */
  get rowsHere(): number[] {
    const { scene, projection } = this.#workspace;
    const [x, y] = scene.probe ?? [];
    const rows: number[] = [];
    for (let row = 0; row < projection.xs.length; row++)
      if (projection.xs[row] === x && projection.ys[row] === y) rows.push(row);
    return rows;
  }

  /** The row that is being explained, if the model is asked about just its cells. Of equal rows, the selected one. */
  get row(): number | undefined {
    const { scene, projection, selection } = this.#workspace;
    const { probe } = this.focus;
    const equal = this.rowsHere.filter((row) =>
      projection.modelRow(scene.data.x[row]).every((cell, i) => cell === probe?.[i]),
    );
    return this.#unpinnedRow ?? equal.find((row) => row === selection) ?? equal[0];
  }

  /** Keeps the probe on the plot until `end`, starting from the selected row if the probe is free. */
  begin(): void {
    this.staysOn = true;
    this.#left = undefined;
    const row = this.#unpinnedRow;
    if (row !== undefined) this.#sliceThrough(row);
  }

  end(): void {
    this.staysOn = false;
  }

  /** Follows the pointer, so that the probe can stay where it was left. */
  update(scale: Scale): void {
    const [{ hover }, { selection }] = [this.#viewer.ui, this.#workspace];
    if (this.#left && !scale.holds(scale.pixel(this.#left))) this.#left = undefined;
    const [before, now] = [this.#hover, performance.now()];
    if (hover === before?.position) return;
    if (before && now - before.since >= REST_MS) this.#rested = before.position;
    this.#hover = hover && { position: hover, since: now };
    if (hover) return;
    // Crossing the plot does not take the probe off a selected row.
    this.#left = this.#rested ?? (selection === undefined ? before?.position : this.#left);
    this.#rested = undefined;
  }

  pin(scale: Scale): void {
    const { position, row } = this;
    if (row !== undefined) this.pinRow(row);
    else if (position) this.#workspace.look({ probe: scale.position(scale.pixel(position)) });
  }

  pinRow(row: number): void {
    this.#left = undefined;
    this.#workspace.select(row);
    this.#sliceThrough(row);
    this.#workspace.look({ probe: this.#placeOf(row) ?? null });
  }

  /** The selected row, while nothing else has the probe. */
  get #unpinnedRow(): number | undefined {
    const { ui } = this.#viewer;
    const { scene } = this.#workspace;
    return this.staysOn && !scene.probe && !ui.hover && !this.#left ? this.#workspace.selection : undefined;
  }

  #placeOf(row: number): Position | undefined {
    const { xs, ys } = this.#workspace.projection;
    return Number.isNaN(xs[row] + ys[row]) ? undefined : [xs[row], ys[row]];
  }

  /** The colour under a row is its prediction only in the slice through it. */
  #sliceThrough(row: number): void {
    const { scene, projection } = this.#workspace;
    if (projection.isSlice) this.#workspace.look({ view: { ...scene.view, at: scene.data.x[row] } });
  }
}

/** The keyboard on a focused plot: arrows move a cursor, and Enter does what a click would. */

import { rowWithId } from "../../data/rows.ts";
import type { Position } from "../../scene/scene.ts";
import { middleOf } from "../../scene/view.ts";
import type { Viewer } from "../viewer.ts";
import { beginStroke, erase, grab, inside, place, type Surface } from "./tools.ts";

export const ARROWS: Record<string, Position> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** An arrow moves this share of the plot, or five times it with Shift. */
const STEP = 0.02;
export const ZOOM_STEP = 1.4;

export function listenToKeyboard(viewer: Viewer, plot: Surface): void {
  const { workspace } = viewer;
  /** The identity of the point that has been picked up. */
  let carried: number | undefined;
  const placeOf = (row: number): Position => [workspace.projection.xs[row], workspace.projection.ys[row]];
  const isInView = (row: number) => plot.scale.holds(plot.scale.pixel(placeOf(row)));

  /** A hidden cursor comes back on the selected point, or else in the middle. */
  function cursor(): Position {
    const { selection, scene } = workspace;
    if (!plot.cursor)
      plot.moveCursor(selection !== undefined && isInView(selection) ? placeOf(selection) : middleOf(scene.view));
    return plot.cursor as Position;
  }

  function moveTo(position: Position): void {
    plot.moveCursor(position);
    if (carried !== undefined) place(workspace, carried, position);
    const row = plot.rowAt(cursor());
    const point =
      row === undefined ? "" : viewer.t("plot.onPoint", { row: row + 1, label: workspace.scene.data.y[row] });
    viewer.announce(`${viewer.t("plot.cursor", { x: position[0], y: position[1] })} ${point}`);
  }

  function arrow([right, down]: Position, far: boolean): void {
    const { scale } = plot;
    const [left, top] = cursor();
    const step = scale.size * STEP * (far ? 5 : 1);
    if (viewer.tool === "pan") grab(workspace, scale, [left, top])([left - right * step, top - down * step]);
    moveTo(
      plot.scale.position(
        viewer.tool === "pan" ? [left, top] : inside(scale, [left + right * step, top + down * step]),
      ),
    );
  }

  function pickUp(row: number): void {
    workspace.hold(() => {
      carried = undefined;
    });
    carried = workspace.scene.data.ids[row];
    workspace.select(row);
    plot.moveCursor(placeOf(row));
    viewer.announce(viewer.t("plot.carrying"));
  }

  /** A cursor that cannot be seen does nothing but appear. */
  function press(): void {
    const wasSeen = plot.cursor !== undefined;
    const [pixel, isCarrying] = [cursor(), carried !== undefined];
    workspace.release();
    if (!wasSeen || isCarrying || !viewer.tool) return;
    const hit = plot.rowAt(pixel);
    if (viewer.tool === "add" && hit !== undefined) pickUp(hit);
    else {
      beginStroke(viewer, viewer.tool, plot.scale, pixel, hit);
      workspace.release();
    }
  }

  /** Goes to the next or the previous row that is in view. */
  function visit(direction: number): void {
    workspace.release();
    const { length } = workspace.scene.data.x;
    let row = workspace.selection ?? (direction > 0 ? -1 : 0);
    for (let tried = 0; tried < length; tried++) {
      row = (row + direction + length) % length;
      if (!isInView(row)) continue;
      workspace.select(row);
      moveTo(placeOf(row));
      return;
    }
  }

  /** Erases the point under the cursor, or else the selected one, but never one out of view. */
  function remove(): void {
    const row = (plot.cursor && plot.rowAt(plot.cursor)) ?? workspace.selection;
    workspace.release();
    if (viewer.isEditable && row !== undefined && isInView(row)) erase(workspace, [row]);
    workspace.release();
  }

  /** Puts a carried point back where it was. */
  function giveUp(): void {
    const row = rowWithId(workspace.scene.data, carried);
    if (row !== undefined) {
      workspace.cancel();
      plot.moveCursor(placeOf(row));
      return;
    }
    workspace.select(undefined);
    if (workspace.scene.probe) workspace.look({ probe: null });
  }

  const zoom = (factor: number) => () => grab(workspace, plot.scale, cursor())(cursor(), factor);
  const actions: Record<string, () => void> = {
    Enter: press,
    " ": press,
    Delete: remove,
    Backspace: remove,
    n: () => visit(1),
    N: () => visit(-1),
    "+": zoom(1 / ZOOM_STEP),
    "=": zoom(1 / ZOOM_STEP),
    "-": zoom(ZOOM_STEP),
  };

  plot.element.addEventListener("keydown", (event) => {
    const { key } = event;
    if (!viewer.tool || event.ctrlKey || event.metaKey || event.altKey) return;
    // On a projector the arrows are shortcuts, until the cursor is asked for.
    if (viewer.ui.projector && !plot.cursor && Object.hasOwn(ARROWS, key)) return;
    if (key === "Escape") {
      giveUp();
      return;
    }
    if (Object.hasOwn(ARROWS, key)) arrow(ARROWS[key], event.shiftKey);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else if (Number(key) >= 1 && Number(key) <= workspace.scene.data.classes.length)
      viewer.set({ brushClass: Number(key) - 1 });
    else return;
    event.preventDefault();
  });

  plot.element.addEventListener("focus", () => viewer.tool && plot.element.matches(":focus-visible") && cursor());
  plot.element.addEventListener("blur", () => {
    if (carried !== undefined) workspace.release();
    plot.moveCursor(undefined);
  });
}

/** The keyboard on a focused plot: arrows move a cursor, and Enter does what a click would. */
import type { Lab } from "../lab/lab.ts";
import { rowWithId } from "../scene/rows.ts";
import type { Position } from "../scene/scene.ts";
import { middleOf } from "../scene/view.ts";
import type { Plot } from "./plot.ts";
import { beginStroke, erase, grab, inside, place } from "./tools.ts";

const ARROWS: Record<string, Position> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** An arrow moves this share of the plot, or five times it with Shift. */
const STEP = 0.02;
export const ZOOM_STEP = 1.4;

export function listenToKeyboard(lab: Lab, plot: Plot): void {
  /** The identity of the point that has been picked up. */
  let carried: number | undefined;
  const placeOf = (row: number): Position => [lab.projection.xs[row], lab.projection.ys[row]];
  const isInView = (row: number) => plot.scale.holds(plot.scale.pixel(placeOf(row)));

  /** A hidden cursor comes back on the selected point, or else in the middle. */
  function cursor(): Position {
    const { selection, scene } = lab;
    if (!plot.cursor)
      plot.moveCursor(selection !== undefined && isInView(selection) ? placeOf(selection) : middleOf(scene.view));
    return plot.cursor as Position;
  }

  function moveTo(position: Position): void {
    plot.moveCursor(position);
    if (carried !== undefined) place(lab, carried, position);
    const row = plot.rowAt(cursor());
    const point = row === undefined ? "" : lab.t("plot.onPoint", { row: row + 1, label: lab.scene.data.y[row] });
    lab.announce(`${lab.t("plot.cursor", { x: position[0], y: position[1] })} ${point}`);
  }

  function arrow([right, down]: Position, far: boolean): void {
    const { scale } = plot;
    const [left, top] = cursor();
    const step = scale.size * STEP * (far ? 5 : 1);
    if (lab.tool === "pan") grab(lab, scale, [left, top])([left - right * step, top - down * step]);
    moveTo(
      plot.scale.position(lab.tool === "pan" ? [left, top] : inside(scale, [left + right * step, top + down * step])),
    );
  }

  function pickUp(row: number): void {
    lab.hold(() => {
      carried = undefined;
    });
    carried = lab.scene.data.ids[row];
    lab.select(row);
    plot.moveCursor(placeOf(row));
    lab.announce(lab.t("plot.carrying"));
  }

  /** A cursor that cannot be seen does nothing but appear. */
  function press(): void {
    const wasSeen = plot.cursor !== undefined;
    const [pixel, isCarrying] = [cursor(), carried !== undefined];
    lab.release();
    if (!wasSeen || isCarrying || !lab.tool) return;
    const hit = plot.rowAt(pixel);
    if (lab.tool === "add" && hit !== undefined) pickUp(hit);
    else {
      beginStroke(lab, lab.tool, plot.scale, pixel, hit);
      lab.release();
    }
  }

  /** Goes to the next or the previous row that is in view. */
  function visit(direction: number): void {
    lab.release();
    const { length } = lab.scene.data.x;
    let row = lab.selection ?? (direction > 0 ? -1 : 0);
    for (let tried = 0; tried < length; tried++) {
      row = (row + direction + length) % length;
      if (!isInView(row)) continue;
      lab.select(row);
      moveTo(placeOf(row));
      return;
    }
  }

  /** Erases the point under the cursor, or else the selected one, but never one out of view. */
  function remove(): void {
    const row = (plot.cursor && plot.rowAt(plot.cursor)) ?? lab.selection;
    lab.release();
    if (lab.isEditable && row !== undefined && isInView(row)) erase(lab, [row]);
    lab.release();
  }

  /** Puts a carried point back where it was. */
  function giveUp(): void {
    const row = rowWithId(lab.scene.data, carried);
    if (row !== undefined) {
      lab.cancel();
      plot.moveCursor(placeOf(row));
      return;
    }
    lab.select(undefined);
    if (lab.scene.probe) lab.look({ probe: null });
  }

  const zoom = (factor: number) => () => grab(lab, plot.scale, cursor())(cursor(), factor);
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
    if (!lab.tool || event.ctrlKey || event.metaKey || event.altKey) return;
    // On a projector the arrows are shortcuts, until the cursor is asked for.
    if (lab.ui.projector && !plot.cursor && Object.hasOwn(ARROWS, key)) return;
    if (key === "Escape") {
      giveUp();
      return;
    }
    if (Object.hasOwn(ARROWS, key)) arrow(ARROWS[key], event.shiftKey);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else if (Number(key) >= 1 && Number(key) <= lab.scene.data.classes.length) lab.set({ brushClass: Number(key) - 1 });
    else return;
    event.preventDefault();
  });

  plot.element.addEventListener("focus", () => lab.tool && plot.element.matches(":focus-visible") && cursor());
  plot.element.addEventListener("blur", () => {
    if (carried !== undefined) lab.release();
    plot.moveCursor(undefined);
  });
}

/** The keyboard on a focused plot: arrows move a cursor, and Enter does what a click would. */
import type { Lab } from "../lab/lab.ts";
import type { Position } from "../scene/scene.ts";
import type { Plot } from "./plot.ts";
import { beginStroke, erase, grab, type Stroke } from "./tools.ts";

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
  /** A point that has been picked up. */
  let carrying: Stroke | undefined;
  const cursor = (): Position => plot.cursor ?? [plot.scale.size / 2, plot.scale.size / 2];

  function drop(): void {
    carrying = undefined;
    lab.release();
  }

  function moveTo(pixel: Position): void {
    plot.point(pixel, true);
    carrying?.(pixel);
    const [x, y] = plot.scale.position(pixel);
    const row = plot.rowAt(pixel);
    const point = row === undefined ? "" : lab.t("plot.onPoint", { row: row + 1, label: lab.scene.data.y[row] });
    lab.announce(`${lab.t("plot.cursor", { x, y })} ${point}`);
  }

  function arrow([right, down]: Position, far: boolean): void {
    const { size } = plot.scale;
    const [left, top] = cursor();
    const step = size * STEP * (far ? 5 : 1);
    const clamp = (value: number) => Math.max(0, Math.min(size, value));
    if (lab.tool === "pan") grab(lab, plot.scale, [left, top])([left - right * step, top - down * step]);
    else moveTo([clamp(left + right * step), clamp(top + down * step)]);
  }

  function press(): void {
    if (carrying || !lab.tool) {
      drop();
      return;
    }
    const hit = plot.rowAt(cursor());
    const stroke = beginStroke(lab, lab.tool, plot.scale, cursor(), hit);
    if (lab.tool === "add" && hit !== undefined) {
      carrying = stroke;
      lab.announce(lab.t("plot.carrying"));
    } else drop();
    plot.point(cursor(), true);
  }

  /** Goes to the next or the previous row that is in view. */
  function visit(direction: number): void {
    drop();
    const { xs, ys } = lab.projection;
    let row = lab.ui.selection ?? (direction > 0 ? -1 : 0);
    for (let tried = 0; tried < xs.length; tried++) {
      row = (row + direction + xs.length) % xs.length;
      const pixel = plot.scale.pixel([xs[row], ys[row]]);
      if (pixel.every((along) => along >= 0 && along <= plot.scale.size)) {
        lab.set({ selection: row });
        moveTo(pixel);
        return;
      }
    }
  }

  function remove(): void {
    if (!lab.isEditable) return;
    const row = plot.rowAt(cursor()) ?? lab.ui.selection;
    erase(lab, row === undefined ? [] : [row]);
    drop();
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
    if (key === "Escape") {
      drop();
      lab.set({ selection: undefined });
      if (lab.scene.probe) lab.look({ probe: null });
      return;
    }
    if (Object.hasOwn(ARROWS, key)) arrow(ARROWS[key], event.shiftKey);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else if (Number(key) >= 1 && Number(key) <= lab.scene.data.classes.length) lab.set({ brushClass: Number(key) - 1 });
    else return;
    event.preventDefault();
  });

  plot.element.addEventListener("blur", () => {
    if (carrying) drop();
    if (plot.cursor) plot.point(undefined);
  });
}

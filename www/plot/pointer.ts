/** Mouse, pen and touch on a plot. */
import type { Lab } from "../lab/lab.ts";
import type { Position } from "../scene/scene.ts";
import type { Plot } from "./plot.ts";
import { beginStroke, grab, type Stroke } from "./tools.ts";

/** A finger that moves less than this many pixels is tapping. */
const TAP_SLOP = 8;
const FINGER_REACH = 14;

export function listenToPointer(lab: Lab, plot: Plot): void {
  const { element } = plot;
  const down = new Map<number, Position>();
  let stroke: Stroke | undefined;
  let pinch: (() => void) | undefined;
  /** A finger on an empty spot may be about to scroll the page, so it acts only when it lifts. */
  let tap: Position | undefined;

  const pixelOf = ({ clientX, clientY }: MouseEvent): Position => {
    const box = element.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * plot.scale.size, ((clientY - box.top) / box.height) * plot.scale.size];
  };

  function beginPinch(): () => void {
    const fingers = (): [middle: Position, gap: number] => {
      const [a, b] = down.values();
      return [[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], Math.hypot(a[0] - b[0], a[1] - b[1]) || 1];
    };
    const [from, firstGap] = fingers();
    const move = grab(lab, plot.scale, from);
    return () => {
      const [middle, gap] = fingers();
      move(middle, firstGap / gap);
    };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1 || !lab.tool) return;
    const pixel = pixelOf(event);
    const isFinger = event.pointerType === "touch";
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pixel);
    lab.release();
    if (down.size > 1) {
      stroke = tap = undefined;
      pinch = beginPinch();
      return;
    }
    const tool = event.button === 1 || event.shiftKey ? "pan" : lab.tool;
    const hit = plot.rowAt(pixel, isFinger ? FINGER_REACH : 0);
    if (isFinger && (tool === "probe" || (tool === "add" && hit === undefined))) tap = pixel;
    else stroke = beginStroke(lab, tool, plot.scale, pixel, hit);
  });

  element.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    if (down.has(event.pointerId)) {
      down.set(event.pointerId, pixel);
      if (tap && Math.hypot(pixel[0] - tap[0], pixel[1] - tap[1]) > TAP_SLOP) tap = undefined;
      pinch?.();
      stroke?.(pixel);
    }
    if (event.pointerType !== "touch") plot.point(pixel);
  });

  function lift(event: PointerEvent): void {
    if (!down.delete(event.pointerId)) return;
    if (tap && lab.tool && event.type === "pointerup") beginStroke(lab, lab.tool, plot.scale, tap, plot.rowAt(tap));
    stroke = pinch = tap = undefined;
    lab.release();
  }
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);
  element.addEventListener("pointerleave", () => plot.point(undefined));

  // Comes just after pointerdown: a finger that has taken hold of something must not scroll the page.
  element.addEventListener("touchstart", (event) => (stroke || pinch) && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  // A plain wheel scrolls the page. A trackpad's pinch arrives as a wheel with Ctrl.
  element.addEventListener(
    "wheel",
    (event) => {
      if (!lab.tool || !(event.ctrlKey || event.metaKey || lab.tool === "pan")) return;
      event.preventDefault();
      const pixel = pixelOf(event);
      grab(lab, plot.scale, pixel)(pixel, Math.exp(Math.max(-25, Math.min(25, event.deltaY)) / 120));
    },
    { passive: false },
  );
}

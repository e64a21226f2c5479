/** Mouse, pen and touch on a plot. Each press is one gesture, and `workspace.release()` ends it, whoever calls that. */

import type { Position } from "../../scene/scene.ts";
import type { Tool } from "../ui.ts";
import type { Viewer } from "../viewer.ts";
import { beginStroke, grab, type Stroke, type Surface } from "./tools.ts";

/** A pointer that has moved less than this many pixels is still clicking or tapping. */
const SLOP = { mouse: 3, finger: 8 };
const FINGER_REACH = 14;
/** A finger that rests this long on a point picks it up. */
const HOLD_MS = 350;
/** A second finger takes back what the first did within this many pixels: the two were meant as a pinch. */
const PINCH_SLOP = 48;

interface Press {
  tool: Tool;
  from: Position;
  isFinger: boolean;
  /** The furthest that it has been from where it began. */
  travelled: number;
  /** A finger has none until it is clear that it is not scrolling or pinching. */
  stroke?: Stroke;
}

const distance = (a: Position, b: Position) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function listenToPointer(viewer: Viewer, plot: Surface): void {
  const { workspace } = viewer;
  const { element } = plot;
  const down = new Map<number, Position>();
  let press: Press | undefined;
  let pinch: (() => void) | undefined;
  let holdTimer: ReturnType<typeof setTimeout> | undefined;

  const pixelOf = ({ clientX, clientY }: MouseEvent): Position => {
    const box = element.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * plot.scale.size, ((clientY - box.top) / box.height) * plot.scale.size];
  };

  function begin(pressed: Press, hit: number | undefined): void {
    pressed.stroke ??= beginStroke(viewer, pressed.tool, plot.scale, pressed.from, hit);
  }

  function pickUp(pressed: Press): void {
    const hit = plot.rowAt(pressed.from, FINGER_REACH);
    if (hit !== undefined) begin(pressed, hit);
  }

  function beginPinch(): () => void {
    const fingers = (): [middle: Position, gap: number] => {
      const [a, b] = down.values();
      return [[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], distance(a, b) || 1];
    };
    const [from, firstGap] = fingers();
    const move = grab(workspace, plot.scale, from);
    return () => {
      const [middle, gap] = fingers();
      move(middle, firstGap / gap);
    };
  }

  function forget(): void {
    clearTimeout(holdTimer);
    press = pinch = undefined;
  }

  element.addEventListener("pointerdown", (event) => {
    // On a Mac, Ctrl and a click open the menu.
    if (event.button > 1 || event.ctrlKey || !viewer.tool) return;
    const [from, isFinger] = [pixelOf(event), event.pointerType === "touch"];
    element.setPointerCapture(event.pointerId);
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, from);
    if (down.size > 1 && press && press.travelled < PINCH_SLOP) workspace.cancel();
    workspace.hold(forget);
    plot.moveCursor(undefined);
    if (down.size > 1) {
      pinch = beginPinch();
      return;
    }
    press = { tool: event.button === 1 || event.shiftKey ? "pan" : viewer.tool, from, isFinger, travelled: 0 };
    if (!isFinger) begin(press, plot.rowAt(from));
    else if (press.tool === "add") holdTimer = setTimeout(pickUp, HOLD_MS, press);
  });

  function move(pressed: Press, pixel: Position): void {
    const { from, tool, isFinger } = pressed;
    pressed.travelled = Math.max(pressed.travelled, distance(from, pixel));
    if (pressed.travelled <= SLOP[isFinger ? "finger" : "mouse"]) return;
    clearTimeout(holdTimer);
    // With these two tools, a finger that sets off up or down scrolls the page.
    if (tool !== "add" && tool !== "probe") begin(pressed, undefined);
    else if (tool === "add" && Math.abs(pixel[0] - from[0]) > Math.abs(pixel[1] - from[1])) pickUp(pressed);
    pressed.stroke?.(pixel);
  }

  function lift({ pointerId, type }: PointerEvent): void {
    if (!down.delete(pointerId)) return;
    // A tap adds a point even among others, which a finger cannot avoid.
    if (press && type === "pointerup" && press.travelled <= SLOP.finger)
      begin(press, press.tool === "add" ? undefined : plot.rowAt(press.from));
    if (press || pinch) workspace.release();
  }

  element.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    // The button came up where the page could not see it.
    if (event.buttons === 0) lift(event);
    if (down.has(event.pointerId)) {
      down.set(event.pointerId, pixel);
      pinch?.();
      if (press) move(press, pixel);
    }
    if (event.pointerType !== "touch") plot.point(pixel);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const)
    element.addEventListener(type, lift);
  element.addEventListener("pointerleave", () => plot.point(undefined));
  element.addEventListener("keydown", ({ key }) => key === "Escape" && press && workspace.cancel());
  element.addEventListener("contextmenu", (event) => {
    if (press?.isFinger) event.preventDefault();
    else if (press) workspace.release();
  });

  // A finger that has taken hold of something must not scroll the page.
  for (const type of ["touchstart", "touchmove"]) {
    element.addEventListener(type, (event) => (press?.stroke || pinch) && event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }

  // A plain wheel scrolls the page. A trackpad's pinch arrives as a wheel with Ctrl.
  element.addEventListener(
    "wheel",
    (event) => {
      if (!viewer.tool || !(event.ctrlKey || event.metaKey || viewer.tool === "pan")) return;
      event.preventDefault();
      const pixel = pixelOf(event);
      if (!press) grab(workspace, plot.scale, pixel)(pixel, Math.exp(Math.max(-25, Math.min(25, event.deltaY)) / 120));
    },
    { passive: false },
  );
}

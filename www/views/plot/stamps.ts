/** Marks already drawn, by what they look like. Stamping one is several times faster than drawing its path. */

import type { Palette } from "../palette.ts";
import { sources } from "../vector/source.ts";

const stamps = new WeakMap<Palette, Map<string, HTMLCanvasElement>>();
const MAX_STAMPS = 1500;

/** In device pixels, and rounded so that few stamps are needed. */
export const stampRadius = (cssPixels: number, ratio: number): number => Math.round(4 * cssPixels * ratio) / 4;

/** `draw` works in units of `radius`, which is in device pixels, about the stamp's centre. */
export function stampOf(
  palette: Palette,
  look: string,
  radius: number,
  draw: (context: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const known = stamps.get(palette) ?? new Map<string, HTMLCanvasElement>();
  stamps.set(palette, known);
  const key = `${look} ${radius}`;
  let stamp = known.get(key);
  if (!stamp) {
    if (known.size > MAX_STAMPS) known.clear();
    stamp = document.createElement("canvas");
    stamp.width = stamp.height = 2 * Math.ceil(1.6 * radius + 1);
    const drawOn = (context: CanvasRenderingContext2D) => {
      context.setTransform(radius, 0, 0, radius, context.canvas.width / 2, context.canvas.width / 2);
      context.lineJoin = context.lineCap = "round";
      draw(context);
    };
    drawOn(stamp.getContext("2d") as CanvasRenderingContext2D);
    sources.set(stamp, drawOn);
    known.set(key, stamp);
  }
  return stamp;
}

/** Centres a stamp on whole device pixels, which keeps it sharp and the marks of one row concentric. */
export function putStamp(context: CanvasRenderingContext2D, stamp: HTMLCanvasElement, x: number, y: number): void {
  context.drawImage(stamp, Math.round(x - stamp.width / 2), Math.round(y - stamp.width / 2));
}

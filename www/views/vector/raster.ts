/** Paints a drawing at any size. It is not loaded as an image of its SVG, which a content security policy may forbid. */
import { EngineError } from "../../engine/error.ts";
import { cssFont, type Drawing, type Gradient, hex, type Ink, type Mark, type Path } from "./drawing.ts";

type Context = CanvasRenderingContext2D;

const ALIGNMENTS = { start: "left", middle: "center", end: "right" } as const;

function styleOf(context: Context, paint: Ink | Gradient): string | CanvasGradient {
  if ("colour" in paint) return paint.colour + hex([255 * paint.opacity]).slice(1);
  const gradient = context.createLinearGradient(paint.left, 0, paint.right, 0);
  for (const [i, stop] of paint.stops.entries())
    gradient.addColorStop(i / (paint.stops.length - 1), styleOf(context, stop) as string);
  return gradient;
}

/** The marks of a point are painted once for every row. */
const parsed = new WeakMap<Path, Path2D>();

function paintPath(context: Context, mark: Path): void {
  const { data, fill, stroke } = mark;
  const path = parsed.get(mark) ?? new Path2D(data);
  parsed.set(mark, path);
  if (fill) Object.assign(context, { fillStyle: styleOf(context, fill) }).fill(path);
  if (!stroke) return;
  const { width: lineWidth, cap: lineCap = "butt", join: lineJoin = "miter", dash = [] } = stroke;
  context.setLineDash([...dash]);
  Object.assign(context, { strokeStyle: styleOf(context, stroke), lineWidth, lineCap, lineJoin }).stroke(path);
}

function paint(context: Context, mark: Mark): void {
  context.save();
  if (mark.transform) context.transform(...mark.transform);
  if (mark.kind === "path") paintPath(context, mark);
  else if (mark.kind === "text") {
    const [font, textAlign, fillStyle] = [cssFont(mark.font), ALIGNMENTS[mark.anchor], styleOf(context, mark.fill)];
    Object.assign(context, { font, textAlign, fillStyle }).fillText(mark.text, mark.x, mark.y);
  } else {
    context.globalAlpha *= mark.opacity ?? 1;
    if (mark.kind === "group" && mark.clip) context.clip(new Path2D(mark.clip));
    for (const inner of mark.kind === "group" ? mark.marks : mark.of) paint(context, inner);
  }
  context.restore();
}

/** `scale` is the canvas's pixels in one of the drawing's. */
export function canvasOf({ frame, ground, marks, language }: Drawing, scale: number): HTMLCanvasElement {
  const [width, height] = [frame.width, frame.height].map((length) => Math.round(length * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height, lang: language });
  const context = canvas.getContext("2d") as Context;
  Object.assign(context, { fillStyle: ground.colour }).fillRect(0, 0, width, height);
  context.scale(scale, scale);
  context.translate(-frame.left, -frame.top);
  for (const mark of marks) paint(context, mark);
  return canvas;
}

export const pngOf = (canvas: HTMLCanvasElement): Promise<Blob> =>
  new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new EngineError("export.tooLarge")))),
  );

/** Rings the scene's marked points, and labels them. */
import { rowWithId } from "../../data/rows.ts";
import type { Position } from "../../scene/scene.ts";
import type { Plot } from "../plot/plot.ts";
import type { Viewer } from "../viewer.ts";
import { nearestIn, placeLabels } from "./place.ts";

type Context = CanvasRenderingContext2D;

/** In ems of a label's text. */
const [WIDEST, LEADING, PADDING] = [13, 1.25, 0.4];

/** Lines break between words, round Chinese characters, and within a word too long for any line. */
function wrapped(context: Context, text: string, width: number): string[] {
  const fits = (line: string) => context.measureText(line.trim()).width <= width;
  const words = text.match(/\p{Script=Han}\p{P}*\s*|[^\s\p{Script=Han}]+\s*/gu) ?? [];
  const lines: string[] = [];
  for (const piece of words.flatMap((word) => (fits(word) ? word : [...word]))) {
    if (lines.length > 0 && fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

/** Plots of the same points side by side all have the rings, and one of them the words. */
export function drawLabels(
  { workspace, palette, ui }: Viewer,
  context: Context,
  { scale, radius }: Plot,
  hasWords = true,
): void {
  const { annotation, data } = workspace.scene;
  const { xs, ys } = workspace.projection;
  const pixelOf = (row: number) => scale.pixel([xs[row], ys[row]]);
  const unit = Math.max(0.85, Math.min(1.6, scale.size / 540)) * (ui.projector ? 1.2 : 1);
  const [em, ringRadius] = [13 * unit, radius + 5 * unit];
  context.save();
  Object.assign(context, { font: `500 ${em}px ${palette.font}`, textAlign: "center", textBaseline: "middle" });

  const marked = annotation.points
    .map(({ row, label = "" }) => ({ at: pixelOf(rowWithId(data, row) ?? -1), label: hasWords ? label : "" }))
    .filter(({ at }) => scale.holds(at));
  const labels = marked.flatMap(({ at, label }) => {
    const lines = wrapped(context, label, Math.min(WIDEST * em, 0.6 * scale.size));
    const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 2 * PADDING * em;
    return lines.length > 0 ? { at, lines, width, height: (lines.length * LEADING + PADDING) * em } : [];
  });
  const points: Position[] = labels.length > 0 ? Array.from(xs, (_, row) => pixelOf(row)) : [];
  const rings = marked.map(({ at }) => at);
  const boxes = placeLabels(labels, { size: [scale.size, scale.size], points, radius, rings, ringRadius });

  const strokeWithHalo = (width: number) => {
    Object.assign(context, { strokeStyle: palette.ground, lineWidth: (width + 2) * unit, globalAlpha: 0.8 }).stroke();
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: width * unit, globalAlpha: 1 }).stroke();
  };
  context.beginPath();
  for (const [i, { at }] of labels.entries()) {
    const [x, y] = nearestIn(boxes[i], at);
    const share = Math.min(1, ringRadius / Math.hypot(x - at[0], y - at[1]));
    context.moveTo(at[0] + (x - at[0]) * share, at[1] + (y - at[1]) * share);
    context.lineTo(x, y);
  }
  strokeWithHalo(1.2);
  context.beginPath();
  for (const [x, y] of rings) {
    context.moveTo(x + ringRadius, y);
    context.arc(x, y, ringRadius, 0, 2 * Math.PI);
  }
  // The glow tells a highlight from a model's own rings.
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 10 * unit, globalAlpha: 0.3 }).stroke();
  strokeWithHalo(2.2);
  for (const [i, { left, top, width, height }] of boxes.entries()) {
    context.beginPath();
    context.roundRect(left, top, width, height, 4 * unit);
    Object.assign(context, { fillStyle: palette.ground, globalAlpha: 0.92 }).fill();
    Object.assign(context, { fillStyle: palette.ink, lineWidth: unit, globalAlpha: 0.45 }).stroke();
    context.globalAlpha = 1;
    for (const [j, line] of labels[i].lines.entries())
      context.fillText(line, left + width / 2, top + ((j + 0.55) * LEADING + PADDING / 2) * em);
  }
  context.restore();
}

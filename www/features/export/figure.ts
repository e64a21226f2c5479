/** The plot, or the compared plots, as one image, with the axes and the key that the page draws in HTML. */

import { CROSS, shapeOf } from "../../views/marks.ts";
import { axisTicks, caveatsInWords } from "../../views/plot/figure.ts";
import type { Viewer } from "../../views/viewer.ts";
import { adjustmentsOf } from "../adjustments/list.ts";
import type { Figure, Shell } from "../feature.ts";

const [LEFT, TOP, RIGHT, BELOW] = [54, 16, 22, 50];
const LINE = 20;
const RAMP = 110;
/** Between tiles, and above each. */
const [GAP, CAPTION] = [14, 38];

type Context = CanvasRenderingContext2D;

interface KeyItem {
  label: string;
  markWidth: number;
  /** Draws from the origin, which is at the mark's left and the line's middle. */
  draw(context: Context): void;
}

function mark(label: string, path: string, colour: string, isFilled: boolean): KeyItem {
  const draw = (context: Context) => {
    context.transform(5, 0, 0, 5, 6, 0);
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 0.33 });
    if (isFilled) context.fill(new Path2D(path));
    else context.stroke(new Path2D(path));
  };
  return { label, markWidth: 17, draw };
}

function keyItems({ palette, t, say, workspace }: Viewer): KeyItem[] {
  const { scene, valueRange } = workspace;
  const test = scene.data.test.includes(true) ? [mark(t("plot.test"), shapeOf(0), palette.ink, false)] : [];
  if (!valueRange) {
    const classes = scene.data.classes.map((label, i) =>
      mark(String(label), shapeOf(palette.lookOf(i)), palette.classColour(i), true),
    );
    return [...classes, ...test, mark(t("plot.wrong"), CROSS, palette.ink, false)];
  }
  const draw = (context: Context) => {
    for (let x = 0; x < RAMP; x++) {
      context.fillStyle = palette.valueColour(x / (RAMP - 1));
      context.fillRect(x - 10, -5, 2, 10);
    }
  };
  const low = { label: `${scene.data.target} ${say(valueRange[0])}`.trim(), markWidth: 0, draw() {} };
  return [low, { label: say(valueRange[1]), markWidth: RAMP - 4, draw }, ...test];
}

function shortened(context: Context, text: string, width: number): string {
  let letters = [...text].slice(0, 200);
  if (context.measureText(text).width <= width) return text;
  while (letters.length > 0 && context.measureText(`${letters.join("")}…`).width > width)
    letters = letters.slice(0, -1);
  return `${letters.join("")}…`;
}

/** Breaks the items into lines. Returns each one's place, and the height of them all. */
function flow(widths: readonly number[], room: number, gap: number): [places: [number, number][], height: number] {
  let [x, y] = [0, 0];
  const places = widths.map((width): [number, number] => {
    if (x > 0 && x + width > room) [x, y] = [0, y + LINE];
    x += width + gap;
    return [x - width - gap, y];
  });
  return [places, widths.length > 0 ? y + LINE : 0];
}

/** The origin is the axis's low end, and its labels go on the side that `outward` (1 or −1) says. */
function drawAxis(context: Context, shell: Shell, axis: number, size: number, outward: number): void {
  const labels = axisTicks(shell.workspace, shell.plot, axis);
  context.textAlign = "center";
  for (const [share, label] of labels) {
    context.fillRect(share * size - 0.5, 0, 1, 5 * outward);
    context.fillText(shortened(context, label, size / labels.length), share * size, 15 * outward);
  }
  context.font = `600 13px ${shell.palette.font}`;
  context.fillText(shortened(context, shell.workspace.projection.column(axis).name, size), size / 2, 35 * outward);
}

/** Several plots share one key, and have a title and scores in place of ticks. */
function drawTiles(context: Context, viewer: Viewer, tiles: readonly Figure[], columns: number): void {
  for (const [i, { plot, title, scores }] of tiles.entries()) {
    const { size } = plot.scale;
    const [x, y] = [(i % columns) * (size + GAP), Math.floor(i / columns) * (size + CAPTION + GAP)];
    context.font = `600 13px ${viewer.palette.font}`;
    context.fillText(shortened(context, title, size), x, y + LINE / 2 - 2);
    context.font = `12px ${viewer.palette.font}`;
    context.fillText(shortened(context, scores, size), x, y + CAPTION - LINE / 2);
    context.drawImage(plot.snapshot(), x, y + CAPTION, size, size);
    context.strokeRect(x - 0.5, y + CAPTION - 0.5, size + 1, size + 1);
  }
}

/** Whether every plot that the image is made of is finished. */
export function isFigureReady(shell: Shell): boolean {
  const tiles = shell.features.figures;
  return (tiles.length > 0 ? tiles : [shell]).every(({ plot }) => plot.current);
}

/** What the page says beside the plot: the slice, the adjustments, and the axes of tiles. */
function captionOf(viewer: Viewer, hasTiles: boolean): string {
  const [x, y] = [0, 1].map((axis) => viewer.workspace.projection.column(axis).name);
  const adjusted = adjustmentsOf(viewer).map(({ label }) => label);
  return [hasTiles ? viewer.t("compare.axes", { x, y }) : adjusted.join(" · "), caveatsInWords(viewer)]
    .join(" ")
    .trim();
}

export function figureImage(shell: Shell): HTMLCanvasElement {
  const { palette } = shell;
  const tiles = shell.features.figures;
  const first = tiles[0]?.plot ?? shell.plot;
  const plot = first.snapshot();
  const side = first.scale.size;
  const ratio = plot.width / side;
  const columns = tiles.length <= 3 ? tiles.length : Math.ceil(Math.sqrt(tiles.length));
  const [left, size, height] =
    tiles.length > 0
      ? [RIGHT, columns * (side + GAP) - GAP, Math.ceil(tiles.length / columns) * (side + CAPTION + GAP)]
      : [LEFT, side, side + BELOW];
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d") as Context;
  const font = `12px ${palette.font}`;
  context.font = font;
  const widthOf = (text: string) => context.measureText(text).width;
  const items = keyItems(shell).map((item) => ({
    ...item,
    label: shortened(context, item.label, size - item.markWidth),
  }));
  const [itemPlaces, keyHeight] = flow(
    items.map(({ label, markWidth }) => markWidth + widthOf(label)),
    size,
    16,
  );
  const words = captionOf(shell, tiles.length > 0).match(/\p{Script=Han}\p{P}*|[^\s\p{Script=Han}]+\s*|\s/gu) ?? [];
  const [wordPlaces, wordsHeight] = flow(words.map(widthOf), size, 0);

  canvas.width = Math.round((left + size + RIGHT) * ratio);
  canvas.height = Math.round((TOP + height + keyHeight + wordsHeight + 8) * ratio);
  context.fillStyle = palette.ground;
  context.fillRect(0, 0, canvas.width, canvas.height);
  // On whole pixels, so that the picture is copied and not resampled.
  context.translate(Math.round(left * ratio), Math.round(TOP * ratio));
  if (tiles.length === 0) context.drawImage(plot, 0, 0);
  context.scale(ratio, ratio);
  Object.assign(context, { font, textBaseline: "middle", fillStyle: palette.ink, strokeStyle: palette.ink });

  const at = (x: number, y: number, draw: () => void) => {
    context.save();
    context.translate(x, y);
    draw();
    context.restore();
  };
  if (tiles.length > 0) at(0, 0, () => drawTiles(context, shell, tiles, columns));
  else {
    context.strokeRect(-0.5, -0.5, size + 1, size + 1);
    at(0, size, () => drawAxis(context, shell, 0, size, 1));
    at(0, size, () => {
      context.rotate(-Math.PI / 2);
      drawAxis(context, shell, 1, size, -1);
    });
  }
  context.translate(0, height + LINE / 2);
  items.forEach(({ label, markWidth, draw }, i) => {
    at(...itemPlaces[i], () => {
      context.fillText(label, markWidth, 0);
      draw(context);
    });
  });
  for (const [i, [x, y]] of wordPlaces.entries()) context.fillText(words[i], x, keyHeight + y);
  return canvas;
}

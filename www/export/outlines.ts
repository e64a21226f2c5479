/** From a grid of pixels to the outlines of its regions, as SVG path data. */
import type { Sliced } from "../engine/slices.ts";

/** Each pixel has a label and a level. A layer is the pixels of one label that reach one level, so layers nest. */
export interface Terraces {
  width: number;
  height: number;
  labels: Uint8Array;
  levels: Uint8Array;
}

export interface Layer {
  label: number;
  level: number;
  /** Flat x, y lists. Holes go round the other way. */
  rings: number[][];
}

/** Between two runs of at least this many pixels there is a true corner, and not a step along a curve. */
const CORNER_RUN = 3;
/** How far a simplified outline may stray, in pixels. */
const TOLERANCE = 0.3;
/** Right, down, left and up. */
const [ACROSS, DOWN] = [
  [1, 0, -1, 0],
  [0, 1, 0, -1],
];

/** The corners of a walk along the pixels' edges, with the layer on the right, from the top edge of `start`. */
function walk(terraces: Terraces, start: number, level: number, walked: Int16Array): number[] {
  const { width, height, labels, levels } = terraces;
  const label = labels[start];
  const holds = (x: number, y: number) =>
    x >= 0 && x < width && y >= 0 && y < height && labels[y * width + x] === label && levels[y * width + x] >= level;
  const [startX, startY] = [start % width, Math.floor(start / width)];
  const corners: number[] = [];
  let [x, y, way] = [startX, startY, 0];
  do {
    if (way === 0) walked[y * width + x] = level;
    const [across, down] = [ACROSS[way], DOWN[way]];
    x += across;
    y += down;
    const hasRight = holds(x + (across - down - 1) / 2, y + (down + across - 1) / 2);
    const hasLeft = holds(x + (across + down - 1) / 2, y + (down - across - 1) / 2);
    const next = !hasRight ? (way + 1) % 4 : hasLeft ? (way + 3) % 4 : way;
    if (next !== way) corners.push(x, y);
    way = next;
  } while (x !== startX || y !== startY || way !== 0);
  return corners;
}

/** A staircase stands for the curve through the middles of its runs. */
function smoothed(corners: number[], { width, height }: Terraces): number[] {
  const { length } = corners;
  const run = (i: number) =>
    Math.abs(corners[(i + 2) % length] - corners[i]) + Math.abs(corners[(i + 3) % length] - corners[i + 1]);
  const points: number[] = [];
  for (let i = 0; i < length; i += 2) {
    const [x, y] = [corners[i], corners[i + 1]];
    const isOnFrame = x === 0 || y === 0 || x === width || y === height;
    if (isOnFrame || Math.min(run((i + length - 2) % length), run(i)) >= CORNER_RUN) points.push(x, y);
    points.push((x + corners[(i + 2) % length]) / 2, (y + corners[(i + 3) % length]) / 2);
  }
  return points;
}

/** Douglas and Peucker's method, on a ring. */
function simplified(ring: number[]): number[] {
  const points = [...ring, ring[0], ring[1]];
  const kept: number[] = [];
  const stretches = [[0, ring.length]];
  for (let stretch = stretches.pop(); stretch; stretch = stretches.pop()) {
    const [from, to] = stretch;
    const [across, down] = [points[to] - points[from], points[to + 1] - points[from + 1]];
    const square = across ** 2 + down ** 2 || 1;
    let [farthest, most] = [-1, TOLERANCE ** 2];
    for (let i = from + 2; i < to; i += 2) {
      const [x, y] = [points[i] - points[from], points[i + 1] - points[from + 1]];
      const share = Math.max(0, Math.min(1, (x * across + y * down) / square));
      const distance = (x - share * across) ** 2 + (y - share * down) ** 2;
      if (distance > most) [farthest, most] = [i, distance];
    }
    if (farthest < 0) kept.push(points[from], points[from + 1]);
    else stretches.push([farthest, to], [from, farthest]);
  }
  return kept;
}

/** By label, and from the lowest level up. */
export function* layersOf(terraces: Terraces): Sliced<Layer[]> {
  const { width, height, labels, levels } = terraces;
  // Every ring of a layer runs along the top edge of some pixel.
  const starts = new Map<number, number[]>();
  for (let row = 0; row < height; row++) {
    for (let i = row * width; i < (row + 1) * width; i++) {
      const above = row > 0 && labels[i - width] === labels[i] ? levels[i - width] : -1;
      for (let level = above + 1; level <= levels[i]; level++) {
        const key = 256 * labels[i] + level;
        (starts.get(key) ?? starts.set(key, []).get(key))?.push(i);
      }
    }
    if (row % 256 === 255) yield;
  }
  const walked = new Int16Array(labels.length).fill(-1);
  const layers: Layer[] = [];
  for (const [key, pixels] of [...starts].sort(([a], [b]) => a - b)) {
    const layer: Layer = { label: key >> 8, level: key & 255, rings: [] };
    for (const pixel of pixels) {
      if (walked[pixel] !== layer.level)
        layer.rings.push(simplified(smoothed(walk(terraces, pixel, layer.level, walked), terraces)));
    }
    layers.push(layer);
    yield;
  }
  return layers;
}

const step = (across: number, down: number) =>
  down === 0 ? `h${across}` : across === 0 ? `v${down}` : `l${across}${down < 0 ? "" : " "}${down}`;

export const areaData = (rings: readonly number[][]): string =>
  rings
    .map((ring) => {
      let data = `M${ring[0]} ${ring[1]}`;
      for (let i = 2; i < ring.length; i += 2) data += step(ring[i] - ring[i - 2], ring[i + 1] - ring[i - 1]);
      return `${data}z`;
    })
    .join("");

/** The rings as lines, without the stretches that lie along the frame. */
export function edgeData(rings: readonly number[][], { width, height }: Terraces): string {
  let data = "";
  for (const ring of rings) {
    let isDrawing = false;
    for (let i = 0; i < ring.length; i += 2) {
      const [x, y, toX, toY] = [0, 1, 2, 3].map((offset) => ring[(i + offset) % ring.length]);
      const isFrame = (x === toX && x % width === 0) || (y === toY && y % height === 0);
      if (!isFrame) data += (isDrawing ? "" : `M${x} ${y}`) + step(toX - x, toY - y);
      isDrawing = !isFrame;
    }
  }
  return data;
}

/** Turns a model's regions into screen colours. It runs in the worker. */
import type { Range, Regions } from "../engine/types.ts";

export type Rgb = readonly [number, number, number];

export interface Inks {
  ground: Rgb;
  line: Rgb;
  classes: readonly Rgb[];
  /** From the lowest value to the highest. */
  ramp: readonly Rgb[];
  /** The values at the ends of the ramp; null for the picture's own. */
  values: Range | null;
  /** How much of a class's colour a region has where the model is least sure, and where it is surest. */
  tint: Range;
  /** How much of the ramp's colour a regression field has. */
  fieldTint: number;
  /** The opacity of the boundary, which is two device pixels wide. */
  lineOpacity: number;
}

export const mix = (a: Rgb, b: Rgb, share: number): Rgb => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

/** The colour at `share`, from 0 to 1, of the way along a ramp. */
export function along(ramp: readonly Rgb[], share: number): Rgb {
  const place = Math.max(0, Math.min(1, share)) * (ramp.length - 1);
  const below = Math.min(Math.floor(place), ramp.length - 2);
  return mix(ramp[below], ramp[below + 1], place - below);
}

/** An opaque pixel, as ImageData holds it on a little-endian machine. */
export const pack = ([r, g, b]: Rgb): number => (255 << 24) | ((b + 0.5) << 16) | ((g + 0.5) << 8) | (r + 0.5);

function colourValues(pixels: Int32Array, values: Float32Array, inks: Inks): void {
  const table = Int32Array.from({ length: 512 }, (_, i) =>
    pack(mix(inks.ground, along(inks.ramp, i / 511), inks.fieldTint)),
  );
  const [low, high] = inks.values ?? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  lookUpValues(pixels, values, table, low, high > low ? 511 / (high - low) : 0);
}

function lookUpValues(pixels: Int32Array, values: Float32Array, table: Int32Array, low: number, scale: number): void {
  for (let i = 0; i < values.length; i++) {
    const step = (values[i] - low) * scale;
    pixels[i] = table[step > 0 ? (step < 511 ? step | 0 : 511) : 0];
  }
}

/** Darkens a pixel by how many of its neighbours are in another class, which smooths the line. */
function inkEdge(pixels: Int32Array, labels: Uint8Array, width: number, i: number, under: number, inks: Inks): void {
  const col = i % width;
  const left = col > 0 ? -1 : 0;
  const right = col < width - 1 ? 1 : 0;
  const up = i >= width ? -width : 0;
  const down = i + width < labels.length ? width : 0;
  const other = (offset: number) => (labels[i + offset] === labels[i] ? 0 : 1);
  const sides = other(left) + other(right) + other(up) + other(down);
  const corners = other(up + left) + other(up + right) + other(down + left) + other(down + right);
  const share = Math.min(1, ((2 * sides + corners) / 4.6) * inks.lineOpacity);
  pixels[i] = pack(mix([under & 255, (under >> 8) & 255, (under >> 16) & 255], inks.line, share));
}

// The loops over every pixel are small functions of their own, which engines compile far better.

function lookUp(pixels: Int32Array, labels: Uint8Array, confidence: Uint8Array, table: Int32Array): void {
  const count = pixels.length;
  const [labelWords, shadeWords] = [labels, confidence].map(
    ({ buffer, byteOffset }) => new Int32Array(buffer, byteOffset, count >> 2),
  );
  for (let word = 0, end = count >> 2; word < end; word++) {
    const classes = labelWords[word];
    const shades = shadeWords[word];
    const i = word << 2;
    pixels[i] = table[((classes & 255) << 8) | (shades & 255)];
    pixels[i + 1] = table[(classes & 0xff00) | ((shades >> 8) & 255)];
    pixels[i + 2] = table[((classes >> 8) & 0xff00) | ((shades >> 16) & 255)];
    pixels[i + 3] = table[((classes >> 16) & 0xff00) | (shades >>> 24)];
  }
  for (let i = count & ~3; i < count; i++) pixels[i] = table[(labels[i] << 8) | confidence[i]];
}

/** Where the label changes along one pixel row: the column before each change. */
function changesAlong(labels: Uint8Array, words: Int32Array, start: number, width: number): number[] {
  const changes: number[] = [];
  const last = start + width - 1;
  for (let i = start; i < last; i++) {
    if ((i & 3) === 0) {
      const same = Math.imul(labels[i], 0x01010101);
      while (i + 8 <= last && words[i >> 2] === same && words[(i >> 2) + 1] === same) i += 4;
    }
    if (labels[i] !== labels[i + 1]) changes.push(i - start);
  }
  return changes;
}

/** Calls `visit` with the top left pixel of each two-by-two block that has more than one label, and of a few that do not. */
function eachEdge(labels: Uint8Array, width: number, visit: (pixel: number) => void): void {
  const words = new Int32Array(labels.buffer, labels.byteOffset, labels.length >> 2);
  let above = changesAlong(labels, words, 0, width);
  for (let start = 0; start + width < labels.length; start += width) {
    const below = changesAlong(labels, words, start + width, width);
    let from = 0;
    // Between changes in either row, the two rows agree everywhere or nowhere.
    for (const to of Int32Array.from([...above, ...below, width - 1]).sort()) {
      const differ = from < width && labels[start + from] !== labels[start + width + from];
      for (let col = differ ? from : to; col <= to && col < width - 1; col++) visit(start + col);
      from = to + 1;
    }
    above = below;
  }
}

function colourClasses(
  pixels: Int32Array,
  labels: Uint8Array,
  confidence: Uint8Array,
  width: number,
  inks: Inks,
): void {
  const [faint, full] = inks.tint;
  const table = Int32Array.from({ length: 256 * inks.classes.length }, (_, i) =>
    pack(mix(inks.ground, inks.classes[i >> 8], faint + ((full - faint) * (i & 255)) / 255)),
  );
  lookUp(pixels, labels, confidence, table);
  const ink = (i: number) => inkEdge(pixels, labels, width, i, table[(labels[i] << 8) | confidence[i]], inks);
  eachEdge(labels, width, (i) => {
    ink(i);
    ink(i + 1);
    ink(i + width);
    ink(i + width + 1);
  });
}

export function colourRegions(regions: Regions, width: number, inks: Inks): ImageData {
  const image = new ImageData(width, (regions.values ?? regions.labels).length / width);
  const pixels = new Int32Array(image.data.buffer);
  if (regions.values) colourValues(pixels, regions.values, inks);
  else colourClasses(pixels, regions.labels, regions.confidence, width, inks);
  return image;
}

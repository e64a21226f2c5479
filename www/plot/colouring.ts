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
  const scale = high > low ? 511 / (high - low) : 0;
  for (let i = 0; i < values.length; i++) {
    const step = (values[i] - low) * scale;
    pixels[i] = table[step > 0 ? (step < 511 ? step | 0 : 511) : 0];
  }
}

/** Darkens a pixel by how many of its neighbours are in another class, which smooths the line. */
function inkEdge(pixels: Int32Array, labels: Uint8Array, width: number, i: number, under: number, inks: Inks): void {
  const col = i % width;
  const [left, right] = [col > 0 ? -1 : 0, col < width - 1 ? 1 : 0];
  const [up, down] = [i >= width ? -width : 0, i + width < labels.length ? width : 0];
  const other = (offset: number) => (labels[i + offset] === labels[i] ? 0 : 1);
  const sides = other(left) + other(right) + other(up) + other(down);
  const corners = other(up + left) + other(up + right) + other(down + left) + other(down + right);
  const share = Math.min(1, ((2 * sides + corners) / 4.6) * inks.lineOpacity);
  pixels[i] = pack(mix([under & 255, (under >> 8) & 255, (under >> 16) & 255], inks.line, share));
}

function colourClasses(
  pixels: Int32Array,
  labels: Uint8Array,
  confidence: Uint8Array,
  width: number,
  inks: Inks,
): void {
  const [faint, full] = inks.tint;
  const table = new Int32Array(256 * inks.classes.length);
  for (let i = 0; i < table.length; i++) {
    table[i] = pack(mix(inks.ground, inks.classes[i >> 8], faint + ((full - faint) * (i & 255)) / 255));
  }
  for (let i = 0; i < labels.length; i++) pixels[i] = table[(labels[i] << 8) | confidence[i]];

  const ink = (i: number) => inkEdge(pixels, labels, width, i, table[(labels[i] << 8) | confidence[i]], inks);
  const inkAround = (i: number) => {
    const below = i + width < labels.length ? i + width : i;
    const right = (i + 1) % width > 0 ? 1 : 0;
    const label = labels[i];
    if (label === labels[i + right] && label === labels[below] && label === labels[below + right]) return;
    for (const pixel of [i, i + right, below, below + right]) ink(pixel);
  };
  // Four labels at a time: a run that equals itself moved right, down and both has no edge.
  const words = new DataView(labels.buffer, labels.byteOffset, labels.length);
  let i = 0;
  for (const end = labels.length - width - 5; i < end; i += 4) {
    const run = words.getInt32(i, true);
    const differs =
      (run ^ words.getInt32(i + 1, true)) |
      (run ^ words.getInt32(i + width, true)) |
      (run ^ words.getInt32(i + width + 1, true));
    if (differs) for (let j = i; j < i + 4; j++) inkAround(j);
  }
  for (; i < labels.length; i++) inkAround(i);
}

export function colourRegions(regions: Regions, width: number, inks: Inks): ImageData {
  const image = new ImageData(width, (regions.values ?? regions.labels).length / width);
  const pixels = new Int32Array(image.data.buffer);
  if (regions.values) colourValues(pixels, regions.values, inks);
  else colourClasses(pixels, regions.labels, regions.confidence, width, inks);
  return image;
}

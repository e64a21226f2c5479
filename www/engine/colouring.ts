/** The colours that a picture of regions is made of. `src/regions/colour.rs` applies them. */
import type { Range } from "./types.ts";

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
  /** The width of the boundary in device pixels, up to 2. */
  lineWidth: number;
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

const VALUE_SHADES = 512;

/** From the lowest value to the highest. */
export const valueTable = ({ ground, ramp, fieldTint }: Inks): Uint32Array =>
  new Uint32Array(VALUE_SHADES).map((_, i) => pack(mix(ground, along(ramp, i / (VALUE_SHADES - 1)), fieldTint)));

/** By class, then by confidence. */
export const classTable = ({ ground, classes, tint: [faint, full] }: Inks): Uint32Array =>
  new Uint32Array(256 * classes.length).map((_, i) =>
    pack(mix(ground, classes[i >> 8], faint + ((full - faint) * (i & 255)) / 255)),
  );

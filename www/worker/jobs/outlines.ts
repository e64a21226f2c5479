/** A model's regions as filled paths, in the colours that its picture has. */
import { classTable, type Inks, type Rgb, valueTable } from "../../engine/colouring.ts";
import type { RegionsRequest } from "../../engine/types.ts";
import { areaData, edgeData, layersOf, type Terraces } from "../../export/outlines.ts";
import { extent } from "../../scene/view.ts";
import type { Job } from "../protocol.ts";
import { inStrips, THIN_STRIP } from "./paint.ts";
import type { Subject } from "./scores.ts";

export interface OutlinesRequest extends Subject {
  regions: RegionsRequest;
  inks: Inks;
}

export interface Outlines {
  /** From the back to the front, in the request's pixels. */
  fills: { data: string; colour: Rgb }[];
  boundary: string;
}

/** The most bands that a fade and a scale of values are cut into. Neighbours are then too alike to tell apart. */
const [FADE_BANDS, VALUE_BANDS] = [32, 128];
/** A small picture has one band for this many pixels of its side. */
const PIXELS_PER_BAND = 4;

const unpack = (pixel: number): Rgb => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

/** Turns shades into bands, in place. Returns each band's mean shade, so that a flat region keeps its very colour. */
function band(
  shades: Uint8Array,
  labels: Uint8Array,
  count: number,
): (label: number, level: number) => number | undefined {
  const [sums, counts] = [new Float64Array(256 * 256), new Uint32Array(256 * 256)];
  for (let i = 0; i < shades.length; i++) {
    const level = (shades[i] * count) >> 8;
    sums[256 * labels[i] + level] += shades[i];
    counts[256 * labels[i] + level]++;
    shades[i] = level;
  }
  return (label, level) =>
    counts[256 * label + level] ? sums[256 * label + level] / counts[256 * label + level] : undefined;
}

export const outlines: Job<OutlinesRequest, Outlines> = function* ({ spec, step, regions, inks }, { emit, fit }) {
  const { model } = yield* fit(spec, step);
  const { width, height } = regions;
  const [labels, levels] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  let values = undefined as Float32Array | undefined;
  yield* inStrips([0, height], THIN_STRIP, (rows) => {
    const strip = model.regions({ ...regions, rows });
    if (strip.values) values ??= new Float32Array(width * height);
    values?.set(strip.values ?? [], rows[0] * width);
    labels.set(strip.labels ?? [], rows[0] * width);
    levels.set(strip.confidence ?? [], rows[0] * width);
  });
  if (values) {
    const [low, high] = inks.values ?? extent(values) ?? [0, 1];
    const scale = high > low ? 255 / (high - low) : 0;
    for (let i = 0; i < values.length; i++) levels[i] = Math.max(0, Math.min(255, (values[i] - low) * scale + 0.5));
  }
  const isFlat = !values && inks.tint[0] === inks.tint[1];
  const most = isFlat ? 1 : values ? VALUE_BANDS : FADE_BANDS;
  const meanShade = band(levels, labels, Math.min(most, Math.ceil(width / PIXELS_PER_BAND)));
  const table = (values ? valueTable : classTable)(inks);
  const colourOf = (label: number, shade: number) =>
    unpack(table[Math.round(values ? (shade / 255) * (table.length - 1) : 256 * label + shade)]);

  const terraces: Terraces = { width, height, labels, levels };
  const layers = yield* layersOf(terraces);
  // A band with no pixels of its own is hidden by the next.
  const fills = layers.flatMap(({ label, level, rings }) => {
    const shade = meanShade(label, level);
    return shade === undefined ? [] : { data: areaData(rings), colour: colourOf(label, shade) };
  });
  // The last class's edges are all some other's too.
  const classes = layers.filter(({ level }) => level === 0).slice(0, -1);
  emit({ fills, boundary: classes.map(({ rings }) => edgeData(rings, terraces)).join("") });
};

/** Paints a model strip by strip, pausing in between. */
import { RawSheet } from "#wasm/engine";
import { classTable, type Inks, pack, valueTable } from "../../engine/colouring.ts";
import type { Model } from "../../engine/model.ts";
import type { Range, RegionsRequest, Spec } from "../../engine/types.ts";
import { SLICE_MS, type Sliced } from "../protocol.ts";
import { CATALOGUE } from "./basics.ts";

/** With more rows of data, strips are thinner so that a slow picture can still be dropped soon. */
const FEW_ROWS = 2000;
export const THIN_STRIP = 64;
const THICK_STRIP = 160;
/** The boundary line in a band depends on this many rows beyond it: see `src/regions/outline.rs`. */
const SPARE_ROWS = 6;

const isFormula = (algorithm: string) =>
  CATALOGUE.algorithms.some(({ name, isFormula }) => name === algorithm && isFormula);

/**
 * The pixel rows in a strip: an even share, so that a picture can be halved. It must not depend on
 * timing, since shading may round differently in another strip.
 */
export function stripHeight(height: number, dataRows: number, { algorithm }: Spec): number {
  const most = dataRows > FEW_ROWS && !isFormula(algorithm) ? THIN_STRIP : THICK_STRIP;
  return Math.ceil(height / 2 / Math.ceil(height / 2 / most));
}

/** Calls `paint` with each strip of `rows`. */
export function* inStrips([first, end]: Range, strip: number, paint: (rows: Range) => void): Sliced {
  let paused = performance.now();
  for (let from = first, to = first; from < end; from = to) {
    to = Math.min(end, from - (from % strip) + strip);
    paint([from, to]);
    if (performance.now() - paused > SLICE_MS && to < end) {
      yield;
      paused = performance.now();
    }
  }
}

export interface Painting {
  regions: RegionsRequest;
  inks: Inks;
  strip: number;
  /** Told the share that is done, after each strip. */
  onProgress?(share: number): void;
}

/** Fills `pixels` with the colours of `regions.rows`. */
export function* paintPixels(
  model: Model,
  { regions, inks, strip, onProgress }: Painting,
  pixels: Uint8ClampedArray,
): Sliced {
  const [top, bottom] = regions.rows ?? [0, regions.height];
  const [first, end] = [Math.max(0, top - SPARE_ROWS), Math.min(regions.height, bottom + SPARE_ROWS)];
  const sheet = new RawSheet(regions.width, end - first);
  try {
    yield* inStrips([first, end], strip, (rows) => {
      model.paintOnto(sheet, { ...regions, rows });
      onProgress?.((rows[1] - first) / (end - first));
    });
    const table = (sheet.hasValues() ? valueTable : classTable)(inks);
    sheet.colour(table, Float64Array.from(inks.values ?? []), pack(inks.line), inks.lineWidth, top - first, pixels);
  } finally {
    sheet.free();
  }
}

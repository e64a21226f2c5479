/** The marks that change how the points themselves are drawn: their sizes, and which of them fade. */
import type { Encoded } from "../../engine/encode.ts";
import type { Shape } from "../../engine/shown.ts";
import type { PointStyle } from "../plot/points.ts";

export function pointStyleOf(shapes: readonly Shape[], data: Encoded): PointStyle | undefined {
  let style: { sizes?: Float32Array; faded?: Uint8Array } | undefined;
  for (const shape of shapes) {
    if (shape.kind !== "marks") continue;
    if (shape.mark === "sized") {
      const sizes = new Float32Array(data.test.length).fill(1);
      for (const [i, row] of shape.rows.entries()) sizes[row] = shape.sizes[i] ?? 1;
      style = { ...style, sizes };
    } else if (shape.mark === "kept") {
      const [kept, before] = [new Set(shape.rows), style?.faded];
      style = { ...style, faded: data.test.map((isTest, row) => before?.[row] || Number(!isTest && !kept.has(row))) };
    }
  }
  return style;
}

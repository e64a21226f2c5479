/** A small picture of one part of a model, where the plot is a curve. */
import type { Inks } from "../../engine/colouring.ts";
import type { Curve } from "../../engine/shown.ts";
import type { Range, RegionsRequest } from "../../engine/types.ts";
import { cornersOf, drawnOf, heightsOf, scoreRange } from "../../scene/heights.ts";
import { extent, span } from "../../scene/view.ts";
import { css } from "../palette.ts";
import { type Redraw, sources } from "../vector/source.ts";

/** Values that are not on the target's scale, such as a neuron's, fill the thumbnail. */
function thumbnailRange({ scores, labels }: Curve, yRange: Range, inks: Inks): Range {
  const [low, high] = extent(scores[0]) ?? yRange;
  const isOnScale = labels.length > 0 || (inks.values && low + high > 2 * yRange[0] && low + high < 2 * yRange[1]);
  const margin = (high - low) / 5 || 1;
  return isOnScale ? yRange : [low - margin, high + margin];
}

export function curveThumbnail(curve: Curve, { width, height, yRange }: RegionsRequest, inks: Inks): ImageData {
  const range = thumbnailRange(curve, yRange, inks);
  const drawOn: Redraw = (context) => {
    const side = context.canvas.width;
    Object.assign(context, { fillStyle: css(inks.ground), lineWidth: side / 28, lineJoin: "round" });
    context.fillRect(0, 0, side, side);
    for (const scores of drawnOf(curve.scores)) {
      const corners = cornersOf(heightsOf(scores, scoreRange(curve)));
      context.beginPath();
      for (const [i, [across, up]] of corners.entries())
        context[i ? "lineTo" : "moveTo"](across * side, ((range[1] - up) / span(range)) * side);
      context.strokeStyle = css(curve.labels.length > 0 ? inks.classes[curve.scores.indexOf(scores)] : inks.line);
      context.stroke();
    }
  };
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  drawOn(context);
  const image = context.getImageData(0, 0, width, height);
  sources.set(image, drawOn);
  return image;
}

import type { Range } from "../engine/types.ts";
import type { Position } from "../scene/scene.ts";
import { roundWithin, span } from "../scene/view.ts";

/** Between positions in the data and CSS pixels from the plot's top left corner. */
export class Scale {
  readonly xRange: Range;
  readonly yRange: Range;
  /** The side of the square plot. */
  readonly size: number;

  constructor({ xRange, yRange }: { xRange: Range; yRange: Range }, size: number) {
    this.xRange = xRange;
    this.yRange = yRange;
    this.size = size;
  }

  x(value: number): number {
    return ((value - this.xRange[0]) / (this.xRange[1] - this.xRange[0])) * this.size;
  }

  y(value: number): number {
    return ((this.yRange[1] - value) / (this.yRange[1] - this.yRange[0])) * this.size;
  }

  pixel([x, y]: Position): Position {
    return [this.x(x), this.y(y)];
  }

  /** Whether a pixel is on the plot, or within `margin` of it. */
  holds(pixel: Position, margin = 0): boolean {
    return pixel.every((along) => along >= -margin && along <= this.size + margin);
  }

  /** Rounded to a fraction of a pixel. */
  position([left, top]: Position): Position {
    const { xRange, yRange, size } = this;
    return [
      roundWithin(xRange[0] + (left / size) * span(xRange), xRange),
      roundWithin(yRange[1] - (top / size) * span(yRange), yRange),
    ];
  }
}

/** Round numbers within a range, which they cut into `most` steps at most. With `quarters` a step may be 2.5. */
export function ticks(range: Range, most: number, { whole = false, quarters = false } = {}): number[] {
  const least = span(range) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const lead = [1, 2, quarters ? 2.5 : 2, 5].find((lead) => lead * power >= least) ?? 10;
  const step = Math.max(lead * power, Number(whole));
  const first = Math.ceil(range[0] / step);
  const length = Math.floor(range[1] / step) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(14)));
}

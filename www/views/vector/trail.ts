/** A path that can be read back, as SVG path data. */
import { pathData, rectData } from "./drawing.ts";

const TURN = 2 * Math.PI;

/** A canvas skips a step with a number that is not finite. */
const areFinite = (...values: number[]) => values.every(Number.isFinite);

export class Trail extends Path2D {
  data: string;

  constructor(data = "") {
    super(data);
    this.data = data;
  }

  override moveTo(x: number, y: number): void {
    super.moveTo(x, y);
    if (areFinite(x, y)) this.data += pathData`M${x} ${y}`;
  }

  override lineTo(x: number, y: number): void {
    super.lineTo(x, y);
    if (!this.data) this.moveTo(x, y);
    else if (areFinite(x, y)) this.data += pathData`L${x} ${y}`;
  }

  override closePath(): void {
    super.closePath();
    if (this.data) this.data += "Z";
  }

  override rect(x: number, y: number, width: number, height: number): void {
    this.roundRect(x, y, width, height, 0);
  }

  override roundRect(x: number, y: number, width: number, height: number, radius: number): void {
    super.roundRect(x, y, width, height, radius);
    if (!areFinite(x, y, width, height)) return;
    const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
    this.data += rectData({ left, top, width: Math.abs(width), height: Math.abs(height) }, Array(4).fill(radius));
  }

  /** In two halves, since one SVG arc cannot be a whole circle. */
  override arc(x: number, y: number, radius: number, from: number, to: number, isAnticlockwise = false): void {
    if (!areFinite(x, y, radius)) return;
    const way = isAnticlockwise ? -1 : 1;
    const asked = way * (to - from);
    const sweep = way * (asked >= TURN ? TURN : ((asked % TURN) + TURN) % TURN);
    const at = (share: number) =>
      [x + radius * Math.cos(from + share * sweep), y + radius * Math.sin(from + share * sweep)] as const;
    this.lineTo(...at(0));
    super.arc(x, y, radius, from, to, isAnticlockwise);
    for (const [endX, endY] of [at(0.5), at(1)])
      this.data += pathData`A${radius} ${radius} 0 0 ${Number(way > 0)} ${endX} ${endY}`;
  }
}

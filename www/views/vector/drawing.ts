/** A figure as plain shapes and text, in CSS pixels. An SVG and a PNG are both written from one of these. */
import { channelsOf } from "../palette.ts";

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Ink {
  /** As `#rrggbb`, which every program reads. */
  colour: string;
  opacity: number;
}

/** From left to right, with evenly spaced stops. */
export interface Gradient {
  left: number;
  right: number;
  stops: readonly Ink[];
}

export interface Stroke extends Ink {
  width: number;
  dash?: readonly number[];
  cap?: CanvasLineCap;
  join?: CanvasLineJoin;
}

export interface Font {
  family: string;
  size: number;
  weight: string;
  isItalic: boolean;
}

export interface Path {
  kind: "path";
  /** SVG path data. */
  data: string;
  fill?: Ink | Gradient;
  stroke?: Stroke;
}

export interface Text {
  kind: "text";
  text: string;
  /** On the baseline. */
  x: number;
  y: number;
  anchor: "start" | "middle" | "end";
  font: Font;
  fill: Ink;
}

export interface Group {
  kind: "group";
  marks: Mark[];
  /** What it is, for someone who edits the file. */
  name?: string;
  /** Path data, within the transform. */
  clip?: string;
  opacity?: number;
}

/** Marks that are drawn many times, and written once. */
export interface Copy {
  kind: "copy";
  of: readonly Mark[];
  opacity: number;
}

export type Mark = (Path | Text | Group | Copy) & { transform?: Matrix };

export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Drawing {
  /** The part of the plane that is shown. */
  frame: Rect;
  ground: Ink;
  marks: Mark[];
  /** For screen readers. */
  title: string;
  language: string;
}

/** Short, and exact to a small fraction of a pixel. */
export const rounded = (value: number): number => Number(value.toFixed(Math.abs(value) < 10 ? 3 : 2));

/** A tag for path data, which rounds its numbers. */
export const pathData = (parts: TemplateStringsArray, ...values: number[]): string =>
  String.raw(parts, ...values.map(rounded));

/** Clockwise from the top left, as the radii of its corners are. */
export function rectData({ left, top, width, height }: Rect, radii: readonly number[] = [0, 0, 0, 0]): string {
  const [right, bottom] = [left + width, top + height];
  const [a, b, c, d] = radii.map((radius) => Math.max(0, Math.min(radius, width / 2, height / 2)));
  const corner = (radius: number, x: number, y: number) =>
    radius ? pathData`A${radius} ${radius} 0 0 1 ${x} ${y}` : "";
  return [
    pathData`M${left + a} ${top}H${right - b}`,
    corner(b, right, top + b),
    pathData`V${bottom - c}`,
    corner(c, right - c, bottom),
    pathData`H${left + d}`,
    corner(d, left, bottom - d),
    pathData`V${top + a}`,
    corner(a, left + a, top),
    "Z",
  ].join("");
}

export const grown = ({ left, top, width, height }: Rect, by: number): Rect => ({
  left: left - by,
  top: top - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export const hex = (channels: Iterable<number>): string =>
  `#${Array.from(channels, (channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;

export function inkOf(css: string, share = 1): Ink {
  const { rgb, opacity } = channelsOf(css);
  return { colour: hex(rgb), opacity: opacity * share };
}

export const cssFont = ({ isItalic, weight, size, family }: Font): string =>
  `${isItalic ? "italic " : ""}${weight} ${size}px ${family}`;

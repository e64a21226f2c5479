/** The theme's colours, read from the element's CSS properties so that canvases can use them. */

import { along, type Inks, mix, type Rgb } from "../engine/colouring.ts";
import type { Range } from "../engine/types.ts";
import { COLOURS } from "../scene/classes.ts";

/** From cool through pale to warm. Its ends differ for every common kind of colour blindness. */
const RAMP: Rgb[] = [
  [44, 62, 148],
  [52, 140, 196],
  [160, 212, 204],
  [250, 226, 130],
  [238, 138, 52],
  [170, 36, 46],
];

export const css = ([r, g, b]: Rgb): string => `rgb(${r} ${g} ${b})`;

const resolved = new Map<string, { rgb: Rgb; opacity: number }>();

/** Any CSS colour, as a canvas paints it. */
export function channelsOf(colour: string): { rgb: Rgb; opacity: number } {
  let channels = resolved.get(colour);
  if (!channels) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    Object.assign(context, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const [r, g, b, alpha] = context.getImageData(0, 0, 1, 1).data;
    channels = { rgb: [r, g, b], opacity: alpha / 255 };
    resolved.set(colour, channels);
  }
  return channels;
}

export class Palette {
  readonly ink: string;
  readonly ground: string;
  readonly accent: string;
  /** The ground, faintly coloured by the accent. */
  readonly wash: string;
  /** Of the best possible answer, and of a step towards it. */
  readonly truth: string;
  /** Of a point whose colour means nothing. */
  readonly dot: string;
  readonly font: string;
  readonly isDark: boolean;
  /** Each class's look: see `scene/classes.ts`. */
  readonly looks: readonly number[];
  readonly #themed: string[];

  constructor(element: Element, looks: readonly number[]) {
    this.looks = looks;
    const style = getComputedStyle(element);
    const read = (name: string) => style.getPropertyValue(`--lab-${name}`).trim();
    [this.ink, this.ground, this.accent, this.font] = ["ink", "surface", "accent", "font"].map(read);
    this.#themed = COLOURS.map((_, i) => read(`class-${i}`));
    this.truth = read("truth");
    this.dot = this.#themed[1];
    this.isDark = this.rgb(this.ground)[1] < 128;
    this.wash = css(along([this.rgb(this.ground), this.rgb(this.accent)], 0.12));
  }

  lookOf(index: number): number {
    return this.looks[index] ?? index;
  }

  /** Past the theme's eight, hues a golden angle apart. */
  colourOf(look: number): string {
    return this.#themed[look] ?? `hsl(${(look * 137.5) % 360} 62% ${(this.isDark ? 58 : 36) + (look % 3) * 7}%)`;
  }

  classColour(index: number): string {
    return this.colourOf(this.lookOf(index));
  }

  /** The colour of a regression value that is `share`, from 0 to 1, of the way up the scale. */
  valueColour(share: number): string {
    return css(along(RAMP, share));
  }

  rgb(colour: string): Rgb {
    return channelsOf(colour).rgb;
  }

  /** `values` is the scale for regression; null lets a picture span its own values, in a grey that is no class's colour. */
  inks(classes: number, values: Range | null, shading = true): Inks {
    const [ground, ink] = [this.rgb(this.ground), this.rgb(this.ink)];
    const full = this.isDark ? 0.32 : 0.34;
    return {
      ground,
      line: ink,
      classes: Array.from({ length: classes }, (_, i) => this.rgb(this.classColour(i))),
      ramp: values ? RAMP : [ground, mix(ground, ink, 0.9)],
      values,
      tint: shading ? [0.07, full] : [0.8 * full, 0.8 * full],
      fieldTint: 0.68,
      lineWidth: devicePixelRatio < 1.5 ? 1.5 : 2,
    };
  }
}

/** A class's shape, as SVG path data of about unit radius. Canvases and the page's own swatches share it. */
import { html, svg, type TemplateResult } from "lit";
import type { Palette } from "./palette.ts";

const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M0-1.25 1.15.8H-1.15Z",
  "M-.88-.88H.88V.88H-.88Z",
  "M0-1.25 1.15 0 0 1.25-1.15 0Z",
  "M0 1.25 1.15-.8H-1.15Z",
  "M-.42-1.1H.42V-.42H1.1V.42H.42V1.1H-.42V.42H-1.1V-.42H-.42Z",
  "M0-1.34 .49-.6 1.35-.36 .8 .34 .83 1.23 0 .92-.83 1.23-.8 .34-1.35-.36-.49-.6Z",
  "M-1.05-1H1.05L.35 0 1.05 1H-1.05L-.35 0Z",
];

export const CROSS = "M-1-1 1 1M1-1-1 1";

/** Past eight classes the shapes repeat, out of step with the colours. */
export const shapeOf = (look: number): string => SHAPES[(look + (look >> 3)) % SHAPES.length];

export const swatchOf = (content: TemplateResult<2>): TemplateResult =>
  html`<svg class="swatch" viewBox="-1.5 -1.5 3 3" aria-hidden="true">${content}</svg>`;

export const swatch = (look: number, colour: string): TemplateResult =>
  swatchOf(svg`<path d=${shapeOf(look)} fill=${colour} />`);

export const classSwatch = (palette: Palette, index: number): TemplateResult =>
  swatch(palette.lookOf(index), palette.classColour(index));

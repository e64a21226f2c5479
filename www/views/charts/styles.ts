import { css, unsafeCSS } from "lit";

const CLASS_TONES = Array.from({ length: 8 }, (_, i) => `class-${i}`);
/** Each is a `--lab-` custom property, and a class that takes its colour. */
export const TONES = ["ink", "muted", "line", "surface", "accent", ...CLASS_TONES];

export const styles = css`
  :host { display: block; min-width: 0; color: var(--lab-ink); }
  ${unsafeCSS(TONES.map((tone) => `.${tone} { color: var(--lab-${tone}); }`).join(""))}
  [hidden] { display: none !important; }
  figure { margin: 0; display: grid; gap: 0.3em; grid-template-columns: minmax(0, 1fr); position: relative; }
  figcaption { font-weight: 600; overflow-wrap: anywhere; }
  p, ul, details { margin: 0; font-size: 0.92em; }
  p { color: var(--lab-muted); overflow-wrap: anywhere; }
  ul { display: flex; flex-wrap: wrap; gap: 0.1em 0.9em; padding: 0; list-style: none; }
  li { display: flex; align-items: center; gap: 0.35em; overflow-wrap: anywhere; }
  li b { font-weight: 600; font-variant-numeric: tabular-nums; }
  .key { flex: none; width: 1.2em; border-top: 0.14em solid; forced-color-adjust: none; }
  .key.bold { border-top-width: 0.24em; }
  .key.dashed, .key.guide { border-top-style: dashed; }
  .key.guide { border-top-width: 1px; }
  .swatch { display: block; width: 1em; height: 1em; fill: currentColor; }
  .key.ramp {
    width: 4em; height: 0.7em; border: 0; border-radius: 2px;
    background: linear-gradient(90deg, var(--lab-surface) -6%, currentColor);
  }
  .stage { font-size: 0.92em; position: relative; height: var(--chart-height, 15em); border-radius: 4px; }
  .stage.square { height: auto; aspect-ratio: 1.1; max-height: 28em; width: 100%; }
  .stage.bars { height: calc(var(--bars) * 1.7em + 3.9em); }
  .stage[role="slider"] { cursor: pointer; touch-action: pan-y; user-select: none; -webkit-user-select: none; }
  .stage.along { cursor: ew-resize; }
  .stage.stale { opacity: 0.5; transition: opacity 0.15s 0.25s; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
  :focus-visible { outline: 2px solid var(--lab-accent); outline-offset: 1px; }
  details { display: var(--chart-controls, block); }
  .how-to { display: var(--chart-controls, inline); }
  summary { color: var(--lab-muted); cursor: pointer; width: fit-content; line-height: 24px; }
  .scroll { max-height: 16em; overflow: auto; }
  table { border-collapse: collapse; width: 100%; font: inherit; color: inherit; font-variant-numeric: tabular-nums; }
  th, td { padding: 0.15em 0.5em; text-align: end; border-bottom: 1px solid var(--lab-line); }
  th { font-weight: 500; }
  tr > :first-child { text-align: start; }
  thead tr { position: sticky; top: 0; background: var(--lab-surface); }
  .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  /* A transition is the one way to hear that a custom property has changed. */
  .swatches i { transition: color 1ms; forced-color-adjust: none; }
`;

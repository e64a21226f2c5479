import { css } from "lit";
import { tint } from "./tint.ts";

/** Buttons, fields and text, for every panel. */
export const controlStyles = css`
  h2, h3, p { margin: 0; font-size: inherit; }
  h2, h3 { font-weight: 650; }
  a { color: var(--lab-accent); }
  :focus-visible { outline: 2px solid var(--lab-accent); outline-offset: 1px; }
  .help { color: var(--lab-muted); font-size: 0.92em; }
  .row { display: flex; flex-wrap: wrap; gap: 4px; align-items: center; }
  .scroll { overflow: auto; max-width: 100%; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  .icon { width: 1.4em; height: 1.4em; flex: none; fill: none; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
  .swatch { width: 1.15em; height: 1.15em; flex: none; vertical-align: -0.2em; }

  /* In a page with no doctype, tables do not inherit these either. */
  button, select, input, textarea, table { font: inherit; color: inherit; margin: 0; }
  button, select, textarea, input:not([type="range"], [type="checkbox"], [type="radio"]) {
    min-height: var(--target);
    padding: 2px 10px;
    border: 1px solid var(--lab-line);
    border-radius: 7px;
    background: var(--lab-surface);
  }
  select, textarea, input:not([type="range"], [type="checkbox"], [type="radio"], .value) { border-color: var(--lab-edge); padding-inline: 6px; min-width: 0; max-width: 100%; }
  /* iOS zooms in on a field whose text is smaller. */
  @media (pointer: coarse) {
    select, textarea, input:not([type="range"], [type="checkbox"], [type="radio"]) { font-size: max(16px, 1em) !important; }
  }
  input[type="number"] { width: 7em; }
  button { display: inline-flex; align-items: center; justify-content: center; gap: 5px; cursor: pointer; touch-action: manipulation; }
  @media (hover: hover) {
    button:hover { background: var(--wash); }
  }
  button:disabled, button[aria-disabled] { opacity: 0.4; cursor: default; }
  button.quiet { border-color: transparent; background-color: transparent; white-space: nowrap; }
  button.quiet:hover:not([aria-disabled]) { background: var(--wash); }
  button.square { width: calc(var(--target) + 2px); height: calc(var(--target) + 2px); padding: 0; flex: none; }
  button.link { min-height: 24px; padding: 0; border: 0; background: none; color: var(--lab-accent); text-decoration: underline; text-underline-offset: 2px; }
  button.chip { min-height: var(--target); padding: 0 8px; white-space: nowrap; }
  button[aria-pressed="true"], button.quiet[aria-pressed="true"] { background: var(--wash); border-color: var(--lab-accent); color: var(--lab-accent); }
  button.primary, button.chip[aria-pressed="true"] { background: var(--lab-accent); border-color: var(--lab-accent); color: var(--lab-surface); }

  .segmented { display: flex; max-width: 100%; }
  .segmented button { flex: auto; min-width: 0; padding: 0 6px; overflow: hidden; border-radius: 0; margin-left: -1px; white-space: nowrap; }
  .segmented :first-child { border-radius: 7px 0 0 7px; margin-left: 0; }
  .segmented :last-child { border-radius: 0 7px 7px 0; }
  .segmented [aria-pressed="true"] { z-index: 1; }

  .field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; }
  .field-head { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 6px; min-height: 20px; }
  .field-head > :first-child { flex: auto; font-weight: 550; overflow-wrap: anywhere; }
  .field-head.of-slider { flex-wrap: nowrap; }
  .field-head > select { max-width: 62%; }
  .value { font-variant-numeric: tabular-nums; font-weight: 650; text-align: right; }
  .field input.value { flex: none; box-sizing: content-box; min-height: 22px; padding: 0 5px; }
  .toggle { display: flex; gap: 8px; align-items: center; min-height: 24px; cursor: pointer; }
  input[type="checkbox"], input[type="radio"] { width: 1.2em; height: 1.2em; flex: none; accent-color: var(--lab-accent); }
  .nested { display: grid; gap: 8px; margin-top: 4px; padding-left: 10px; border-left: 2px solid var(--lab-line); }
  .setting { position: relative; }
  .layers input { width: 4.2em; }
  summary { padding: 3px 0; color: var(--lab-muted); cursor: pointer; }
  details > :is(.field, .setting) { margin-top: 8px; }
  .hint { min-height: 4.1em; color: var(--lab-muted); }
  .hint b { color: var(--lab-ink); font-weight: 600; }
  @media (pointer: coarse) {
    summary { padding-block: 10px; }
    .toggle, button.link { min-height: var(--target); }
    .field input.value { min-height: 30px; }
    .field-head button.link { margin-block: -6px; }
  }

  input[type="range"] {
    appearance: none;
    width: 100%;
    height: var(--target);
    background: linear-gradient(90deg, var(--lab-accent) var(--filled, 0%), var(--lab-edge) 0) center / 100% 3px no-repeat;
    cursor: pointer;
    touch-action: pan-y;
  }
  input[type="range"].idle { filter: grayscale(1); opacity: 0.55; }
  ::-webkit-slider-thumb { appearance: none; width: calc(var(--target) * 0.62); height: calc(var(--target) * 0.62); border-radius: 50%; border: 2px solid var(--lab-surface); background: var(--lab-accent); box-shadow: 0 0 0 1px var(--lab-accent); }
  ::-moz-range-thumb { width: calc(var(--target) * 0.5); height: calc(var(--target) * 0.5); border-radius: 50%; border: 2px solid var(--lab-surface); background: var(--lab-accent); box-shadow: 0 0 0 1px var(--lab-accent); }
  @media (forced-colors: active) {
    input[type="range"] { appearance: auto; }
    button[aria-pressed="true"], [aria-current] { outline: 2px solid Highlight; }
  }

  .note { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; padding: 7px 10px; border-left: 3px solid var(--lab-accent); border-radius: 6px; background: var(--wash); }
  .note p { flex: 1 1 12em; overflow-wrap: anywhere; }
  .note.refusal { border-color: var(--lab-danger); background: ${tint("var(--lab-danger)", 0.11)}; }
`;

import { css } from "lit";
import { tint } from "../../styles/tint.ts";

/** The probe's card and the legend. Where the plot is small, the legend goes under it. */
export const overlayStyles = css`
  .verdict { display: flex; flex-wrap: wrap; align-items: center; gap: 0 0.35em; min-width: 0; font-size: 1.25em; line-height: 1.2; }
  .verdict strong { font-weight: 700; overflow-wrap: anywhere; }
  .verdict span { color: var(--lab-muted); font-variant-numeric: tabular-nums; }
  .reason { overflow-wrap: anywhere; }

  .probe-card {
    --width: min(19em, 100% - 8px);
    position: absolute; top: var(--y); left: clamp(4px, var(--x) - var(--width) / 2, 100% - var(--width) - 4px); width: var(--width); z-index: 1;
    display: grid; gap: 0.15em; padding: 0.5em 0.75em 0.55em;
    border: 2px solid var(--tone); border-radius: 9px; box-shadow: 0 3px 14px #0003;
    background: ${tint("var(--lab-surface)", 0.94, "transparent")};
    font-size: 1.05em; line-height: 1.3; pointer-events: none;
  }
  .probe-card.above { translate: 0 -100%; }
  .probe-card .verdict { padding-right: 1.4em; }
  .probe-card button { position: absolute; top: 0; right: 0; color: var(--lab-muted); pointer-events: auto; }
  /* Beside the Why panel, which has the sentence in large type, the card keeps out of the way. */
  @container lab (width >= 1040px) {
    .lab.open-why .probe-card { --width: min(16.5em, 100% - 8px); padding-block: 0.2em; }
    .lab.open-why .probe-card .reason { display: none; }
  }
  @container lab (width < 620px) {
    .probe-card { font-size: 0.88em; padding: 0.3em 0.6em; }
  }

  .part-name { position: absolute; top: 0; left: 50%; translate: -50% -4px; width: max-content; max-width: 96%; padding: 0.2em 0.8em; border-radius: 1em; background: var(--lab-accent); color: var(--lab-surface); font-size: min(1.1em, 3.6cqw); font-weight: 650; pointer-events: none; }

  .part-name button.square { width: 24px; height: 24px; min-height: 0; margin: -0.2em -0.5em -0.2em 0.2em; border-radius: 50%; vertical-align: middle; pointer-events: auto; }
  .marks-key { display: flex; margin: 0; padding: 0; list-style: none; font-size: 0.92em; line-height: 1.3; }
  .marks-key li { display: flex; align-items: center; gap: 0.35em; }
  .marks-key svg { flex: none; width: 1.75em; height: 1.15em; fill: none; stroke: var(--lab-ink); }
  .marks-key .strong { stroke: var(--lab-accent); }
  .marks-key.under { flex-wrap: wrap; align-content: start; gap: 0 1em; min-height: 2.6em; padding-left: 6px; }
  .marks-key.over { display: none; position: absolute; flex-direction: column; max-width: 70%; margin: 5px; padding: 0.25em 0.6em 0.25em 0.4em; border-radius: 6px; background: ${tint("var(--lab-surface)", 0.86, "transparent")}; pointer-events: none; }
  .marks-key.top { top: 0; }
  .marks-key.bottom { bottom: 0; }
  .marks-key.left { left: 0; }
  .marks-key.right { right: 0; }
  .part-name ~ .marks-key.top { top: 1.8em; }
  @container lab (width >= 1200px) {
    .marks-key.under { display: none; }
    .marks-key.over:not(:empty) { display: flex; }
  }
`;

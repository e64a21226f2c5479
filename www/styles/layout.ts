import { css } from "lit";

/** One column on a phone, two in an article, three on a desk. The plot always comes first. */
export const layoutStyles = css`
  .lab {
    display: grid;
    grid-template: "header" "stage" "side" "tabs" "panel" 1fr / minmax(0, 1fr);
    position: relative;
    isolation: isolate;
  }
  .lab, .waiting { border: 1px solid var(--lab-line); border-radius: 10px; overflow: clip; }
  .late { padding: 2em; font: 1em var(--lab-font); }
  .waiting { aspect-ratio: 1; max-height: 720px; width: 100%; box-sizing: border-box; background: var(--lab-ground); }
  :host([page]) .lab { min-height: 100dvh; border: 0; border-radius: 0; }

  header { grid-area: header; display: flex; align-items: center; gap: 0 4px; padding: 4px 8px 4px 12px; border-bottom: 1px solid var(--lab-line); }
  header .to-lessons { display: none; }
  .brand { display: flex; flex: auto; align-items: center; gap: 8px; min-height: 30px; font-size: 1.15em; font-weight: 700; letter-spacing: -0.01em; white-space: nowrap; }
  .brand svg { width: 22px; height: 22px; }
  .actions > button { padding-inline: 7px; color: var(--lab-muted); }

  .stage { grid-area: stage; display: flex; flex-direction: column; gap: 4px; min-width: 0; padding: 6px 10px 6px 6px; background: var(--lab-surface); }
  .room { container: room / inline-size; }
  .side { grid-area: side; display: flex; flex-direction: column; min-width: 0; border-top: 1px solid var(--lab-line); }
  .model { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; padding: 14px 14px 10px; }
  .notes { display: grid; gap: 6px; }
  .notes > * { margin-inline: 10px; }
  .notes > :first-child { margin-top: 6px; }
  .notes > :last-child { margin-bottom: 10px; }
  .side .notes { position: sticky; bottom: 0; margin-top: auto; background: var(--lab-ground); z-index: 2; }

  .tabs { grid-area: tabs; display: flex; flex-wrap: wrap; padding: 0 6px; border-block: 1px solid var(--lab-line); }
  .tabs button { min-height: 38px; padding: 0 9px; border: 0; border-radius: 0; background: none; color: var(--lab-muted); font-weight: 550; white-space: nowrap; outline-offset: -3px; }
  .tabs button:hover { color: var(--lab-ink); }
  .tabs button[aria-current] { color: var(--lab-accent); box-shadow: inset 0 -2px var(--lab-accent); }

  .panel { grid-area: panel; container: panel / inline-size; position: relative; display: flex; flex-direction: column; gap: 12px; min-width: 0; padding: 12px 14px; }
  .pages { flex: none; }
  .panel > section { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; }
  .panel > section + section { padding-top: 10px; border-top: 1px solid var(--lab-line); }

  @container lab (width < 620px) {
    .toolbar { order: 2; }
    .tabs button { flex: 1 0 25%; min-height: calc(var(--target) + 4px); padding: 0 4px; }
  }
  /* On a phone that lies on its side, the tools would push the plot off the screen. */
  @media (height < 480px) {
    :host([page]) .toolbar { order: 2; }
  }
  @container lab (width >= 620px) {
    .lab.has-side { grid-template: "header header" "stage side" "tabs tabs" "panel panel" 1fr / minmax(0, 1fr) clamp(262px, 38cqw, 22.5em); }
    .side { border-top: 0; border-left: 1px solid var(--lab-line); }
    /* The side scrolls within the plot's height, so that a slider and its effect stay together. */
    .has-side .side { contain: size; min-height: 0; overflow-y: auto; scrollbar-width: thin; }
  }
  @container lab (620px <= width < 1040px) {
    .panel.data { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 12px 24px; align-content: start; }
    .panel.data > section + section { padding: 0; border: 0; }
  }
  @container lab (width >= 1040px) {
    .lab, .lab.has-side, :host([page]) .lab {
      --panel: 0px;
      --side: 0px;
      grid-template: "header header header" auto "panel stage side" minmax(0, 1fr) / var(--panel) minmax(0, 1fr) var(--side);
      height: var(--lab-height, 720px);
    }
    :host([page]) .lab { height: 100dvh; min-height: 560px; }
    :host .lab.lab.has-panel { --panel: 20.5em; }
    :host .lab.lab.has-side { --side: 23em; }
    :host .lab.lab.deep { --panel: clamp(28em, 29.5cqw, 44em); }
    :host .lab.lab.deep.has-side { --side: 21em; }
    .tabs { grid-area: header; flex-wrap: nowrap; }
    .has-header .tabs { z-index: 1; justify-self: start; margin-left: 13em; border: 0; }
    .panel { overflow-y: auto; scrollbar-width: thin; border-right: 1px solid var(--lab-line); }
    .stage { min-height: 0; }
    .room { container: room / size; flex: 1; min-height: 0; }
  }
  @container lab (width >= 1700px) {
    .lab { font-size: 15px; --target: 32px; }
  }
`;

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

  .stage { grid-area: stage; display: flex; flex-direction: column; gap: 4px; min-width: 0; padding: 6px 10px 6px 6px; background: var(--lab-surface); }
  .room { container: room / inline-size; }
  .side { grid-area: side; display: flex; flex-direction: column; min-width: 0; border-top: 1px solid var(--lab-line); }
  .model { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; padding: 14px 14px 10px; }
  .notes { display: grid; gap: 6px; }
  .notes > * { margin-inline: 10px; }
  .notes > :first-child { margin-top: 6px; }
  .notes > :last-child { margin-bottom: 10px; }
  .side .notes { position: sticky; bottom: 0; margin-top: auto; background: var(--lab-ground); z-index: 2; }

  @container lab (width >= 620px) {
    .lab.has-side { grid-template: "header header" "stage side" "tabs tabs" "panel panel" 1fr / minmax(0, 1fr) clamp(262px, 38cqw, 22.5em); }
    .side { border-top: 0; border-left: 1px solid var(--lab-line); }
    /* The side scrolls within the plot's height, so that a slider and its effect stay together. */
    .has-side .side { contain: size; min-height: 0; overflow-y: auto; scrollbar-width: thin; }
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
    .stage { min-height: 0; }
    .room { container: room / size; flex: 1; min-height: 0; }
  }
  @container lab (width >= 1700px) {
    .lab { font-size: 15px; --target: 32px; }
  }
`;

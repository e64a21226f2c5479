import { css } from "lit";

export const styles = css`
  .pad { position: absolute; inset: 0; z-index: 1; outline: 0; cursor: crosshair; touch-action: none; user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; }
  .pad button.handle { position: absolute; width: 36px; height: 36px; min-height: 0; padding: 0; translate: -50% -50%; border: 0; border-radius: 50%; background: radial-gradient(circle, var(--lab-surface) 5px, var(--lab-accent) 6px 9px, var(--lab-surface) 10px, transparent 11.5px); cursor: grab; touch-action: none; }
  .drawing { display: grid; flex: none; gap: 4px; padding: 8px 14px; }
  .side > .drawing { border-bottom: 1px solid var(--lab-line); }
  .stage > .drawing, .solo-view > .drawing { justify-content: center; padding-block: 4px; }
  .drawing-scores { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 0.8em; color: var(--lab-muted); font-variant-numeric: tabular-nums; }
  .drawing-scores strong { flex: auto; color: var(--lab-accent); font-weight: 650; }
  .drawing-scores .both { display: flex; gap: 0.8em; white-space: nowrap; }
  .drawing-scores b { color: var(--lab-ink); font-size: 1.15em; font-weight: 650; }
  .projector .drawing-scores b { font-size: 1.4em; }
  .pens { flex-wrap: nowrap; }
  .pens .segmented { flex: auto; min-width: 0; }
  .drawing-key { width: 1.3em; height: 0.9em; fill: none; stroke: var(--lab-accent); stroke-width: 3; }
  .drawing-key.differs { stroke: var(--lab-muted); stroke-width: 1; }
  .guide-drawing { grid-column: 1 / -1; }
  .guide .drawing-scores { display: none; }
  /* The lesson's card has the pens. */
  .guide-draws .drawing :is(.pens, .how-to) { display: none; }
  @container lab (width < 620px) {
    :host([page]) .side > .drawing { order: -4; padding: 4px 0 6px; }
    /* The card covers the scores. */
    .guide .drawing-scores { display: flex; font-size: 0.9em; }
  }
`;

import { css } from "lit";

export const COMPACT_WIDTH = 520;
export const FIGURE_WIDTH = 720;

/** A figure with a control or two, and the element as all that an iframe holds. */
export const embedStyles = css`
  /* Being a narrow container itself, a compact figure is one column however wide its page is. */
  :host .lab.lab.lab.compact {
    container: lab / inline-size;
    grid-template: "header" "stage" minmax(0, 1fr) "side" / minmax(0, 1fr);
    height: auto;
    background: var(--lab-surface);
  }
  :host .lab.compact, .waiting.compact { max-width: var(--lab-figure-width, ${COMPACT_WIDTH}px); margin-inline: auto; }
  :host([figure]:not([figure="plot"])) .waiting { aspect-ratio: auto; height: 360px; max-width: var(--lab-figure-width, ${FIGURE_WIDTH}px); }
  .compact .stage { padding: 14px 16px 6px 8px; }
  .compact .side { background: var(--lab-ground); }
  .compact .model { padding: 10px 16px 12px; }
  .compact .scores { min-height: 0; padding-inline: 16px; border: 0; }
  .compact .scores + .model { border-top: 1px solid var(--lab-line); }

  :host([fill]) { --lab-height: 100dvh; background: var(--lab-surface); }
  :host([fill]) .lab { min-height: 100dvh; border: 0; border-radius: 0; }
  :host([page]) .waiting, :host([fill]) .waiting { visibility: hidden; height: 0; }
  /* The plot gives way so that the controls stay in the frame, down to a size at which the frame scrolls. */
  :host([fill]) .lab.lab.lab.compact { height: 100dvh; min-height: min-content; grid-template-rows: auto 1fr auto; }
  :host([fill]) .compact .room { container-type: size; flex: 1; min-height: 200px; }
  :host([fill]) .compact .figure { --free: min(100cqw - var(--left), 100cqh - var(--below)); }
  @container lab (620px <= width < 1040px) {
    :host([fill]) .lab.has-side:not(.compact) { grid-template-rows: auto 1fr auto auto; }
    /* Without a definite basis, a room in a frame that scrolls has no height to give the plot. */
    :host([fill]) .has-side .room.has-figure { container-type: size; flex: 1 0 280px; }
    :host([fill]) .has-side .figure { --free: min(100cqw - var(--left), 100cqh - var(--below)); }
  }
`;

import { css } from "lit";
import { COMPACT_WIDTH, FIGURE_WIDTH } from "../../styles/embed.ts";

/** A figure is as high as its view and its controls. A view that can grow without limit scrolls instead. */
export const figureStyles = css`
  /* Being a container narrower than a desk, it never takes the playground's wide layout. */
  :host .lab.lab.lab.solo {
    container: lab / inline-size;
    display: flex;
    flex-direction: column;
    height: auto;
    max-width: min(var(--lab-figure-width, ${FIGURE_WIDTH}px), 1000px);
    margin-inline: auto;
    background: var(--lab-surface);
  }
  :host .lab.lab.lab.solo.solo-tree { max-width: var(--lab-figure-width, ${FIGURE_WIDTH}px); }
  :host .lab.lab.lab.solo.narrow { max-width: min(var(--lab-figure-width, ${COMPACT_WIDTH}px), 1000px); }
  .solo-parts { display: grid; grid-template-columns: minmax(0, 1fr); outline: none; }
  .solo-view { position: relative; display: flex; flex-direction: column; gap: 6px; min-width: 0; padding: 12px 14px 10px; }
  .solo-room { container: room panel / inline-size; }
  /* Reset has a strip of its own above a view without a heading, so that it covers nothing and moves nothing. */
  :is(.solo-plot, .solo-compare, .solo-confusion) .solo-view { padding-top: 32px; }
  .solo-plot .solo-view { padding-inline: 8px 16px; }
  .solo .reset { position: absolute; top: 4px; right: 6px; z-index: 1; height: 24px; min-height: 0; gap: 3px; border-radius: 12px; color: var(--lab-accent); font-size: 0.92em; font-weight: 600; }
  .solo :is(.views h2, .probe-place) { padding-right: 5.5em; }
  .solo .figure-title { padding-inline: 0 5em; }
  :is(.solo-plot, .solo-compare, .solo-confusion) .figure-title:first-child { margin-top: -22px; }
  .solo-plot .figure-title { padding-left: 8px; }
  .solo:not(.solo-plot) .figure-caption { padding-inline: 0; }
  .solo .absent { display: grid; place-content: center; min-height: 12em; padding: 0 1.5em; color: var(--lab-muted); font-size: 1.1em; text-align: center; }
  .solo-view > .key { justify-content: center; }
  .solo-view > .tile-axes { text-align: center; }

  .solo-controls { min-width: 0; border-top: 1px solid var(--lab-line); background: var(--lab-ground); }
  .solo .model { padding: 10px 16px 12px; }
  .solo .scores { min-height: 0; padding-inline: 16px; }
  .solo .scores:last-child { border-bottom: 0; }
  @container lab (width >= 620px) {
    .has-many .solo-parts { grid-template-columns: minmax(0, 1fr) 20.5em; }
    .has-many .solo-controls { border-top: 0; border-left: 1px solid var(--lab-line); }
  }

  .solo .chart { --chart-height: clamp(15em, 52cqw, 23em); }
  .solo .node .branch { background: var(--lab-surface); }
  .solo :is(.tree-room, .view-gallery) { max-height: 580px; overflow: auto; scrollbar-width: thin; }
  .solo .gallery { max-height: 480px; }
  .solo .probe-place button, .solo .prediction .hint { display: none; }
  :is(.solo-why, .solo-working) .explaining { max-height: 660px; overflow-y: auto; scrollbar-width: thin; }
  .solo .tiles { --room-height: 590px; }
  .solo .tiles figcaption { flex-flow: column; align-items: start; justify-content: end; }
  @container room (width >= 440px) {
    .solo .tiles { --tile: var(--largest); }
  }
  @container room (width >= 560px) {
    .solo .tiles figure:first-child:nth-last-child(3), .solo .tiles figure:first-child:nth-last-child(3) ~ figure { --tile: calc(100cqw / 3 - 8px); }
  }

  /* In a frame the view gives way, so that every control stays in sight. */
  :host([fill]) .lab.lab.lab.lab.lab.solo { height: 100dvh; min-height: min-content; max-width: none; }
  :host([fill]) .solo-parts { flex: 1; grid-template-rows: 1fr; }
  :host([fill]) .solo-room { container-type: size; flex: 1; min-height: 160px; overflow: auto; scrollbar-width: thin; }
  :host([fill]) .solo-plot .solo-room { overflow: visible; }
  :host([fill]) .solo .figure { --free: min(100cqw - var(--left), 100cqh - var(--below)); }
`;

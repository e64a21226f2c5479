import { css } from "lit";
import { tint } from "../../styles/tint.ts";

export const listStyles = css`
  .course h2 { color: var(--lab-muted); font-size: 0.92em; }
  .course-head { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 4px 12px; }
  .course-head button { max-width: 100%; }
  .lesson-list { display: grid; grid-template-columns: minmax(0, 1fr); margin: 0 -6px; padding: 0; list-style: none; }
  .lesson-list li { position: relative; }
  .lesson-list button { display: grid; grid-template-columns: 2em minmax(0, 1fr) auto; justify-content: start; gap: 0 10px; width: 100%; padding: 5px 6px; border-color: transparent; background-color: transparent; text-align: left; }
  .lesson-list b { font-weight: 650; }
  .lesson-list .summary { grid-column: 2 / -1; }
  .lesson-list [aria-current="true"] { border-color: var(--lab-accent); background: var(--wash); }
  /* A ring that fills with the steps done, on a line that joins the chapter's lessons. */
  .stop { display: grid; place-items: center; grid-row: span 2; align-self: start; position: relative; width: 2em; height: 2em; margin-top: 3px; border-radius: 50%; color: var(--lab-accent); font-weight: 650; background: radial-gradient(closest-side, var(--lab-surface) 78%, transparent 82%), conic-gradient(var(--lab-accent) var(--done), var(--lab-line) 0); }
  .stop.complete { background: var(--lab-accent); color: var(--lab-surface); }
  .stop .icon { stroke-width: 2.4; }
  .lesson-list li:not(:last-child)::before { content: ""; position: absolute; top: calc(2em + 9px); bottom: -9px; left: calc(1em + 6px); border-left: 2px solid var(--lab-line); }
  .to-examples { flex: none; flex-direction: column; align-items: start; gap: 0; padding: 6px 10px; text-align: left; }
  .to-examples b { color: var(--lab-accent); font-weight: 650; }
  .teaching .row { justify-content: space-between; gap: 0 10px; max-width: 30em; font-size: 0.92em; }
  .drafts { max-height: 10em; overflow-y: auto; display: grid; grid-template-columns: minmax(0, 1fr); margin: 0 -6px; padding: 0; list-style: none; }
  .drafts button { justify-content: space-between; width: 100%; padding-inline: 6px; }
  .drafts b { overflow: hidden; text-overflow: ellipsis; font-weight: 600; }
  /* The path is longer than the column, and a teacher should not have to scroll to its end. */
  @container lab (width >= 1040px) {
    .lab:not(.guided, .projector) .teaching { order: -1; padding: 0 0 8px; border: 0; border-bottom: 1px solid var(--lab-line); }
  }
`;

/** The guide never takes room from the plot: it is a sheet at the foot of a narrow page, and heads the panel's column on a wide one. */
export const guideStyles = css`
  .guide { display: flex; flex-direction: column; min-width: 0; background: var(--lab-surface); outline: 0; }
  .guide-head { display: flex; align-items: center; gap: 2px; padding: 4px 6px 0 14px; }
  .guide.folded .guide-head { padding-bottom: 4px; }
  .guide-head h2 { color: var(--lab-accent); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .guide-head .help { flex: 1 0 auto; margin-left: 6px; }
  .guide-scores { display: none; gap: 8px; font-size: 0.9em; white-space: nowrap; font-variant-numeric: tabular-nums; }
  .guide-body { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 0.55em; flex: auto; min-height: 0; padding: 2px 14px 4px; overflow-y: auto; scrollbar-width: thin; overflow-wrap: anywhere; line-height: 1.42; outline-offset: -2px; }
  .guide b { font-weight: 650; }
  .guide .question { font-size: 1.1em; font-weight: 550; }
  .guide .answer { padding: 0.5em 0.75em; border-left: 3px solid var(--lab-class-2); border-radius: 6px; background: ${tint("var(--lab-class-2)", 0.11)}; }
  .guide .question strong { color: var(--lab-accent); }
  .guide .lines { white-space: pre-line; }
  .ask, .ask .options { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
  .ask .options { grid-template-columns: repeat(auto-fit, minmax(min(100%, 10em), 1fr)); }
  .ask .options button { justify-content: start; padding-block: 4px; text-align: left; }
  .ask .options span { min-width: 0; }
  .ask input { flex: 1 1 6em; }
  .ask textarea { resize: vertical; }
  .ask .reply { color: var(--lab-danger); }
  .ask .reply:empty { position: absolute; }
  .ask .reply.right { color: inherit; font-weight: 650; }
  .guide-controls { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 10em), 1fr)); align-items: center; gap: 2px 12px; flex: none; padding: 2px 14px 0; }
  .guide-controls .field { gap: 0; }
  .guide-foot { display: flex; flex-wrap: wrap; padding: 4px 14px 8px 4px; }
  .guide-foot > :last-child { min-width: 5.5em; margin-left: auto; }
  .checklist { display: grid; gap: 2px; margin: 0; padding: 0.35em 0.6em; border-radius: 6px; background: var(--lab-ground); list-style: none; }
  .checklist li { display: flex; align-items: center; gap: 6px; }
  .checklist .now { margin-left: auto; color: var(--lab-muted); font-variant-numeric: tabular-nums; white-space: nowrap; }
  .checklist .met .icon { color: var(--lab-class-2); stroke-width: 2.6; }
  .checklist .broken { color: var(--lab-danger); }

  @container lab (width < 1040px) {
    .lab { --sheet: min(20em, 44dvh); }
    .lab.guide-folded { --sheet: calc(var(--target) + 12px); }
    .lab.guided::after { content: ""; grid-area: 6 / 1; height: var(--sheet); }
    .lab.guided :is(.side, .panel, .tabs) * { scroll-margin-bottom: var(--sheet); }
    .guide { grid-area: 1 / 1 / 7 / -1; align-self: end; position: sticky; bottom: 0; z-index: 3; height: var(--sheet); border-top: 2px solid var(--lab-accent); box-shadow: 0 -4px 14px #0002; }
    .guide-head button:first-of-type .icon { rotate: 180deg; }
    .guide .question { font-size: 1em; }
    .guide-foot { padding-block: 2px 4px; }
  }
  @container lab (720px <= width < 1040px) {
    .lab { --sheet: min(17em, 40dvh); }
  }
  /* On a phone the card has all the room under the plot, and the page's other controls scroll between the two. */
  @container lab (width < 620px) {
    :host([page]) .lab.guided:not(.guide-folded) { --sheet: clamp(14em, 100svh - var(--pinned), 22em); }
    :host([page]) .lab.guided::after, :host([page]) .lab.guided:not(.guide-folded) > header > :not(.brand) { display: none; }
    :host([page]) .lab.guided:not(.guide-folded) > header { position: absolute; clip-path: inset(50%); }
    :host([page]) .lab.guided > .side .notes { position: static; }
    :host([page]) .guide { order: 9; align-self: stretch; z-index: 5; --target: 36px; }
    :host([page]) .lab.guided.guide-tools { --sheet: clamp(12em, 100svh - var(--pinned) - 44px, 22em); }
    /* The card covers the scores, so it has them in place of its title. */
    .guide-head { padding-top: 0; }
    :host([page]) .guide:not(.folded) h2 { position: absolute; width: 1px; }
    :host([page]) .guide:not(.folded) .guide-head .help { margin: 0; }
    :host([page]) .guide:not(.folded) .guide-scores { display: flex; }
    .guide-body { gap: 0.35em; line-height: 1.3; font-size: 0.95em; }
    .guide-controls input[type="range"] { margin-block: -4px; }
    .guide-foot { padding-block: 0 2px; }
  }
  @container lab (width >= 1040px) {
    :host .lab.lab:not(.projector).guided { grid-template: "header header header" auto "guide stage side" auto "panel stage side" minmax(0, 1fr) / var(--panel) minmax(0, 1fr) var(--side); }
    .guide { grid-area: guide; max-height: min(25em, 52dvh); border-right: 1px solid var(--lab-line); border-bottom: 2px solid var(--lab-accent); }
    .open-lessons .guide { max-height: min(42em, 75dvh); font-size: 1.08em; }
  }
`;

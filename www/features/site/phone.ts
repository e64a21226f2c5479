import { css, unsafeCSS } from "lit";

const page = unsafeCSS(":host([page]) .lab.lab");

/** The site on a phone. The plot, the model and its main slider are in view together, and the plot stays while the rest scrolls. */
export const phoneStyles = css`
  @container lab (width < 620px) {
    ${page} { --phone-plot: min(100cqw - 44px, max(260px, 100svh - 300px)); --pinned: calc(var(--phone-plot) + 46px); display: flex; flex-direction: column; }
    ${page} > header { --target: 36px; padding-block: 0; }
    ${page} .to-lessons { display: flex; color: var(--lab-accent); font-weight: 600; }
    ${page}:not(.projector) [data-panel="lessons"], ${page} .actions > button span { display: none; }
    ${page} > .stage { display: contents; }
    ${page} > .stage > :not(.room, .toolbar, .invitation) { margin: 2px 6px; }
    ${page} .room { padding: 6px 8px 0 2px; background: var(--lab-surface); }
    ${page} .room > .figure { --free: min(100cqw - var(--left), var(--phone-plot, 100cqw)); }
    ${page} .toolbar { z-index: auto; container-type: normal; padding: 0 4px; background: var(--lab-surface); }
    ${page} > :is(.side, .tabs, .panel) { order: 3; }
    ${page} > .tabs { flex-wrap: nowrap; padding: 0 2px; overflow-x: auto; }
    ${page} > .tabs button { flex: 1 0 auto; min-width: 38px; padding: 0 2px; font-size: 0.93em; }
    ${page} > .panel { min-height: calc(100svh - var(--pinned) - 44px); }

    ${page} .side { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: center; gap: 0 12px; padding: 4px 12px 0; }
    ${page} .side > *, ${page} .settings > * { grid-column: 1 / -1; }
    ${page} :is(.model, .settings) { display: contents; }
    ${page} .side .picker { grid-area: 1 / 1; min-height: var(--target); font-size: 1em; }
    ${page} .side > .scores { grid-area: 1 / 2; flex-wrap: nowrap; gap: 12px; min-height: 0; padding: 0; border: 0; }
    ${page} .scores > :not(.score), ${page} .score .detail { display: none; }
    ${page} .score { justify-items: end; min-width: 3.9em; line-height: 1.15; }
    ${page} .score strong { font-size: 1.3em; }
    ${page} .phone-matrix { display: block; }
    ${page} .settings > .main { order: -3; margin-top: 4px; }
    ${page} .side > .notes { order: -2; }
    /* Adjustments share the line of More settings, so that no control moves when one appears. */
    ${page} .side > .adjustments { order: -1; flex-wrap: nowrap; margin: 8px 0 -32px 11em; padding: 0; overflow-x: auto; }
    ${page} .adjustments li { flex: none; }
    ${page} .adjustments li:first-child { margin-left: auto; }
    ${page} .side > .notes:not(.refuses) { position: static; }
    ${page} .settings .field { gap: 0; }
    ${page} .settings input[type="range"] { margin-top: -4px; }
    ${page} .settings.folded > .setting:not(.main) { display: none; }
    ${page} .settings > .setting:not(.main) { margin-top: 8px; }
    ${page} .settings .hint { min-height: 2.9em; }
    ${page} .side .notes > * { margin-inline: 0; }
  }
  @media (min-height: 540px) {
    @container lab (width < 620px) {
      ${page} .room.has-figure { position: sticky; top: 0; z-index: 3; overflow-anchor: none; }
      ${page} > :is(.side, .tabs, .panel) *, ${page} > .tabs, ${page} :is(.timeline, .toolbar) * { scroll-margin-top: var(--pinned); }
    }
  }
`;

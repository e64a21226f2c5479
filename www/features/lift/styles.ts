import { css } from "lit";
import { tint } from "../../styles/tint.ts";

export const liftStyles = css`
  .lift-stage { position: relative; height: min(92cqw, 520px); overflow: hidden; }
  .lift-stage .absent { display: grid; place-content: center; height: 100%; padding: 0 1.5em; color: var(--lab-muted); text-align: center; }
  .lifted { position: absolute; inset: 0; width: 100%; height: 100%; outline-offset: -2px; cursor: grab; touch-action: pan-y pinch-zoom; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
  .lifted:active { cursor: grabbing; }
  .lift-stage[aria-busy="true"] .lifted { opacity: 0.45; transition: opacity 0.2s 0.3s; }
  .lift-label { position: absolute; bottom: 100%; left: 0; max-width: 80%; margin-bottom: 0.15em; padding: 1px 4px; border-radius: 4px; background: ${tint("var(--lab-surface)", 0.85)}; opacity: 0; font-weight: 600; line-height: 1.2; pointer-events: none; }
  .lift-label .math { font-size: 1.15em; }
  @container (width < 440px) {
    .lifted, .lift-label { font-size: 12px; }
  }
  .lift-keys { display: none; position: absolute; inset: 4px 6px auto auto; color: var(--lab-muted); font-size: 0.9em; pointer-events: none; }
  .lifted:focus-visible ~ .lift-keys { display: block; }

  .lift-caption { display: grid; flex: none; gap: 2px; padding-inline: 6px; }
  .lift-caption .key { justify-content: center; }
  .lift-caption p { min-height: 2.7em; text-align: center; }
  .lift-controls { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 4px 16px; }
  .lift-steps { display: flex; align-items: center; gap: 4px; max-width: 100%; }
  .lift-panel .lift-steps .segmented { flex: auto; }
  .lift-controls .segmented button { padding-inline: 9px; }
  .lift-story { display: grid; gap: 10px; margin: 4px 0; padding: 0; list-style: none; }
  .lift-story li { display: grid; grid-template-columns: 3.4em minmax(0, 1fr); }
  .lift-story b { color: var(--lab-accent); }
  .lift-story .to-come, .lift-story .to-come b { color: var(--lab-muted); }
  .lift-story p { margin-block: 3px; font-size: 1.08em; }

  /* The tools are for the plot. Undo stays, in a corner of the picture. */
  .lifting .toolbar > :not(.history) { display: none; }
  .lifting .toolbar { justify-content: end; }
  .lifting .timeline .caption { display: none; }
  @container lab (width >= 620px) {
    .lifting .toolbar { height: 0; margin-bottom: -4px; }
    .lifting .lift-keys { right: 6em; }
  }
  @container lab (width >= 1040px) {
    .room > .lift-stage { height: 100%; }
  }
  :host([fill]) .solo-room > .lift-stage { height: 100%; }
  @media (min-height: 540px) {
    @container lab (width < 620px) {
      :host([page]) .lab.lab.lifting .room { position: sticky; top: 0; z-index: 3; }
      :host([page]) .lifting .lift-stage { height: min(92cqw, var(--phone-plot)); }
    }
  }
`;

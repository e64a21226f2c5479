import { css } from "lit";
import { tint } from "./tint.ts";

/** The first screen's own panels: the toolbar, the scores, the picker and the data sets. */
export const panelStyles = css`
  .toolbar { display: flex; flex-wrap: wrap; align-items: flex-start; justify-content: center; gap: 2px clamp(0px, 100cqw - 740px, 10px); }
  /* The smallest buttons that a mouse may be given keep the tools on one line. */
  @media (pointer: fine) {
    @container lab (620px <= width < 1200px) {
      .lab:not(.projector) .toolbar { --target: 22px; }
    }
    @container lab (1040px <= width < 1100px) {
      .deep .toolbar { column-gap: 0; }
    }
  }
  @container lab (width < 480px) {
    .toolbar .history { margin-left: auto; }
    .toolbar :is(.brushes, .zoom) { order: 1; }
  }
  @container lab (width < 620px) {
    @media (pointer: coarse) {
      .toolbar { --target: 34px; }
    }
  }
  .toolbar > div { display: flex; align-items: center; min-height: calc(var(--target) + 2px); }
  .toolbar .tools { border-radius: 8px; background: var(--lab-ground); }
  /* Its width does not depend on the classes, so that no button moves when they change. */
  .toolbar .brushes { flex: 1 1 calc(4.6 * var(--target) + 8px); flex-wrap: wrap; min-width: 0; max-width: 30em; max-height: calc(2 * var(--target) + 6px); overflow-y: auto; scrollbar-width: thin; }
  .brushes .brush { flex: none; outline-offset: -2px; padding: 0 6px; gap: 3px; height: calc(var(--target) + 2px); font-weight: 600; }
  .brush span { max-width: 7em; overflow: hidden; text-overflow: ellipsis; }
  .terse .brush { padding: 0 4px; }
  .terse .brush span { display: none; }
  @container lab (620px <= width < 1040px) {
    .lettered .brush { padding: 0 4px; }
    .lettered .brush span { display: none; }
  }
  .brushes input { flex: 1; width: 2em; max-width: 9em; margin: 0 4px; }
  .brushes .value { min-width: 2.6em; text-align: left; }

  .sources { display: flex; gap: 4px; }
  .sources button { display: block; padding-inline: 3px; white-space: nowrap; }
  .sources > :first-child { flex: 1; overflow: hidden; text-overflow: ellipsis; }

  .scores { display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; flex: none; min-height: 6.9em; padding: 6px 14px; border-bottom: 1px solid var(--lab-line); }
  .scores.stale > * > * { color: var(--lab-muted); }
  .scores details { width: 100%; }
  .score { flex: 1; display: grid; justify-items: start; white-space: nowrap; }
  .score span { color: var(--lab-muted); font-size: 0.92em; }
  .score strong { font-size: 1.85em; line-height: 1.15; font-weight: 650; letter-spacing: -0.02em; font-variant-numeric: tabular-nums; }
  .score button { margin-block: -4px; font-size: 0.92em; }
  @container lab (620px <= width < 780px) {
    .lab:not(.projector, .compact) .score strong { font-size: 1.5em; }
  }
  .confusion { position: relative; border-spacing: 1px; font-size: 0.88em; line-height: 1.2; font-variant-numeric: tabular-nums; text-align: center; }
  .confusion caption { caption-side: bottom; color: var(--lab-muted); white-space: nowrap; font-size: 0.92em; }
  .confusion th { padding: 0; }
  .confusion td { min-width: 2em; padding: 1px 2px; border-radius: 3px; }
  .confusion .corner { min-width: 0; }
  .confusion .none { color: var(--lab-muted); }
  .confusion .hit { background: ${tint("var(--lab-accent)", "0.08 + 0.22 * var(--share)", "transparent")}; }
  .confusion .miss { background: ${tint("var(--lab-danger)", "0.14 + 0.2 * var(--share)", "transparent")}; }

  .picker { display: grid; grid-template-columns: minmax(0, 1fr); gap: 5px; padding-bottom: 9px; border-bottom: 1px solid var(--lab-line); }
  .picker select { font-weight: 650; min-height: calc(var(--target) + 4px); }
  .families { display: none; grid-template-columns: auto 1fr; gap: 3px 8px; align-items: center; }
  .families > span { color: var(--lab-muted); font-size: 0.92em; }
  .families .row { gap: 3px; }
  @container lab (width >= 1040px) {
    .deep:not(.projector) .score strong { font-size: 1.5em; }
    .lab:not(.deep) .families { display: grid; }
    .lab:not(.deep) .picker select { display: none; }
  }

  .shapes { display: grid; grid-template-columns: repeat(5, minmax(0, 1fr)); gap: 4px; margin: 2px 0; }
  .shapes button { padding: 1px; aspect-ratio: 1; }
  .shapes button[aria-pressed="true"] { box-shadow: 0 0 0 1px var(--lab-accent); background: var(--lab-surface); }
  .shapes svg { width: 100%; }
  .panel.data section { gap: 4px; }
`;

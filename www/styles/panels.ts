import { css } from "lit";
import { tint } from "./tint.ts";

/** The first screen's own panels: the toolbar, the scores, the picker and the data sets. */
export const panelStyles = css`
  .toolbar { container: toolbar / inline-size; position: relative; z-index: 4; display: flex; align-items: flex-start; gap: 2px; width: 100%; }
  /* Classes that are named by words need the room, so the tools stay in their menu. */
  .toolbar.wordy { container-type: normal; }
  .toolbar .menu > button { height: calc(var(--target) + 2px); min-width: calc(var(--target) + 2px); padding: 0 4px; gap: 3px; }
  .tools > .items { right: auto; left: 0; }
  @container toolbar (width >= 608px) {
    .toolbar .menu.tools > button { display: none; }
    .lab .tools > .items { display: flex; position: static; flex-direction: row; min-width: 0; margin-right: 6px; padding: 0; border: 0; border-radius: 8px; background: var(--lab-ground); box-shadow: none; }
    .tools > .items > button { gap: 2px; min-height: calc(var(--target) + 2px); padding: 0 6px 0 4px; font-size: 0.95em; }
  }
  .toolbar > :is(.brushes, .history) { display: flex; align-items: center; min-height: calc(var(--target) + 2px); }
  /* Its size does not depend on the classes, so that nothing moves when they change. */
  .toolbar .brushes { flex: 1; min-width: 0; overflow-x: auto; scrollbar-width: thin; }
  .brushes .brush { flex: 0 1 auto; min-width: min(var(--target), 32px); overflow: hidden; justify-content: start; outline-offset: -2px; padding: 0 6px; gap: 3px; height: calc(var(--target) + 2px); font-weight: 600; }
  @media (pointer: coarse) {
    .toolbar:not(.wordy) .brush { flex: none; }
  }
  .brush span { max-width: 7em; overflow: hidden; text-overflow: ellipsis; }
  .brushes input { flex: 1; width: 2em; max-width: 9em; margin: 0 4px; }
  .brushes .value { min-width: 2.6em; text-align: left; }

  .sources { display: flex; gap: 6px; }
  .sources button { flex: 1; padding-inline: 3px; white-space: nowrap; }

  .scores { display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; flex: none; min-height: 6.9em; padding: 6px 14px 12px; border-bottom: 1px solid var(--lab-line); }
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
  .confusion [scope="row"] { text-align: end; white-space: nowrap; }
  .confusion .class-name { display: inline-block; max-width: 4.2em; margin-right: 2px; overflow: hidden; text-overflow: ellipsis; vertical-align: bottom; font-weight: 500; }
  .confusion td { min-width: 2em; padding: 1px 2px; border-radius: 3px; }
  .confusion .corner { min-width: 0; }
  .confusion .none { color: var(--lab-muted); }
  .confusion .hit { background: ${tint("var(--lab-accent)", "0.08 + 0.22 * var(--share)", "transparent")}; }
  .confusion .miss { background: ${tint("var(--lab-danger)", "0.14 + 0.2 * var(--share)", "transparent")}; }

  @container lab (width >= 1040px) {
    .deep:not(.projector) .score strong { font-size: 1.5em; }
  }

  .picker { justify-content: space-between; min-height: calc(var(--target) + 4px); padding-right: 6px; border-color: var(--lab-edge); font-size: 1.1em; font-weight: 650; line-height: 1.1; text-align: left; }
  .settings { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
  .settings .field .help, .guide-controls .help { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  /* With all the settings unfolded, the help would be out of sight. */
  .settings:not(.folded) .hint { position: sticky; bottom: 0; padding-top: 6px; background: var(--lab-ground); }

  .shapes { display: grid; grid-template-columns: repeat(auto-fill, minmax(5.4em, 1fr)); gap: 2px; margin: 4px -3px; }
  .shapes button.quiet { flex-direction: column; justify-content: start; gap: 2px; padding: 3px; font-size: 0.86em; line-height: 1.15; white-space: normal; }
  .shapes svg { width: 100%; height: auto; border-radius: 5px; background: var(--lab-surface); box-shadow: 0 0 0 1px var(--lab-line); }
  .shapes .rest svg { padding: 32%; background: none; color: var(--lab-muted); }
  .phone-matrix { display: none; }
`;

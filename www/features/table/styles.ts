import { css } from "lit";

export const styles = css`
  .panel.table { gap: 6px; padding: 6px 10px 10px; }
  .sheet-bar { display: flex; flex-wrap: wrap; align-items: center; gap: 0 12px; }
  .sheet-bar .row { gap: 0; margin-left: auto; }
  .sheet { flex: none; height: min(26em, 70dvh); contain: strict; overflow: auto; overflow-anchor: none; will-change: scroll-position; border: 1px solid var(--lab-line); border-radius: 8px; background: var(--lab-surface); font-size: 13px; font-variant-numeric: tabular-nums; scrollbar-width: thin; }
  @container lab (width >= 1040px) {
    .sheet { flex: 1; min-height: 12em; }
  }
  .sheet:focus-visible { outline: 0; border-color: var(--lab-accent); }
  .sheet > div { position: relative; width: var(--wide); min-width: 100%; }
  .sheet [role="row"] { position: absolute; height: var(--row); border-bottom: 1px solid var(--lab-line); background: var(--lab-surface); }
  .sheet [role="rowgroup"] > div { width: 100%; contain: layout size style; }
  .sheet [role="row"].head { position: sticky; top: 0; z-index: 2; height: var(--head); background: var(--lab-ground); font-size: 12px; font-weight: 650; line-height: 1.2; cursor: pointer; }
  .sheet [role="row"][aria-selected="true"] { background: var(--wash); }
  .sheet [role="row"] > div { position: absolute; top: 0; display: flex; align-items: center; gap: 3px; height: 100%; padding: 0 7px; white-space: nowrap; user-select: none; -webkit-user-select: none; }
  .sheet [role="row"] > :first-child { position: sticky; z-index: 1; background: inherit; color: var(--lab-muted); }
  .sheet span { overflow: hidden; text-overflow: ellipsis; }
  .sheet .head span { max-height: 2.4em; white-space: normal; }
  .sheet .number { justify-content: end; text-align: right; }
  .sheet i { color: var(--lab-muted); font-synthesis: none; }
  .sheet .swatch { width: 1em; height: 1em; }
  .sheet .wrong { display: flex; flex: none; stroke: var(--lab-danger); stroke-width: 0.5; }
  .sheet [aria-sort]::after { content: ""; flex: none; border: 4px solid transparent; border-top: 0; border-bottom: 5px solid var(--lab-accent); }
  .sheet [aria-sort="descending"]::after { rotate: 180deg; }
  .sheet [aria-selected="true"] .cursor { outline: 1px solid var(--lab-accent); outline-offset: -1px; }
  .sheet:focus-visible .cursor, .sheet:focus [aria-selected="true"] .cursor { outline: 2px solid var(--lab-accent); outline-offset: -2px; }
  .sheet [role="gridcell"] input:not([type="range"]) { position: absolute; inset: 0; z-index: 1; width: 100%; min-height: 0; border-radius: 0; outline-offset: -2px; user-select: text; -webkit-user-select: text; }
  .sheet ::-webkit-calendar-picker-indicator { display: none !important; }
`;

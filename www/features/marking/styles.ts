import { css } from "lit";
import { mathStyles } from "../../views/math.ts";

const dialogStyles = css`
  dialog.marks { width: min(36em, 100vw - 16px); margin-top: 12px; }
  .has-marks dialog.marks { width: min(76em, 100vw - 16px); }
  .marks .dialog-body { display: flex; flex-direction: column; gap: 10px; }
  .marks .dialog-body > * { flex: none; }
  .marks .dialog-body > .scroll { flex: 0 1 auto; min-height: 9em; scrollbar-width: thin; }
  .marks-drop { display: grid; justify-items: center; gap: 12px; padding: 28px 16px; border: 2px dashed var(--lab-line); border-radius: 10px; text-align: center; }
  .marks-head { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  .marks-head h3 { flex: 1 1 14em; font-size: 1.1em; overflow-wrap: anywhere; }
  .marks-head .help { margin-left: 4px; font-weight: 400; white-space: nowrap; }
  .marking { display: flex; align-items: center; gap: 10px; font-variant-numeric: tabular-nums; }
  .marking progress { flex: 1; accent-color: var(--lab-accent); }
  .note.refused { display: block; max-height: 7.5em; overflow-y: auto; overflow-wrap: anywhere; }
  .marks ul { margin: 0; padding: 0; list-style: none; }
  .refused bdi { font-weight: 600; }

  .marks-table { position: relative; border: 1px solid var(--lab-line); border-radius: 8px; }
  .marks-table table { width: max-content; min-width: 100%; border-spacing: 0; text-align: left; font-variant-numeric: tabular-nums; }
  .marks-table :is(th, td) { padding: 0; border-bottom: 1px solid var(--lab-line); background: var(--lab-surface); font-weight: inherit; white-space: nowrap; }
  .marks-table :is(thead, tfoot) :is(th, td) { position: sticky; z-index: 1; padding: 4px 11px; background: var(--lab-ground); font-weight: 650; }
  .marks-table thead th { top: 0; }
  .marks-table tfoot :is(th, td) { bottom: 0; border: 0; }
  .marks-table tbody th { position: sticky; left: 0; z-index: 1; font-weight: 600; }
  .marks-table :is(thead, tfoot) tr > :first-child { left: 0; z-index: 3; }
  .marks-table :is(thead, tfoot) tr > * + * { z-index: 2; }
  .marks-table td.total { padding-inline: 11px; font-weight: 650; }
  .marks-table tbody button { display: grid; justify-content: start; justify-items: start; gap: 0; width: 100%; outline-offset: -2px; }
  .marks-table .said { max-width: min(20em, 40vw); overflow: hidden; text-overflow: ellipsis; }
  .marks .mark { display: flex; align-items: start; gap: 4px; }
  .marks .sign { position: relative; display: flex; }
  .marks .sign .icon { stroke-width: 2.4; }
  .marks .good { color: var(--lab-class-2); }
  .marks .bad { color: var(--lab-danger); }

  .marks .answers > p { margin-bottom: 8px; white-space: pre-line; overflow-wrap: anywhere; }
  .marks .asked { font-weight: 550; }
  .marks .answers ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 19em), 1fr)); gap: 8px; }
  .marks .answers li { padding: 4px 10px 8px; border: 1px solid var(--lab-line); border-radius: 8px; overflow: hidden; overflow-wrap: anywhere; }
  .marks .answers .said { min-width: 0; white-space: pre-wrap; }
  .marks .who { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
  .marks .who bdi { font-weight: 650; }
  .marks .who button { flex: none; }
`;

export const styles = [dialogStyles, mathStyles];

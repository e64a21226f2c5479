import { css } from "lit";

export const styles = css`
  .has-source dialog.import { width: min(80em, 100vw - 16px); }
  dialog.import .dialog-body { grid-auto-rows: max-content; }
  .has-source dialog.import .dialog-body { padding-bottom: 0; }
  dialog.import textarea { width: 100%; padding: 6px 8px; resize: vertical; tab-size: 16; }
  dialog.import textarea:not(:placeholder-shown) { font: 0.92em / 1.4 ui-monospace, Menlo, Consolas, monospace; }
  dialog.import ::placeholder { color: var(--lab-muted); }

  .drop-zone { display: grid; justify-items: center; gap: 6px; padding: 20px 12px 16px; border: 1.5px dashed var(--lab-edge); border-radius: 10px; background: var(--lab-ground); text-align: center; }
  .drop-zone button { padding: 6px 14px; font-weight: 600; }
  .samples { display: grid; grid-template-columns: repeat(auto-fit, minmax(17em, 1fr)); gap: 8px; margin-top: -4px; }
  .samples button { flex-direction: column; align-items: start; justify-content: start; gap: 2px; padding: 9px 12px; text-align: left; }
  .samples .wide { grid-column: 1 / -1; }
  .samples b { color: var(--lab-accent); }
  .samples .help { margin-top: auto; }

  .import .source { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0 12px; }
  .import .source h3 { min-width: 0; overflow-wrap: anywhere; outline: 0; }
  .import .source p { width: 100%; }
  .import .settings { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 16px; }
  .import .settings > label, .import .features { display: flex; align-items: center; gap: 6px; min-width: 0; }
  .import .settings > label { white-space: nowrap; }
  .import .settings select { max-width: 16em; }
  .import .features { margin-left: auto; gap: 10px; }
  .import .features button { min-width: 24px; }
  .reader-notes { display: grid; gap: 4px; }
  .import .note p { flex-basis: 18em; }
  .reader-notes .note { padding-block: 4px; }
  .reader-notes details .note { margin-top: 4px; }
  .import .skipped { padding: 4px 10px; border: 1px solid var(--lab-line); border-radius: 8px; }
  .import .skipped summary { color: var(--lab-ink); }
  .import .skipped ul { max-height: 11em; margin: 4px 0; padding: 0; overflow-y: auto; list-style: none; }
  .import .skipped li { display: flex; align-items: center; gap: 10px; white-space: nowrap; }
  .import .skipped .cells { flex: 1; width: 0; overflow: hidden; text-overflow: ellipsis; }

  /* The shadow shows that there are more columns. At the end, a patch that scrolls with them hides it. */
  .import .preview {
    margin-top: -4px;
    border: 1px solid var(--lab-line);
    border-radius: 8px;
    background: linear-gradient(var(--lab-surface) 0 0) right / 24px 100% no-repeat local, linear-gradient(90deg, transparent, var(--lab-line)) right / 24px 100% no-repeat;
  }
  .import table { width: 100%; border-spacing: 0; font-variant-numeric: tabular-nums; white-space: nowrap; }
  .import th { padding: 6px 9px; border-bottom: 1px solid var(--lab-line); background: var(--lab-ground); text-align: left; font-weight: 400; vertical-align: top; }
  .import th .toggle { gap: 6px; font-weight: 650; }
  .import th span, .import td { max-width: 14em; overflow: hidden; text-overflow: ellipsis; }
  .import th select { max-width: none; min-height: calc(var(--target) - 4px); margin: 2px 0; padding-inline: 2px; font-size: 0.92em; }
  .import th em { padding: 0 6px; border-radius: 9px; background: var(--lab-accent); color: var(--lab-surface); font-size: 0.85em; font-style: normal; }
  .import div.toggle { cursor: auto; }
  .import td { padding: 3px 9px; }
  .import td i { font-synthesis: none; }
  .import td i, .import .unused { color: var(--lab-muted); }
  .import .unused .toggle { font-weight: 400; }
  .import table .target { background: var(--wash); }
  @container lab (width >= 620px) {
    .import table .target { position: sticky; inset-inline: 0; box-shadow: 0 0 0 0.5px var(--lab-line); }
  }

  .import .dialog-foot { position: sticky; bottom: 0; display: flex; align-items: center; gap: 12px; margin-inline: -16px; padding: 10px 16px; border-top: 1px solid var(--lab-line); background: var(--lab-surface); }
  .import .dialog-foot p { flex: 1; min-width: 0; overflow-wrap: anywhere; }
  .import .dialog-foot button { padding: 5px 16px; font-weight: 600; white-space: nowrap; }
  .import .objection { color: var(--lab-danger); }
`;

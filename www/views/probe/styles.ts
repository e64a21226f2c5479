import { css } from "lit";

/** The probe's label on the plot, and its sentence and the legend under it. */
export const overlayStyles = css`
  .verdict { display: flex; align-items: center; gap: 0.3em; min-width: 0; line-height: 1.2; }
  .verdict span { color: var(--lab-muted); font-variant-numeric: tabular-nums; }
  .reason { overflow-wrap: anywhere; }

  .probe-label {
    position: absolute; z-index: 1; display: flex; align-items: center; justify-content: center; max-width: 100%; padding: 0 0.4em;
    border: 1.5px solid var(--tone); border-radius: 1em; background: var(--lab-surface); box-shadow: 0 1px 5px #0003; pointer-events: none;
  }
  .probe-label strong { font-weight: 600; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
  :is(.probe-label, .part-name) button.square { width: 24px; height: 24px; min-height: 0; margin-right: -0.4em; border-radius: 50%; font-size: 12px; pointer-events: auto; }

  /* Their heights are fixed, or the plot would change size under the pointer. */
  .probe-notes { flex: none; display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; padding-inline: 6px; }
  .probe-says { height: 2.8em; overflow-y: auto; scrollbar-width: thin; }
  .probe-says .probe-label { position: static; float: left; margin-right: 0.5em; box-shadow: none; }
  @container lab (width < 1040px) {
    .probe-says { height: 4.1em; }
  }

  /* It takes the place of the key, which is about the whole model. */
  .part-name { position: absolute; z-index: 1; top: calc(100% + 1.25em); inset-inline: 0; display: flex; align-items: center; justify-content: space-between; gap: 0.4em; padding: 0 0.6em 0 0.8em; border-radius: 1em; background: var(--lab-accent); color: var(--lab-surface); font-weight: 650; line-height: 1.15; }
  .part-name button.square { margin-block: -2px; }
  .marks-key { display: flex; flex-wrap: wrap; align-content: start; gap: 0 0.9em; margin: 0; padding: 0; list-style: none; color: var(--lab-muted); font-size: 0.92em; line-height: 1.3; }
  .marks-key li { display: flex; align-items: center; gap: 0.25em; }
  .marks-key svg { flex: none; width: 1.75em; height: 1.15em; fill: none; stroke: var(--lab-ink); }
  .marks-key .strong { stroke: var(--lab-accent); }
  @container lab (width >= 620px) {
    .probe-notes .marks-key { min-height: 2.6em; }
  }
`;

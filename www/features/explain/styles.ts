import { css } from "lit";
import { tint } from "../../styles/tint.ts";

/** What the Why and Inside panels share, and the Why panel's own. */
export const panelStyles = css`
  .explaining { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
  .explaining > section { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; }
  .explaining > section + section { padding-top: 10px; border-top: 1px solid var(--lab-line); }
  @container panel (width >= 46em) {
    .explaining { grid-template-columns: repeat(auto-fit, minmax(22em, 1fr)); gap: 16px 28px; }
    .explaining > section + section { padding-top: 0; border: 0; }
    .explaining > .view-tree { grid-column: 1 / -1; }
  }

  .probe-place { display: flex; align-items: center; justify-content: space-between; gap: 8px; font-weight: 600; font-variant-numeric: tabular-nums; }
  .probe-place b { display: block; }
  .probe-place > div { display: flex; align-items: center; gap: 5px; overflow-wrap: anywhere; }
  .prediction .hint { min-height: 2.7em; margin-top: -4px; }
  .projector .explaining .hint { display: none; }
  .prediction .verdict { font-size: 2em; letter-spacing: -0.015em; overflow-wrap: anywhere; }
  .prediction .reason { font-size: 1.2em; min-height: 2.7em; }
  .score-bars { display: grid; grid-template-columns: fit-content(40%) 1fr 4.2em; align-items: center; gap: 3px 8px; margin: 0; padding: 0; font-size: 1.08em; }
  .score-bars li { display: contents; }
  .score-bars li > :first-child { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .score-bars .track { position: relative; height: 0.95em; border-radius: 4px; background: var(--lab-line); overflow: hidden; }
  .score-bars i { position: absolute; inset-block: 0; forced-color-adjust: none; }
  .gauge { display: grid; gap: 3px; }
  .gauge .sides { display: grid; grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr); gap: 8px; align-items: end; }
  .gauge b { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .gauge b:last-child { grid-column: 3; text-align: end; }
  .gauge span { color: var(--lab-muted); font-size: 0.92em; }
  .gauge :is(.scale, .marks) { position: relative; height: 1.4em; }
  .gauge :is(i, .marks span) { position: absolute; }
  .gauge .scale { border-radius: 4px; background: ${tint("var(--first)", 0.4)} left / 50% no-repeat, ${tint("var(--second)", 0.4)}; forced-color-adjust: none; }
  .gauge .margin { inset-block: 0; border-inline: 1.5px dashed var(--lab-muted); background: ${tint("var(--lab-surface)", 0.6, "transparent")}; }
  .gauge .zero { inset: -2px auto -2px 50%; width: 2px; translate: -50%; background: var(--lab-ink); }
  .gauge .needle { top: 50%; width: 1.25em; height: 1.25em; translate: -50% -50%; border: 2px solid var(--lab-surface); border-radius: 50%; box-shadow: 0 0 0 2px var(--lab-ink); }
  .gauge .marks span { translate: -50%; }

  .figures { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  .figures :is(th, td) { height: 1.95em; padding: 0 0.45em; text-align: end; font-weight: inherit; border-bottom: 1px solid var(--lab-line); }
  .figures tr > :first-child { padding-left: 0.2em; text-align: start; }
  .figures thead th { color: var(--lab-muted); font-weight: 600; border-color: var(--lab-edge); }
  .figures td { white-space: nowrap; }
  .figures .strong { font-weight: 700; background: var(--wash); }
  .figures tr:is([data-part], [data-row]) { cursor: pointer; }
  .figures tr:is([data-part], [data-row]):is(:hover, :focus-within, .held) { background: var(--wash); }
  .figures button { justify-content: start; text-align: start; }
  .figures button.term { min-height: 24px; padding: 0; border: 0; border-radius: 2px; background: none; }
  .terms { font-size: 1.05em; }
  .terms :is(tbody, tfoot) th { overflow-wrap: anywhere; }
  .terms thead th { max-width: 7em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .terms td { width: 3.6em; background: ${tint("var(--tone, transparent)", 0.26, "transparent")} right 2px center / calc(var(--bar, 0%) - 4px) 72% no-repeat; }
  @container panel (width < 36em) {
    .terms.wordy tr { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); }
    .terms.wordy :is(th, td) { width: auto; max-width: none; height: auto; line-height: 1.7; }
    .terms.wordy tr > :first-child { grid-column: 1 / -1; line-height: 1.3; }
    .terms.wordy tr > :first-child:not(:only-child) { border-bottom: 0; }
    .terms.wordy :is(tbody, tfoot) th { padding-top: 0.3em; }
    .terms.wordy tfoot tr:first-child td { border-top: 0; }
  }
  .terms .zero { color: var(--lab-muted); }
  .terms tfoot { font-weight: 600; }
  .terms tfoot tr:first-child > * { border-top: 2px solid var(--lab-ink); }
  .terms tfoot tr:last-child > * { border-bottom: 0; }
  .terms tfoot tr:last-child .answer, .terms tbody .answer { background: var(--lab-ink); color: var(--lab-surface); font-weight: 700; border-radius: 5px; }
`;

/** Trees, galleries and networks. */
export const diagramStyles = css`
  .views[aria-busy="true"] { opacity: 0.5; transition: opacity 0.2s 0.3s; }
  .view-text p { font-size: 1.1em; overflow-wrap: anywhere; }
  .view-table .scroll { max-height: 30em; }
  :is(.tree, .network) { position: relative; }
  :is(.tree, .network) > svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: none; }
  :is(.tree, .network) > svg path { vector-effect: non-scaling-stroke; }

  .tree-room { padding-top: 6px; scrollbar-width: thin; }
  .tree > svg { stroke: var(--lab-edge); stroke-opacity: 0.75; }
  .tree > svg .on-path { stroke: var(--lab-accent); stroke-opacity: 1; }
  .node { position: absolute; translate: -50%; display: flex; justify-content: center; padding: 0 2px; pointer-events: none; }
  .node .branch { position: absolute; bottom: calc(100% + 0.2em); width: max-content; max-width: 100%; max-height: 2.3em; overflow: hidden; padding: 0 1px; border-radius: 3px; background: var(--lab-ground); font-size: 0.92em; line-height: 1.15; text-align: center; font-variant-numeric: tabular-nums; }
  .node.on-path .branch { color: var(--lab-accent); font-weight: 700; }
  .node .box { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); align-content: center; height: var(--box); min-width: min(3.9em, 100%); max-width: 100%; padding: 0 0.15em 0.3em; line-height: 1.08; text-align: center; border: 1px solid var(--lab-edge); border-radius: 6px; background: var(--lab-surface); white-space: nowrap; cursor: pointer; pointer-events: auto; }
  .node.leaf .box { border-color: var(--tone); background: ${tint("var(--tone)", 0.18)}; }
  .node :is(b, small) { overflow-x: clip; text-overflow: ellipsis; }
  .node b { font-size: 1.08em; }
  .node small { font-size: 0.82em; }
  .tree.crowded :is(.branch, b), .tree.wordy .branch { font-size: 0.82em; }
  .node:not(.leaf) small { color: var(--lab-muted); }
  .node .swatch { width: 0.9em; height: 0.9em; margin-right: 0.15em; vertical-align: -0.08em; }
  .node .shares { position: absolute; inset: auto 0 0; display: flex; height: 0.38em; overflow: hidden; border-radius: 0 0 5px 5px; forced-color-adjust: none; }
  .node .more { position: absolute; top: calc(100% - 0.1em); left: 50%; translate: -50%; padding: 0 0.45em; border-radius: 1em; background: var(--lab-muted); color: var(--lab-surface); font-size: 0.82em; line-height: 1.25; font-weight: 650; }
  .node.changed .box { box-shadow: 0 0 0 2px var(--lab-ground), 0 0 0 4px var(--lab-ink); }
  .node.on-path .box { border-color: var(--lab-accent); box-shadow: 0 0 0 1.5px var(--lab-accent); }
  .node.pointed .box, .unit.pointed canvas { box-shadow: 0 0 0 3px var(--lab-accent); }

  .gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(6.2em, 1fr)); grid-auto-rows: max-content; gap: 0.4em; align-items: start; max-height: 27em; overflow-y: auto; scrollbar-width: thin; padding: 3px; position: relative; }
  .projector .gallery { max-height: 36dvh; }
  button.unit, button.unit[aria-pressed] { flex-direction: column; gap: 2px; min-height: 0; padding: 0; border: 0; background: none; }
  .unit canvas { display: block; width: 100%; aspect-ratio: 1; border-radius: 4px; background: var(--lab-surface); box-shadow: 0 0 0 1px var(--lab-edge); }
  .gallery .unit span { font-size: 0.88em; line-height: 1.2; }
  .network { width: 100%; max-width: 28em; margin-inline: auto; }
  .network > svg { stroke: var(--lab-ink); }
  .network .negative { stroke: var(--lab-truth); stroke-dasharray: 6 2; }
  .network .unit { position: absolute; translate: -50% -50%; width: 14.6%; }
  .network .named { width: auto; min-width: 2em; max-width: 24%; padding: 0.15em 0.35em; border: 1px solid var(--lab-edge); border-radius: 6px; background: var(--lab-surface); font-weight: 650; text-align: center; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
  .edge-key { display: inline-block; width: 1.4em; margin-right: 0.3em; vertical-align: middle; border-top: 2px solid var(--lab-ink); }
  .edge-key.negative { border-top: 2px dashed var(--lab-truth); }
`;

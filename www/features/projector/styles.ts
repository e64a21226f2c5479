import { css } from "lit";

/** The plot takes the whole height, with the tools on a rail beside it and everything else in one column. */
export const styles = css`
  :host(:fullscreen) { overflow-y: auto; background: var(--lab-ground); }
  .projector .shortcuts { display: flex; flex-wrap: wrap; align-items: center; gap: 0 0.9em; grid-area: header; padding: 0.35em 0.9em; font-size: 0.8em; outline: 0; }
  .projector > header { display: none; }
  .shortcuts button.quiet { gap: 0.4em; min-height: max(26px, 1.9em); padding: 0; }
  .shortcuts .pair { display: inline-flex; align-items: center; white-space: nowrap; }
  .shortcuts .pair button:last-of-type { margin-right: 0.4em; }
  .shortcuts kbd { min-width: max(24px, 1.7em); padding: 0 0.35em; border: 1px solid var(--lab-edge); border-bottom-width: 2px; border-radius: 5px; background: var(--lab-surface); font: inherit; font-weight: 650; }
  .shortcuts kbd.taken { border-style: dashed; opacity: 0.35; }
  .lab.projector.no-cursor .plot ~ .key-help { display: none; }

  @container lab (width >= 800px) {
    :host .lab.lab.lab.projector {
      --target: 1.8em;
      --rail: 2.5em;
      grid-template:
        "stage side" minmax(0, 1fr) "stage guide" auto "stage tabs" auto "stage panel" var(--lower, auto) "stage keys" auto
        / min(100dvh + var(--rail) + 1em, 64cqw) minmax(0, 1fr);
      height: 100dvh;
      min-height: 0;
      border: 0;
      border-radius: 0;
      font-size: max(14px, min(1.45cqw, 2.5dvh));
    }
    .projector.deep { --lower: minmax(0, 1.5fr); }
    .projector .shortcuts { grid-area: keys; border-top: 1px solid var(--lab-line); }

    .projector .stage { position: relative; min-height: 0; padding: 0.5em 0.6em 0.1em var(--rail); border-right: 1px solid var(--lab-line); }
    .projector .room { container: room / size; display: grid; align-content: center; flex: 1; min-height: 0; }
    .projector .room > :not(.figure) { height: 100cqh; }
    .projector .figure { --left: 2.9em; --free: min(100cqw - var(--left), 100cqh - var(--below)); }
    .projector .figure.has-caveats { --caveats: 1.4em; }
    .projector .caveats { display: block; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
    .projector .toolbar { position: absolute; inset: 0.5em auto 0.5em 0; width: var(--rail); flex-flow: column; align-items: center; justify-content: start; gap: 0.4em; font-size: 0.9em; }
    .projector .toolbar > div { flex-flow: column; flex: none; max-height: none; }
    .projector .toolbar > .brushes { order: 1; flex: 0 1 auto; overflow: hidden auto; scrollbar-width: none; }
    .projector .toolbar .items { top: 0; right: auto; left: 100%; }
    .projector .toolbar .tools > button { flex-direction: column; height: auto; gap: 0; padding: 0.2em 0; font-size: 0.72em; }
    .projector .tools > button .icon:first-child { font-size: 1.4em; }
    .projector .brush span { display: none; }
    .projector .brushes input { flex: none; width: 6em; height: var(--target); margin: calc(3em - var(--target) / 2) calc(var(--target) / 2 - 3em); rotate: -90deg; touch-action: none; }
    .projector .brushes .value { min-width: 0; font-size: 0.8em; }

    .lab.projector .side { contain: size; overflow-y: auto; border: 0; }
    .projector .scores { min-height: 5.7em; padding: 0.2em 0.9em 0.7em; }
    .projector .score strong { font-size: 2em; }
    .projector .model { gap: 0.45em; padding: 0.75em 0.9em 0.5em; }
    .projector .settings { gap: 0.3em; }
    .projector.deep .hint { display: none; }
    .projector input[type="range"] { background-size: 100% 0.25em; }

    .lab.projector .tabs { grid-area: tabs; justify-self: stretch; flex-wrap: wrap; margin: 0; border-block: 1px solid var(--lab-line); font-size: 0.8em; }
    .projector .tabs button { min-height: 2.2em; padding: 0 0.55em; }
    .projector .panel { overflow-y: auto; border: 0; padding: 0.5em 0.9em; font-size: 0.9em; }
    .lab.projector:not(.deep) .panel { display: flex; max-height: 7.6em; }
    .projector .shapes { grid-template-columns: repeat(auto-fill, minmax(3em, 1fr)); }
    .projector .shapes span { position: absolute; width: 1px; height: 1px; overflow: hidden; }

    .lab.projector.guided { --lower: minmax(0, 1fr); }
    .lab.projector.guided.open-lessons { --lower: 0; }
    .lab.projector.guided::after, .projector .guide ~ .panel.lessons { display: none; }
    .lab.projector .guide { grid-area: guide; position: static; height: auto; max-height: 30dvh; border: 0; border-top: 2px solid var(--lab-accent); box-shadow: none; font-size: 0.9em; }
    .lab.projector.open-lessons .guide { max-height: 44dvh; }
  }
`;

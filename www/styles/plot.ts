import { css } from "lit";

export const plotStyles = css`
  /* The side is a whole number of pixels, so that the picture's pixels are the screen's. */
  .figure {
    --name: 1.35em;
    --left: 4em;
    --below: calc(1.35em + 1.4em * var(--key-lines, 1) + var(--caveats, 0em));
    --free: calc(100cqw - var(--left));
    --plot: var(--free);
    display: grid;
    grid-template: "y-name y-ticks frame" var(--plot) ". . x-ticks" 1.3em ". . foot" auto ". . caveats" auto / var(--name) calc(var(--left) - var(--name)) var(--plot);
    justify-content: center;
    position: relative;
  }
  .figure.has-caveats { --caveats: 2.6em; }
  @supports (width: round(down, 1px, 1px)) {
    .figure { --plot: round(down, var(--free), 2px); }
  }
  @container lab (620px <= width < 1040px) {
    :host([page]) .lab:not(.projector) .figure { --free: min(100cqw - var(--left), max(260px, 100svh - 14em)); }
  }
  @container lab (width >= 1040px) {
    .figure { --free: min(100cqw - var(--left), 100cqh - var(--below)); }
  }
  .frame { grid-area: frame; position: relative; }
  .plot { position: relative; width: 100%; aspect-ratio: 1; overflow: hidden; background: var(--lab-surface); box-shadow: 0 0 0 1px var(--lab-edge); user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; }
  .plot canvas { position: absolute; inset: 0; width: 100%; height: 100%; transform-origin: 0 0; pointer-events: none; }
  .plot.stale .regions { opacity: 0.45; transition: opacity 0.2s; }
  .plot:not([data-tool=""]) { cursor: crosshair; touch-action: pan-y; }
  .plot:is([data-tool="spray"], [data-tool="relabel"], [data-tool="erase"], [data-tool="pan"]) { touch-action: none; }
  .plot:is([data-tool="pan"], [data-tool="move"]) { cursor: grab; }
  .frame progress { position: absolute; inset: 0 0 auto; width: 100%; height: 4px; appearance: none; border: 0; background: none; pointer-events: none; }
  .frame ::-webkit-progress-bar { background: var(--lab-line); }
  .frame ::-webkit-progress-value { background: var(--lab-accent); }
  .frame ::-moz-progress-bar { background: var(--lab-accent); }
  .invite { position: absolute; inset: 0; display: grid; place-content: center; padding: 15%; text-align: center; font-size: 1.25em; color: var(--lab-muted); pointer-events: none; }
  /* It takes the place of the axis and the key, so that it hides no point. */
  .key-help { display: none; position: absolute; inset: calc(100% + 4px) -1px auto -0.6em; z-index: 2; min-height: 2.6em; padding-left: 0.6em; font-size: 0.9em; line-height: 1.25; background: var(--lab-surface); box-shadow: -1em 0 var(--lab-surface), 1em 0 var(--lab-surface); pointer-events: none; }
  .plot:focus-visible:not([data-tool=""]) ~ .key-help { display: block; }

  .ticks { position: relative; color: var(--lab-muted); font-variant-numeric: tabular-nums; }
  .ticks.x { grid-area: x-ticks; }
  .ticks.y { grid-area: y-ticks; }
  .ticks > span { position: absolute; display: flex; align-items: center; }
  .ticks span span { font-size: 0.85em; line-height: 1.15; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
  .ticks i { flex: none; background: var(--lab-edge); }
  .ticks.x > span { left: var(--at); translate: -50%; flex-direction: column; max-width: var(--room); }
  .ticks.x span span { max-width: 100%; }
  .ticks.x i { width: 1px; height: 3px; }
  .ticks.y > span { right: 0; bottom: var(--at); translate: 0 50%; flex-direction: row-reverse; gap: 2px; }
  .ticks.y i { width: 3px; height: 1px; }
  .ticks.turned > span { height: var(--room); }
  .ticks.turned span span, .projector .ticks.long span span, .axis-name.y { writing-mode: vertical-rl; text-orientation: sideways; rotate: 180deg; max-height: 100%; }
  .axis-name { font-weight: 600; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
  .axis-name.y { grid-area: y-name; align-self: center; }
  .axis-name.upright { writing-mode: horizontal-tb; rotate: none; overflow: visible; text-align: center; }
  .ticks.y:not(.long, .medium) ~ .axis-name.y { translate: clamp(0px, var(--left) - 2.9em, 1.1em); }
  .foot { grid-area: foot; display: flex; flex-wrap: wrap-reverse; justify-content: space-between; gap: 0 0.8em; }
  .foot.brief { flex-wrap: nowrap; }
  .foot.brief .axis-name { flex: none; }
  .foot .axis-name { margin-left: auto; }
  .key { display: flex; flex-wrap: wrap; align-items: center; min-width: 0; min-height: 1.35em; gap: 0 0.8em; color: var(--lab-muted); }
  .key > span { display: inline-flex; align-items: center; gap: 3px; font-size: 0.92em; white-space: nowrap; }
  .key > .named-class { max-width: 13em; color: var(--lab-ink); }
  .named-class b { font-weight: 600; overflow: hidden; text-overflow: ellipsis; }
  .ramp { width: 7em; height: 0.8em; border-radius: 2px; }
  .caveats { grid-area: caveats; color: var(--lab-muted); font-size: 0.92em; }
  @container lab (width >= 1040px) {
    .caveats { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }
  }
  .key > .when-narrow { display: none; }
  @container lab (width < 480px) {
    .key > .when-narrow { display: inline-flex; }
    .key > .when-wide, .long-names .brush span { display: none; }
  }
  /* On a phone the axes and the key take 30 by 34 pixels. */
  @container (width < 440px) {
    .figure { --name: 12px; --left: 30px; font-size: 12px; }
    .axis-name.y { line-height: 12px; }
    .foot, .caveats { grid-column: 1 / -1; }
    .ticks.y > span { gap: 1px; }
    .ticks:is(.long, .medium) span span { writing-mode: vertical-rl; text-orientation: sideways; rotate: 180deg; }
  }
`;

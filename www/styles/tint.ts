import { type CSSResult, unsafeCSS } from "lit";

/**
 * A background that is `share` of `colour` and the rest `base`. The oldest supported browsers cannot mix colours,
 * so it is one place in a gradient a hundred times as long as the box.
 */
export const tint = (colour: string, share: number | string, base = "var(--lab-surface)"): CSSResult =>
  unsafeCSS(`linear-gradient(${base} calc(-10000% * (${share})), ${colour} calc(10000% * (1 - (${share}))))`);

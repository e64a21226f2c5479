/** The views that the `figure` attribute can name. Each fills the `stage` slot, in place of the plot. */
import type { FeatureModule } from "../feature.ts";

/** The words of `controls` that are neither a setting, a panel nor a button. */
export const PARTS = ["edit", "tools", "scores", "picker", "params", "probe", "timeline", "threshold", "header"];

export interface Kind {
  /** The plot has none, since every element has it. */
  load?(): Promise<FeatureModule>;
  /** Whether it gives the model's answer away, and so stays shut while the regions are hidden. */
  tells?: boolean;
  /** Whether it is tied to the probe, which a linked plot then shows. */
  probes?: boolean;
  /** Whether it is about square, and so no wider than a compact embed. */
  isNarrow?: boolean;
  /** Whether it does without the playground's styles and words. */
  isPlain?: boolean;
}

export const KINDS: Readonly<Record<string, Kind>> = {
  plot: { isPlain: true, isNarrow: true },
  tree: { isPlain: true, tells: true, probes: true, load: () => import("./tree.ts") },
  network: { isPlain: true, tells: true, probes: true, load: () => import("./gallery.ts") },
  gallery: { isPlain: true, tells: true, probes: true, load: () => import("./gallery.ts") },
  why: { tells: true, probes: true, load: () => import("./why.ts") },
  working: { tells: true, probes: true, load: () => import("./working.ts") },
  loss: { isPlain: true, tells: true, load: () => import("./loss.ts") },
  margins: { tells: true, load: () => import("./losses.ts") },
  solvers: { tells: true, isNarrow: true, load: () => import("./losses.ts") },
  roc: { isPlain: true, tells: true, load: () => import("./curves.ts") },
  "precision-recall": { isPlain: true, tells: true, load: () => import("./curves.ts") },
  tune: { tells: true, load: () => import("./tune.ts") },
  confusion: { tells: true, isNarrow: true, load: () => import("./confusion.ts") },
  lift: { tells: true, load: () => import("./lift.ts") },
  compare: { load: () => import("./compare.ts") },
};

export const kindOf = (name: string): Kind | undefined => (Object.hasOwn(KINDS, name) ? KINDS[name] : undefined);

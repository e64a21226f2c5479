/** Every feature, in the order of the tabs, the buttons and the drawing. */

import type { FeatureModule, Shell } from "../features/feature.ts";
import * as data from "../panels/data.ts";
import { isAdjusted } from "../panels/scores.ts";
import { isProjecting, project } from "../projector/enter.ts";

export interface Entry {
  /** A tab or button is labelled `open.NAME`, and shown if the `controls` attribute lists NAME. */
  name: string;
  /** A `panel` has a tab and a `dialog` a button. An `extra` is on whenever `when` holds. */
  kind: "panel" | "dialog" | "extra";
  when?(shell: Shell): boolean;
  /** Whether it gives the model's answer away, and so stays shut while the regions are hidden. */
  tells?: boolean;
  /** Gives an `extra` a button in the header, which does this. */
  press?(shell: Shell): void;
  load(): Promise<FeatureModule>;
}

export const REGISTRY: readonly Entry[] = [
  // The first screen
  { name: "data", kind: "panel", load: async () => data },
  {
    name: "adjustments",
    kind: "extra",
    when: (shell) => isAdjusted(shell.workspace),
    load: () => import("../panels/adjustments/index.ts"),
  },

  // Why and how
  { name: "why", kind: "panel", tells: true, load: () => import("../explain/why.ts") },
  { name: "inside", kind: "panel", tells: true, load: () => import("../explain/inside.ts") },
  {
    name: "timeline",
    kind: "extra",
    when: (shell) =>
      shell.workspace.scene.step !== null ||
      shell.features.panel === "inside" ||
      shell.ui.keepsTimeline ||
      shell.asksFor("timeline"),
    load: () => import("../explain/timeline.ts"),
  },
  {
    name: "probe",
    kind: "extra",
    when: ({ tool, features: { panel }, workspace: { scene } }) =>
      scene.probe !== null || scene.layers.overlay || tool === "probe" || panel === "why" || panel === "inside",
    load: () => import("../explain/overlay.ts"),
  },

  // Scores and tuning
  { name: "metrics", kind: "panel", tells: true, load: () => import("../panels/metrics/index.ts") },
  { name: "tune", kind: "panel", tells: true, load: () => import("../panels/tune/index.ts") },
  {
    name: "forest",
    kind: "panel",
    when: ({ workspace }) => !workspace.scene.source || workspace.scene.panel === "forest",
    load: () => import("../panels/forest/index.ts"),
  },

  // Comparing
  { name: "compare", kind: "panel", load: () => import("../panels/compare/index.ts") },
  {
    name: "truth",
    kind: "extra",
    when: ({
      workspace: {
        scene: { source, layers, data },
      },
    }) => source !== null && data.classes.length > 0 && (layers.truth || layers.draws),
    load: () => import("../panels/truth/index.ts"),
  },

  // Tables
  { name: "table", kind: "panel", load: () => import("../panels/table/index.ts") },
  { name: "import", kind: "dialog", load: () => import("../panels/import/index.ts") },
  { name: "export", kind: "dialog", load: () => import("../panels/export/index.ts") },

  // Teaching
  { name: "lessons", kind: "panel", load: () => import("../lessons/panel.ts") },
  {
    name: "guide",
    kind: "extra",
    when: (shell) => Boolean(shell.workspace.lesson),
    load: () => import("../lessons/guide.ts"),
  },
  {
    name: "reveal",
    kind: "extra",
    when: (shell) => !shell.workspace.scene.layers.regions,
    load: () => import("../projector/reveal.ts"),
  },
  { name: "projector", kind: "extra", press: project, when: isProjecting, load: () => import("../projector/index.ts") },
  { name: "qr", kind: "extra", when: (shell) => shell.ui.dialog === "qr", load: () => import("../projector/qr.ts") },

  // Sharing
  { name: "share", kind: "dialog", load: () => import("../share/dialog.ts") },
  { name: "site", kind: "extra", when: (shell) => shell.ownsPage, load: () => import("../share/site.ts") },
  {
    name: "recent",
    kind: "extra",
    when: (shell) => shell.ui.dialog === "recent",
    load: () => import("../saved/recent.ts"),
  },
];

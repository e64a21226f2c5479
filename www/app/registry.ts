/** Every feature, in the order of the tabs, the buttons and the drawing. */

import type { FeatureModule, Shell } from "../features/feature.ts";
import { isProjecting, project } from "../features/projector/enter.ts";
import { isAdjusted } from "../features/scores/headline.ts";
import { NO_ANNOTATION } from "../scene/annotation.ts";
import { canDraw } from "../scene/drawing.ts";
import { hasChoiceOfAxes, hasTruth } from "../scene/draws.ts";
import { isSameJson } from "../scene/scene.ts";

export interface Entry {
  /** A tab or button is labelled `open.NAME`, and shown if the `controls` attribute lists NAME. */
  name: string;
  /** A `panel` has a tab and a `dialog` a button. An `extra` is on whenever `when` holds. */
  kind: "panel" | "dialog" | "extra";
  when?(shell: Shell): boolean;
  /** The panel whose tab it shares. A switch at the top of that panel goes between them. */
  tab?: string;
  /** Whether it takes the place of the plot, which a phone then scrolls to. */
  takesStage?: boolean;
  /** Whether it gives the model's answer away, and so stays shut while the regions are hidden. */
  tells?: boolean;
  /** Gives an `extra` a button in the header, which does this. */
  press?(shell: Shell): void;
  /** The first panel has none, since it comes with the playground. */
  load?(shell: Shell): Promise<FeatureModule>;
}

/** A dialog that has no button in the header. */
const unlisted = (name: string, load: Entry["load"]): Entry => ({
  name,
  kind: "extra",
  when: (shell) => shell.ui.dialog === name,
  load,
});

/** Whether the model is asked for its marks, or for its answer at the probe. */
export const isProbing: NonNullable<Entry["when"]> = ({ tool, features: { tab }, workspace: { scene } }) =>
  scene.probe !== null || scene.layers.overlay || tool === "probe" || tab === "why" || tab === "inside";

export const REGISTRY: readonly Entry[] = [
  // The first screen
  {
    name: "columns",
    kind: "extra",
    when: ({ features, workspace }) => features.panel === "data" && hasChoiceOfAxes(workspace.scene),
    load: () => import("../features/data/columns.ts"),
  },
  { name: "data", kind: "panel" },
  unlisted("models", () => import("../features/picker/index.ts")),
  {
    name: "adjustments",
    kind: "extra",
    when: (shell) => isAdjusted(shell.workspace),
    load: () => import("../features/adjustments/index.ts"),
  },
  unlisted("classes", () => import("../features/classes/index.ts")),

  // Why and how
  { name: "why", kind: "panel", tells: true, load: () => import("../features/explain/why.ts") },
  { name: "inside", kind: "panel", tells: true, load: () => import("../features/explain/inside.ts") },
  { name: "working", kind: "panel", tab: "inside", tells: true, load: () => import("../features/working/index.ts") },
  { name: "losses", kind: "panel", tab: "inside", tells: true, load: () => import("../features/losses/index.ts") },
  {
    name: "lift",
    kind: "panel",
    tab: "inside",
    tells: true,
    takesStage: true,
    load: () => import("../features/lift/index.ts"),
  },
  {
    name: "timeline",
    kind: "extra",
    when: (shell) =>
      shell.workspace.scene.step !== null ||
      shell.features.tab === "inside" ||
      shell.ui.keepsTimeline ||
      shell.asksFor("timeline"),
    load: () => import("../features/explain/timeline.ts"),
  },
  {
    name: "probe",
    kind: "extra",
    when: isProbing,
    load: () => import("../features/explain/overlay.ts"),
  },

  // Scores and tuning
  { name: "metrics", kind: "panel", tells: true, load: () => import("../features/metrics/index.ts") },
  {
    name: "threshold",
    kind: "extra",
    when: (shell) => shell.asksFor("threshold"),
    load: () => import("../features/metrics/threshold.ts"),
  },
  { name: "tune", kind: "panel", tells: true, load: () => import("../features/tune/index.ts") },
  {
    name: "forest",
    kind: "panel",
    when: ({ workspace }) => !workspace.scene.source || workspace.scene.panel === "forest",
    load: () => import("../features/forest/index.ts"),
  },

  // Comparing
  { name: "compare", kind: "panel", takesStage: true, load: () => import("../features/compare/index.ts") },
  {
    name: "truth",
    kind: "extra",
    when: ({ workspace: { scene } }) => (scene.layers.truth || scene.layers.draws) && hasTruth(scene),
    load: () => import("../features/truth/index.ts"),
  },

  // Figures
  {
    name: "annotation",
    kind: "extra",
    when: ({ workspace }) => !isSameJson(workspace.scene.annotation, NO_ANNOTATION),
    load: () => import("../features/annotation/index.ts"),
  },

  // Tables
  { name: "table", kind: "panel", load: () => import("../features/table/index.ts") },
  { name: "import", kind: "dialog", load: () => import("../features/import/index.ts") },
  { name: "export", kind: "dialog", load: () => import("../features/export/index.ts") },

  // Teaching
  { name: "lessons", kind: "panel", load: () => import("../features/lessons/panel.ts") },
  {
    name: "guide",
    kind: "extra",
    when: (shell) => Boolean(shell.workspace.lesson),
    load: () => import("../features/lessons/guide.ts"),
  },
  {
    name: "author",
    kind: "extra",
    when: (shell) => Boolean(shell.ui.draft),
    load: () => import("../features/author/index.ts"),
  },
  unlisted("examples", () => import("../features/examples/gallery.ts")),
  {
    name: "example",
    kind: "extra",
    when: (shell) => shell.workspace.scene.example !== null,
    load: () => import("../features/examples/note.ts"),
  },
  unlisted("sendLesson", () => import("../features/lessons/send.ts")),
  unlisted("handIn", () => import("../features/lessons/hand-in.ts")),
  unlisted("marks", () => import("../features/marking/index.ts")),
  {
    name: "reveal",
    kind: "extra",
    when: (shell) => !shell.workspace.scene.layers.regions,
    load: () => import("../features/projector/reveal.ts"),
  },
  {
    name: "drawing",
    kind: "extra",
    when: ({ ui, workspace: { scene } }) => (ui.tool === "draw" || scene.drawing !== null) && canDraw(scene),
    load: () => import("../features/drawing/index.ts"),
  },
  {
    name: "projector",
    kind: "extra",
    press: project,
    when: isProjecting,
    load: () => import("../features/projector/index.ts"),
  },
  unlisted("qr", () => import("../features/projector/qr.ts")),

  // Sharing
  { name: "share", kind: "dialog", load: () => import("../features/share/dialog.ts") },
  { name: "site", kind: "extra", when: (shell) => shell.ownsPage, load: () => import("../features/site/index.ts") },
  unlisted("recent", () => import("../features/site/recent.ts")),
];

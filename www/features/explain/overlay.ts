/** The probe's overlay on the main plot. */
import { nothing } from "lit";
import { probeOverlay } from "../../views/probe/overlay.ts";
import type { Feature, Shell } from "../feature.ts";

export { styles, words } from "../../views/probe/overlay.ts";

export function create(shell: Shell): Feature {
  const overlay = probeOverlay(shell, shell.plot);
  const { features } = shell;
  // Compared models have a legend of their own, and the timeline's caption leaves no room for a sentence.
  return { ...overlay, under: () => (features.hasStage ? nothing : overlay.under(features.tab !== "inside")) };
}

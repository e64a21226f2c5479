import { skipStarters } from "../../worker/engines.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The lane that has the trained model, so that linked figures share one fit. No starter has what they ask of it. */
export function laneOfFit(workspace: Workspace): number {
  skipStarters();
  return workspace.fit.lane;
}

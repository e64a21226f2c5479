import { expectKind, type Kind } from "../../worker/engines.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The lane that has the trained model, so that linked figures share one fit. `needed` is the least engine that can answer. */
export function laneOfFit(workspace: Workspace, needed: Kind = "whole"): number {
  expectKind(needed);
  return workspace.fit.lane;
}

/** A fit that took longer than this is worth sharing the plot's worker for. */
const SLOW_FIT_MS = 200;

/** That lane if the fit is slow. A quick one is made again on another, which leaves the plot's worker to the plot. */
export function laneOfSlowFit(workspace: Workspace): number | undefined {
  const { stale, outcome } = workspace.fit;
  return stale || (outcome?.fitMs ?? 0) > SLOW_FIT_MS ? laneOfFit(workspace) : undefined;
}

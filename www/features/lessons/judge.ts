/** Judges a step's goal on a scene that is not on screen. */
import { isMessage } from "../../engine/error.ts";
import type { Step } from "../../scene/lesson.ts";
import { Projection } from "../../scene/projection.ts";
import type { Scene } from "../../scene/scene.ts";
import { ask, type RunOptions } from "../../worker/pool.ts";
import { hasOtherPoints, isMet, reads } from "./goal.ts";

/** Fits the scene's model afresh. Undefined if that was aborted, or if the engine itself failed. */
export async function meetsGoal(step: Step, scene: Scene, options: RunOptions): Promise<boolean | undefined> {
  if (hasOtherPoints(step, scene)) return false;
  try {
    const { model: spec, threshold } = scene;
    const { data } = Projection.of(scene);
    const request = { data, spec, step: scene.step, threshold, summarises: reads(step, "summary") };
    const findings = await ask("findings", request, options);
    return findings && isMet(step, { ...findings, scene });
  } catch (error) {
    if (!isMessage(error)) throw error;
    return error.code.startsWith("page.") ? undefined : false;
  }
}

/** The switch between classification and regression, which loses nothing on the way there and back. */
import type { TemplateResult } from "lit";
import { SHAPES } from "../../data/generate.ts";
import type { SceneData } from "../../data/rows.ts";
import type { Spec, Task } from "../../engine/types.ts";
import { hasOwnPoints, withShape } from "../../scene/draws.ts";
import type { Work } from "../../scene/history.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import { backToTask, forOtherTask } from "../../scene/tasks.ts";
import { takesTargets } from "../../scene/units.ts";
import { segmented } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { algorithmOf, algorithmsFor, switchedSpec } from "../model/specs.ts";

/** For a piece of work whose targets were converted: what it was made from. */
const origins = new WeakMap<Work, { scene: Scene; work: Work }>();
/** For a spec that took the place of a model that cannot regress: that model. */
const stoodInFor = new WeakMap<Spec, Spec>();

function modelFor(workspace: Workspace, task: Task, data: SceneData): Spec | undefined {
  const { model } = workspace.scene;
  const able = algorithmsFor(workspace.catalogue, task).filter((algorithm) => takesTargets(algorithm, data));
  const wanted = algorithmOf(workspace.catalogue, stoodInFor.get(model) ?? model);
  const algorithm = able.find((other) => other === wanted) ?? able[0];
  const spec = algorithm && switchedSpec(workspace, algorithm, task);
  if (algorithm && algorithm !== wanted) stoodInFor.set(spec, model);
  else stoodInFor.delete(spec);
  return spec;
}

/** Untouched generated points give way to the other task's. The visitor's own are converted, in a copy. */
function switchTask(workspace: Workspace, task: Task): void {
  const { scene, work } = workspace;
  const model = modelFor(workspace, task, forOtherTask(scene.data));
  if (!model) return;
  const shared = { model, compare: [], step: null, threshold: 0.5 };
  const origin = origins.get(work);
  if (scene.source && !hasOwnPoints(scene)) {
    workspace.edit({ ...withShape(scene, Object.keys(SHAPES[task])[0], task), ...shared });
  } else if (origin?.scene.data.features === scene.data.features && origin.scene.data.x.length > 0) {
    const { data, source } = origin.scene;
    workspace.edit({ ...shared, data: backToTask(scene.data, data), source }, origin.work);
  } else {
    const copy = { ...work };
    origins.set(copy, { scene, work });
    workspace.edit({ ...shared, data: forOtherTask(scene.data), source: null }, copy);
  }
}

export function taskSwitch(viewer: Viewer): TemplateResult {
  const options = (["classify", "regress"] as const).map((task) => [task, viewer.t(`shared.task.${task}`)] as const);
  return segmented<Task>(viewer.t("shared.task"), options, taskOf(viewer.workspace.scene), (task) =>
    switchTask(viewer.workspace, task),
  );
}

/** Makes a table the scene's data, in one step that can be undone. */
import { suggestAxes } from "../../data/axes.ts";
import { type Choice, dataOf } from "../../data/choice.ts";
import type { SceneData } from "../../data/rows.ts";
import type { TableColumns } from "../../engine/columns.ts";
import type { Spec, Task } from "../../engine/types.ts";
import { NO_ANNOTATION } from "../../scene/annotation.ts";
import { withData } from "../../scene/edits.ts";
import type { Work } from "../../scene/history.ts";
import { encoded } from "../../scene/projection.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import { forTarget, takesTargets } from "../../scene/units.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { algorithmOf, algorithmsFor, fitForTables, switchedSpec } from "../model/specs.ts";

function modelFor(workspace: Workspace, task: Task, data: SceneData): Spec {
  // A training sample was chosen for other rows.
  const { thin: _, ...model } = workspace.scene.model;
  const present = algorithmOf(workspace.catalogue, model);
  if (task === taskOf(workspace.scene) && (!present || takesTargets(present, data))) return model;
  const able = algorithmsFor(workspace.catalogue, task).filter((algorithm) => takesTargets(algorithm, data));
  const algorithm = able.find(({ name }) => name === model.algorithm) ?? able[0];
  return algorithm ? switchedSpec(workspace, algorithm, task) : { algorithm: model.algorithm, task };
}

export function adopt(viewer: Viewer, table: TableColumns, choice: Choice, about: Omit<Work, "kind">): void {
  const { workspace } = viewer;
  const { task } = choice;
  const { scene } = workspace;
  const data = dataOf(table, choice, scene.testShare, viewer.t("import.unlabelled"));
  const suited = (spec: Spec) => forTarget(workspace.catalogue, fitForTables(workspace, spec, task), data);
  const changes: Partial<Scene> = {
    ...withData(data, null, suggestAxes(encoded(data))),
    model: suited(modelFor(workspace, task, data)),
    compare: task === taskOf(scene) ? scene.compare.map(suited) : [],
    trainOn: "all",
    annotation: NO_ANNOTATION,
  };
  workspace.open(changes, about);
  workspace.remembered.clear();
  viewer.announce(viewer.t("import.done", { rows: data.x.length }));
}

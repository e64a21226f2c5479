/** Makes a table the scene's data, in one step that can be undone. */
import { suggestAxes } from "../../data/axes.ts";
import { type Choice, dataOf } from "../../data/choice.ts";
import type { TableColumns } from "../../engine/columns.ts";
import type { Spec, Task } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { withData } from "../../scene/edits.ts";
import type { Work } from "../../scene/history.ts";
import { encoded } from "../../scene/projection.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import { algorithmsFor, fitForTables, switchedSpec } from "../specs.ts";

function modelFor(lab: Lab, task: Task): Spec {
  // A training sample was chosen for other rows.
  const { thin: _, ...model } = lab.scene.model;
  if (task === taskOf(lab.scene)) return model;
  const able = algorithmsFor(lab.catalogue, task);
  const algorithm = able.find(({ name }) => name === model.algorithm) ?? able[0];
  return algorithm ? switchedSpec(lab, algorithm, task) : { algorithm: model.algorithm, task };
}

export function adopt(lab: Lab, table: TableColumns, choice: Choice, about: Omit<Work, "kind">): void {
  const { task } = choice;
  const { scene } = lab;
  const data = dataOf(table, choice, scene.testShare, lab.t("import.unlabelled"));
  const changes: Partial<Scene> = {
    ...withData(data, null, suggestAxes(encoded(data))),
    model: fitForTables(lab, modelFor(lab, task), task),
    compare: task === taskOf(scene) ? scene.compare.map((spec) => fitForTables(lab, spec, task)) : [],
    trainOn: "all",
  };
  lab.open(changes, about);
  lab.remembered.clear();
  lab.announce(lab.t("import.done", { rows: data.x.length }));
}

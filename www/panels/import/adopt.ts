/** Makes a table the scene's data, in one step that can be undone. */
import { suggestAxes } from "../../data/axes.ts";
import { type Choice, dataOf } from "../../data/choice.ts";
import type { TableColumns } from "../../engine/columns.ts";
import type { Spec, Task } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import { withData } from "../../scene/edits.ts";
import type { Work } from "../../scene/history.ts";
import { encoded } from "../../scene/projection.ts";
import { type Scene, type SceneData, taskOf } from "../../scene/scene.ts";
import { algorithmsFor, fitForTables, switchedSpec } from "../specs.ts";
import { forTarget } from "../units.ts";

/** Logistic regression can only regress proportions. */
const canFit = (algorithm: string, { y, classes }: SceneData) =>
  algorithm !== "logistic" || classes.length > 0 || y.every((value) => Number(value) >= 0 && Number(value) <= 1);

function modelFor(lab: Lab, task: Task, data: SceneData): Spec {
  // A training sample was chosen for other rows.
  const { thin: _, ...model } = lab.scene.model;
  if (task === taskOf(lab.scene) && canFit(model.algorithm, data)) return model;
  const able = algorithmsFor(lab.catalogue, task).filter(({ name }) => canFit(name, data));
  const algorithm = able.find(({ name }) => name === model.algorithm) ?? able[0];
  return algorithm ? switchedSpec(lab, algorithm, task) : { algorithm: model.algorithm, task };
}

export function adopt(lab: Lab, table: TableColumns, choice: Choice, about: Omit<Work, "kind">): void {
  const { task } = choice;
  const { scene } = lab;
  const data = dataOf(table, choice, scene.testShare, lab.t("import.unlabelled"));
  const suited = (spec: Spec) => forTarget(fitForTables(lab, spec, task), data);
  const changes: Partial<Scene> = {
    ...withData(data, null, suggestAxes(encoded(data))),
    model: suited(modelFor(lab, task, data)),
    compare: task === taskOf(scene) ? scene.compare.map(suited) : [],
    trainOn: "all",
  };
  lab.open(changes, about);
  lab.remembered.clear();
  lab.announce(lab.t("import.done", { rows: data.x.length }));
}

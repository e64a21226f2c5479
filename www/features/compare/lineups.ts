/** Ready-made sets of models to compare, and the words that tell their members apart. */
import { replaced } from "../../engine/lists.ts";
import type { Algorithm, Param, ParamValue, Spec } from "../../engine/types.ts";
import { MAX_COMPARED, taskOf } from "../../scene/scene.ts";
import { stopsIn } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import {
  algorithmOf,
  algorithmsOffered,
  paramCode,
  paramsOf,
  rememberedSpec,
  settingInWords,
  settingOf,
  sliderRange,
  startingSpec,
} from "../model/specs.ts";

const VARIED_VALUES = 6;

/** Each algorithm that `keep` accepts, with the settings that the picker would give it. */
export function lineUp(workspace: Workspace, keep: (algorithm: Algorithm) => boolean): Spec[] {
  const [{ model }, task] = [workspace.scene, taskOf(workspace.scene)];
  return algorithmsOffered(workspace)
    .filter(keep)
    .slice(0, MAX_COMPARED)
    .map((algorithm) => (algorithm.name === model.algorithm ? model : rememberedSpec(workspace, algorithm, task)));
}

/** The scene's model, and the first of each other family. */
export function firstLineUp(workspace: Workspace): Spec[] {
  const families = new Set([algorithmOf(workspace.catalogue, workspace.scene.model)?.family]);
  const isFirstOfFamily = ({ family }: Algorithm) => !families.has(family) && Boolean(families.add(family));
  return [workspace.scene.model, ...lineUp(workspace, isFirstOfFamily)].slice(0, 4);
}

export const variableParams = (workspace: Workspace): Param[] =>
  paramsOf(workspace, workspace.scene.model).filter(({ kind, rare }) => !rare && kind !== "model" && kind !== "layers");

function nearest(values: readonly number[], value: number, { log }: Param): number {
  const distances = values.map((other) => Math.abs(log && value > 0 ? Math.log(other / value) : other - value));
  return distances.indexOf(Math.min(...distances));
}

/** The scene's model with one parameter at each of its choices, or at a few values along its slider. It is itself one of them. */
export function varied(workspace: Workspace, param: Param): Spec[] {
  let values: ParamValue[] = param.kind === "flag" ? [false, true] : param.words;
  if (param.kind !== "flag" && param.kind !== "choice") {
    const stops = stopsIn(sliderRange(workspace, param), { log: param.log, whole: param.kind === "integer" });
    const along = (_: unknown, i: number) => stops[Math.round((i * (stops.length - 1)) / (VARIED_VALUES - 1))];
    values = [...new Set(Array.from({ length: VARIED_VALUES }, along))];
  }
  const { model } = workspace.scene;
  const present = settingOf(model, param, taskOf(workspace.scene));
  if (!values.includes(present)) {
    const isNumber = typeof present === "number";
    values = replaced(values, isNumber ? nearest(values as number[], present, param) : values.length - 1, present);
  }
  return values.map((value) => (value === present ? model : { ...model, [param.name]: value }));
}

/** The algorithm's name, with the settings in which it differs from others of its kind among `specs`, or else from how it starts. */
export function titleOf(viewer: Viewer, spec: Spec, specs: readonly Spec[]): string {
  const { workspace } = viewer;
  const algorithm = algorithmOf(workspace.catalogue, spec);
  if (!algorithm) return spec.algorithm;
  const setting = (of: Spec, param: Param) => settingOf(of, param, taskOf(workspace.scene));
  const kin = specs.filter((other) => other.algorithm === spec.algorithm);
  const others = kin.length > 1 ? kin : [spec, startingSpec(workspace, algorithm, taskOf(workspace.scene))];
  const differs = (param: Param) => new Set(others.map((other) => JSON.stringify(setting(other, param)))).size > 1;
  const inWords = (param: Param) => {
    const value = settingInWords(viewer, algorithm, param, setting(spec, param));
    return viewer.t("compare.setting", { name: viewer.t(paramCode(viewer, algorithm, param)), value });
  };
  const settings = paramsOf(workspace, spec).filter(differs).map(inWords);
  const name =
    kin.length > 1 && kin.length === specs.length && settings.length > 0 ? [] : [viewer.t(`${algorithm.name}.short`)];
  return [...name, ...settings].join(" · ");
}

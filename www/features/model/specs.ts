/** Reading a spec through its algorithm's parameter table. */
import { trainingRows } from "../../engine/encode.ts";
import type { Algorithm, Catalogue, Param, ParamValue, Range, Spec, Task } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { forTarget, takesTargets, unitOf } from "../../scene/units.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const byTask = <T>(pair: readonly [T, T], task: Task): T => pair[task === "regress" ? 1 : 0];

export const algorithmOf = (catalogue: Catalogue | undefined, spec: Spec): Algorithm | undefined =>
  catalogue?.algorithms.find(({ name }) => name === spec.algorithm);

/** Whether any model has a setting of this name. */
export const isAnySetting = ({ algorithms, shared }: Catalogue, name: string): boolean =>
  [shared, ...algorithms.map(({ params }) => params)].flat().some((param) => param.name === name);

export const algorithmsFor = (catalogue: Catalogue | undefined, task: Task): Algorithm[] =>
  catalogue?.algorithms.filter(({ regresses }) => regresses || task === "classify") ?? [];

/** The algorithms that can be fitted to the scene's targets, and that of `chosen` in any case. */
export const algorithmsOffered = ({ catalogue, scene }: Workspace, chosen = scene.model): Algorithm[] =>
  algorithmsFor(catalogue, taskOf(scene)).filter(
    (each) => each.name === chosen.algorithm || takesTargets(each, scene.data),
  );

/** The spec that the page starts an algorithm from. */
export const openingSpec = (algorithm: Algorithm, task: Task): Spec => ({
  algorithm: algorithm.name,
  ...(task === "regress" && { task }),
  ...byTask(algorithm.opensWith, task),
});

export function settingOf(spec: Spec, param: Param, task: Task): ParamValue {
  const value = spec[param.name];
  return value === undefined ? byTask(param.defaults, task) : value;
}

/** The parameters among `params` that have an effect with this spec. */
export function inEffect(params: readonly Param[], spec: Spec, task: Task): Param[] {
  const setting = (name: string) => {
    const param = params.find((other) => other.name === name);
    return name === "task" ? task : String(param ? settingOf(spec, param, task) : spec[name]);
  };
  return params.filter(({ when }) => when.every(([name, values]) => values.includes(setting(name))));
}

/** The settings that have an effect, with those that every model shares. */
export function paramsOf(workspace: Workspace, spec: Spec): Param[] {
  const shared = workspace.catalogue?.shared.filter(({ name }) => name !== "task") ?? [];
  return inEffect(
    [...(algorithmOf(workspace.catalogue, spec)?.params ?? []), ...shared],
    spec,
    taskOf(workspace.scene),
  );
}

/** Whether a setting is under More settings, where a change to it is named beside the scores. */
export const isFolded = ({ rare, name }: Param): boolean => rare || name === "scale";

/** The model's first slider. */
export const mainParam = (workspace: Workspace, spec: Spec): Param | undefined =>
  paramsOf(workspace, spec).find(({ kind, rare }) => !rare && ["integer", "real", "positive"].includes(kind));

/** The code of a parameter's words: its algorithm's own, its family's, or those that all share. */
export function paramCode(viewer: Viewer, algorithm: Algorithm, param: Param, suffix = ""): string {
  const codes = [algorithm.name, algorithm.family].map((owner) => `${owner}.${param.name}${suffix}`);
  return codes.find((code) => viewer.wording.has(code)) ?? `shared.${param.name}${suffix}`;
}

/** A parameter's value in words. */
export function settingInWords(viewer: Viewer, algorithm: Algorithm, param: Param, value: ParamValue): string {
  if (value === null || typeof value === "string") {
    const code = paramCode(viewer, algorithm, param, `.${value}`);
    return viewer.wording.has(code) ? viewer.t(code) : String(value);
  }
  if (typeof value === "boolean") return viewer.t(value ? "model.on" : "model.off");
  if (typeof value === "number") return viewer.say(value, "exact");
  return "algorithm" in value ? viewer.say(value.algorithm, "algorithm") : value.join(" × ");
}

/** A range multiplied by `unit`, or by as much as keeps it between the bounds. */
function scaledWithin([low, high]: Range, unit: number, [least, most]: Range): Range {
  const factor = Math.max(least && least / low, Math.min(unit, most / high));
  return [low * factor, high * factor];
}

/** The range of a parameter's slider on the workspace's data. */
export function sliderRange(workspace: Workspace, param: Param): Range {
  const { slider, upToRows, range } = param;
  const unit = unitOf(param, workspace.scene.data);
  if (!upToRows) return unit === 1 ? slider : scaledWithin(slider, unit, range);
  const rows = trainingRows(workspace.projection.data);
  return [slider[0], Math.max(slider[0] + 1, Math.min(rows, range[1]))];
}

/** The model that a spec is an ensemble of, and the name of the parameter that holds it. */
function baseOf(workspace: Workspace, spec: Spec, task: Task): [name: string, base: Spec] | undefined {
  const param = algorithmOf(workspace.catalogue, spec)?.params.find(({ kind }) => kind === "model");
  const base = param && (settingOf(spec, param, task) as Spec | null);
  return param && base?.algorithm ? [param.name, base] : undefined;
}

/** A number that overrides a default which adapts to the data, as gamma's does, was chosen for other data. */
function withAdaptiveDefaults(workspace: Workspace, spec: Spec, task: Task): Spec {
  const adaptive = (algorithmOf(workspace.catalogue, spec)?.params ?? []).filter(
    ({ name, defaults }) => typeof spec[name] === "number" && typeof byTask(defaults, task) === "string",
  );
  const kept = Object.entries(spec).filter(([name]) => !adaptive.some((param) => param.name === name));
  return { algorithm: spec.algorithm, ...Object.fromEntries(kept) };
}

/** Real columns come in all sorts of units, so they are scaled, unless the model and its base ignore units. */
export function fitForTables(workspace: Workspace, spec: Spec, task: Task): Spec {
  const [name, base = spec] = baseOf(workspace, spec, task) ?? [];
  const ignoresUnits = [spec, base].every((model) => algorithmOf(workspace.catalogue, model)?.ignoresUnits);
  return {
    ...(ignoresUnits ? undefined : { scale: base.scale ?? "standard" }),
    ...withAdaptiveDefaults(workspace, spec, task),
    ...(name && spec[name] ? { [name]: withAdaptiveDefaults(workspace, base, task) } : undefined),
  };
}

/** Keeps the scene's settings for when its algorithm is chosen again. */
export function rememberModel({ scene, remembered }: Workspace): void {
  remembered.set(`${scene.model.algorithm} ${taskOf(scene)}`, scene.model);
}

export const rememberedSpec = (workspace: Workspace, algorithm: Algorithm, task: Task): Spec =>
  workspace.remembered.get(`${algorithm.name} ${task}`) ?? startingSpec(workspace, algorithm, task);

/** A spec, suited to the workspace's data. */
export const suitedSpec = (workspace: Workspace, spec: Spec, task: Task): Spec =>
  workspace.scene.data.target
    ? forTarget(workspace.catalogue, fitForTables(workspace, spec, task), workspace.scene.data, task)
    : spec;

export const startingSpec = (workspace: Workspace, algorithm: Algorithm, task: Task): Spec =>
  suitedSpec(workspace, openingSpec(algorithm, task), task);

/** The scene's model changed to another algorithm or task, with the settings it last had there. */
export function switchedSpec(workspace: Workspace, algorithm: Algorithm, task: Task): Spec {
  rememberModel(workspace);
  return rememberedSpec(workspace, algorithm, task);
}

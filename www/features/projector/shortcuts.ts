/** What a teacher can do with one key. */
import { reversed } from "../../engine/lists.ts";
import { taskOf } from "../../scene/scene.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { drawAgain } from "../data/source.ts";
import type { Shell } from "../feature.ts";
import { goToStep } from "../lessons/run.ts";
import { stopsOf } from "../model/params.ts";
import {
  algorithmOf,
  algorithmsOffered,
  mainParam,
  paramCode,
  settingInWords,
  settingOf,
  switchedSpec,
} from "../model/specs.ts";
import { hiddenByMode } from "./enter.ts";
import { penToggle, showRegions } from "./reveal.ts";

export interface Key {
  /** As `KeyboardEvent.key` and `aria-keyshortcuts` have it, and as it is printed. */
  key: string;
  cap: string;
  name: string;
  /** Undefined while it does not apply. */
  act: (() => void) | undefined;
}

export interface Shortcut {
  label: string;
  keys: Key[];
}

/** A key press moves a slider by about this share of its length. */
const STRIDE = 1 / 20;

function changeModel(workspace: Workspace, direction: number): void {
  const task = taskOf(workspace.scene);
  const all = algorithmsOffered(workspace);
  const next = all.at((all.findIndex(({ name }) => name === workspace.scene.model.algorithm) + direction) % all.length);
  if (next) workspace.edit({ model: switchedSpec(workspace, next, task), step: null });
}

function mainParameter(viewer: Viewer) {
  const { workspace } = viewer;
  const { model } = workspace.scene;
  const task = taskOf(workspace.scene);
  const algorithm = algorithmOf(workspace.catalogue, model);
  const param = mainParam(workspace, model);
  if (!algorithm || !param || !(viewer.shows("params") || viewer.shows(`param:${param.name}`))) return undefined;
  const label = viewer.t(paramCode(viewer, algorithm, param));
  function move(direction: number): void {
    if (!algorithm || !param) return;
    const stops = stopsOf(workspace, param);
    const value = settingOf(model, param, task);
    const now = typeof value === "string" ? Number(stops[stops.length >> 1]) : Number(value ?? Infinity);
    const onward = (direction > 0 ? stops : reversed(stops)).filter(
      (stop) => direction * ((stop ?? Infinity) - now) > 0,
    );
    // Small whole numbers, such as K = 1, 2, 3, each deserve a stop.
    const stride = param.kind === "integer" && now + direction / 2 < 10 ? 1 : Math.ceil(stops.length * STRIDE);
    const next = onward[Math.min(stride, onward.length) - 1];
    if (next === undefined) return;
    workspace.edit({ model: { ...model, [param.name]: next } });
    viewer.announce(`${label} ${settingInWords(viewer, algorithm, param, next)}`);
  }
  return { label, move };
}

/** Forward from the fitted model starts again from the beginning. */
function stepTraining(shell: Shell, steps: number, direction: number): void {
  const step = Math.min(shell.workspace.scene.step ?? steps, steps) + direction;
  shell.set({ keepsTimeline: shell.features.tab !== "inside" });
  shell.workspace.look({ step: step === steps ? null : step > steps ? 0 : Math.max(0, step) });
}

/** Leaving on purpose takes back the hiding that the mode began with. */
function leave(viewer: Viewer): void {
  const { workspace } = viewer;
  if (hiddenByMode.has(workspace) && !workspace.scene.layers.regions) showRegions(workspace, true);
  viewer.set({ projector: false });
}

export function shortcuts(shell: Shell): Shortcut[] {
  const { t, ui, workspace } = shell;
  const { scene } = workspace;
  const { regions } = scene.layers;
  const single = (label: string, key: string, act: Key["act"], cap = key): Shortcut => ({
    label,
    keys: [{ key, cap, name: label, act }],
  });
  const pair = (label: string, keys: [string, string, string][], move?: (direction: number) => void): Shortcut => ({
    label,
    keys: keys.map(([key, cap, name], i) => ({ key, cap, name, act: move && (() => move(i ? 1 : -1)) })),
  });
  const parameter = mainParameter(shell);
  const name = parameter?.label ?? t("projector.parameter");
  const steps = workspace.fit.outcome?.steps ?? 0;
  const run = workspace.lesson;
  const slides = pair(
    t("projector.lessonStep"),
    [
      ["PageUp", "PgUp", t("projector.previousStep")],
      ["PageDown", "PgDn", t("projector.nextStep")],
    ],
    (direction) => run?.lesson.steps[run.index + direction] && goToStep(shell, run, run.index + direction),
  );
  const togglePen = penToggle(shell);
  return [
    ...(run ? [slides] : []),
    single(t(regions ? "projector.hide" : "projector.reveal"), "R", () => showRegions(workspace, !regions)),
    ...(togglePen ? [single(t(ui.tool === "draw" ? "drawing.stop" : "tools.draw.short"), "P", togglePen)] : []),
    pair(
      t("model.title"),
      [
        ["[", "[", t("projector.previousModel")],
        ["]", "]", t("projector.nextModel")],
      ],
      shell.shows("picker") ? (direction) => changeModel(workspace, direction) : undefined,
    ),
    pair(
      name,
      [
        ["ArrowDown", "↓", t("projector.lower", { name })],
        ["ArrowUp", "↑", t("projector.raise", { name })],
      ],
      parameter?.move,
    ),
    pair(
      t("projector.training"),
      [
        ["ArrowLeft", "←", t("projector.stepBack")],
        ["ArrowRight", "→", t("projector.stepOn")],
      ],
      steps > 0 ? (direction) => stepTraining(shell, steps, direction) : undefined,
    ),
    single(t("source.redraw"), "D", scene.source && shell.shows("data") ? () => drawAgain(shell) : undefined),
    single(t("open.qr"), "Q", () => shell.set({ dialog: ui.dialog ? undefined : "qr" })),
    single(t("projector.leave"), "Escape", () => leave(shell), "Esc"),
  ];
}

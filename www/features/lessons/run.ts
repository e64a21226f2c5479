/** Starting, moving through and leaving a lesson. It is a piece of work of its own, and each step has its own undo. */

import type { Work } from "../../scene/history.ts";
import { inLanguage, type Lesson, type Step } from "../../scene/lesson.ts";
import type { Scene } from "../../scene/scene.ts";
import { ignoreSecondClick } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import { type Desk, freshDesk, type LessonRun, succeed } from "../../workspace/desk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Shell } from "../feature.ts";
import { asksForDrawing } from "./goal.ts";

const withRegions = (scene: Scene, regions: boolean): Scene => ({ ...scene, layers: { ...scene.layers, regions } });

/** What the visitor gets back on leaving: their earlier work, or a table that they imported meanwhile. */
export function ownDesk(workspace: Workspace): Desk {
  workspace.release();
  const before = workspace.lesson?.before;
  if (!before || workspace.work.kind === "lesson") return before ?? workspace.desk;
  return before.work === workspace.work
    ? { ...before, scene: workspace.scene }
    : succeed(before, workspace.scene, workspace.work);
}

/** Whether the regions are hidden, other than by the present step for its own question. */
function areKeptHidden({ workspace, ui: { projector } }: Viewer): boolean {
  const { scene, lesson: run } = workspace;
  return !scene.layers.regions && (projector || !run || run.lesson.steps[run.index].scene.layers.regions);
}

function moveTo(shell: Shell, desk: Desk, run?: LessonRun): void {
  ignoreSecondClick(shell.host.shadowRoot);
  shell.workspace.sitAt(desk, run);
  shell.emit("change");
}

/** A run that has yet to set any work aside. */
export type Run = Omit<LessonRun, "before">;

export function freshRun(viewer: Viewer, lesson: Lesson): Run {
  const work: Work = { kind: "lesson", name: inLanguage(lesson.title, viewer.wording.language) };
  return { lesson, index: lesson.start, answered: [], student: "", responses: {}, scenes: {}, work };
}

/** The step's own scene, or the one that a student made of it. */
export function deskAt({ lesson, scenes, work }: Run, index: number, isHidden: boolean): Desk {
  const scene = scenes[index] ?? lesson.steps[index].scene;
  return freshDesk(withRegions(scene, scene.layers.regions && !isHidden), work);
}

/** A step that asks for a drawing begins with the pen in hand. */
export const takeUpTool = (viewer: Viewer, step: Step): void =>
  viewer.set({ tool: asksForDrawing(step) && viewer.offers("draw") ? "draw" : "add" });

export function goToStep(shell: Shell, run: Run, index: number): void {
  const desk = deskAt(run, index, areKeptHidden(shell));
  shell.workspace.select(undefined);
  moveTo(shell, desk, { ...run, index, before: ownDesk(shell.workspace) });
  takeUpTool(shell, run.lesson.steps[index]);
}

export function startLesson(shell: Shell, lesson: Lesson, given: Partial<Run> = {}): void {
  const run = { ...freshRun(shell, lesson), ...given };
  // On a narrow page the panel that it was chosen in is far below the plot and the controls.
  if (shell.host.getBoundingClientRect().top < 0) shell.host.scrollIntoView();
  goToStep(shell, run, run.index);
}

/** Notes progress in the running lesson. */
export function note(workspace: Workspace, changes: Partial<LessonRun>): void {
  if (workspace.lesson) workspace.setLesson({ ...workspace.lesson, ...changes });
}

/** An edit that brings back the lesson's own points. */
export function editLesson(workspace: Workspace, run: LessonRun, changes: Partial<Scene>): void {
  note(workspace, { before: ownDesk(workspace) });
  workspace.edit(changes, run.work);
}

export function resetStep(viewer: Viewer, run: LessonRun): void {
  const { scene } = run.lesson.steps[run.index];
  editLesson(viewer.workspace, run, withRegions(scene, scene.layers.regions && !areKeptHidden(viewer)));
  viewer.workspace.remembered.clear();
  viewer.set({ brushClass: 0 });
  takeUpTool(viewer, run.lesson.steps[run.index]);
}

/** Regions that were revealed stay so. Hidden ones stay hidden, unless revealing them is part of the solution. */
export function showSolution(workspace: Workspace, run: LessonRun, solution: Scene): void {
  const reveals = solution.layers.regions && !run.lesson.steps[run.index].scene.layers.regions;
  editLesson(workspace, run, {
    ...withRegions(solution, reveals || workspace.scene.layers.regions),
    panel: workspace.scene.panel,
  });
}

export function leaveLesson(shell: Shell): void {
  if (shell.workspace.lesson?.trial === "student") shell.set({ dialog: "marks" });
  const desk = ownDesk(shell.workspace);
  const staysHidden = !shell.workspace.scene.layers.regions && (shell.ui.projector || !desk.scene.layers.regions);
  moveTo(shell, { ...desk, scene: withRegions(desk.scene, !staysHidden) });
}

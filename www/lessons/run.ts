/** Starting, moving through and leaving a lesson. It is a piece of work of its own, and each step has its own undo. */
import { type Desk, freshDesk, succeed } from "../lab/desk.ts";
import type { Lab } from "../lab/lab.ts";
import { ignoreSecondClick } from "../panels/controls.ts";
import type { Work } from "../scene/history.ts";
import type { Scene } from "../scene/scene.ts";
import { inLanguage, type Lesson } from "./format.ts";

export interface LessonRun {
  lesson: Lesson;
  index: number;
  /** The steps whose answers are showing. */
  answered: readonly number[];
  work: Work;
  /** The visitor's own work, to be given back. */
  before: Desk;
}

const withRegions = (scene: Scene, regions: boolean): Scene => ({ ...scene, layers: { ...scene.layers, regions } });

/** What the visitor gets back on leaving: their earlier work, or a table that they imported meanwhile. */
function ownDesk(lab: Lab): Desk {
  lab.release();
  const before = lab.ui.lesson?.before;
  if (!before || lab.work.kind === "lesson") return before ?? lab.desk;
  return before.work === lab.work ? { ...before, scene: lab.scene } : succeed(before, lab.scene, lab.work);
}

/** Whether the regions are hidden, other than by the present step for its own question. */
function areKeptHidden({ scene, ui: { lesson: run, projector } }: Lab): boolean {
  return !scene.layers.regions && (projector || !run || run.lesson.steps[run.index].scene.layers.regions);
}

function moveTo(lab: Lab, desk: Desk, run?: LessonRun): void {
  ignoreSecondClick(lab.host.shadowRoot);
  lab.sitAt(desk, run);
  lab.emit("change");
}

export function goToStep(lab: Lab, run: Omit<LessonRun, "before">, index: number): void {
  const { scene } = run.lesson.steps[index];
  const desk = freshDesk(withRegions(scene, scene.layers.regions && !areKeptHidden(lab)), run.work);
  lab.set({ tool: "add" });
  lab.select(undefined);
  moveTo(lab, desk, { ...run, index, before: ownDesk(lab) });
}

export function startLesson(lab: Lab, lesson: Lesson): void {
  const work: Work = { kind: "lesson", name: inLanguage(lesson.title, lab.wording.language) };
  goToStep(lab, { lesson, index: 0, answered: [], work }, 0);
}

/** An edit that brings back the lesson's own points. */
export function editLesson(lab: Lab, run: LessonRun, changes: Partial<Scene>): void {
  lab.set({ lesson: { ...run, before: ownDesk(lab) } });
  lab.edit(changes, run.work);
}

export function resetStep(lab: Lab, run: LessonRun): void {
  const { scene } = run.lesson.steps[run.index];
  editLesson(lab, run, withRegions(scene, scene.layers.regions && !areKeptHidden(lab)));
  lab.remembered.clear();
  lab.set({ tool: "add", brushClass: 0 });
}

/** Regions that were revealed stay so. Hidden ones stay hidden, unless revealing them is part of the solution. */
export function showSolution(lab: Lab, run: LessonRun, solution: Scene): void {
  const reveals = solution.layers.regions && !run.lesson.steps[run.index].scene.layers.regions;
  editLesson(lab, run, { ...withRegions(solution, reveals || lab.scene.layers.regions), panel: lab.scene.panel });
}

export function leaveLesson(lab: Lab): void {
  const desk = ownDesk(lab);
  const staysHidden = !lab.scene.layers.regions && (lab.ui.projector || !desk.scene.layers.regions);
  moveTo(lab, { ...desk, scene: withRegions(desk.scene, !staysHidden) });
}

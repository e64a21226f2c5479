import type { Label, Message } from "../engine/types.ts";
import type { Lesson } from "../scene/lesson.ts";
import type { Position } from "../scene/scene.ts";
import type { Height } from "../worker/lift/heights.ts";

export const TOOLS = ["add", "spray", "relabel", "erase", "pan", "probe"] as const;
export type Tool = (typeof TOOLS)[number];

/** How the visitor has set the 3-D view. */
export interface LiftPose {
  height?: Height;
  /** Of three classes or more, the one that is parted from the rest. */
  chosen?: Label;
  step?: number;
  angles?: { turn: number; tilt: number };
}

/** What is on screen but not part of the scene. */
export interface Ui {
  /** With `draw`, the pointer draws the visitor's own boundary and leaves the points alone. */
  tool: Tool | "draw";
  /** Undefined until a newcomer has chosen a class or added a point. */
  brushClass: number | undefined;
  /** For regression. Until one is chosen, the brush is near the top of the colour scale. */
  brushValue?: number;
  /** Whether new points are held out for testing. */
  addsTest: boolean;
  /** Where the mouse or the keyboard's cursor is on the plot. */
  hover?: Position;
  /** The node, weak learner or neuron being pointed at. */
  part?: number;
  /** Whether the timeline stays at the fitted model too, having been used outside its panel. */
  keepsTimeline: boolean;
  /** The codes of the name and help of the setting that is pointed at or has the focus. */
  attended?: { name: string; label: string; help: string };
  /** The algorithm whose further settings are unfolded. */
  unfolded?: string;
  /** Whether the Scores panel is about the training points. */
  scoresTraining?: boolean;
  /** Undefined until the 3-D view has played its opening. */
  lift?: LiftPose;
  /** The open menu. */
  menu?: string;
  /** The open dialog, and what it was opened with, such as a dropped file. */
  dialog?: string;
  dialogInput?: unknown;
  /** The lesson that is being written. A new one may begin as a copy. */
  draft?: { id: string; from?: Lesson };
  projector: boolean;
  /** Why the last action was refused. */
  notice?: Message;
  announcement: string;
}

export const FIRST_UI: Ui = {
  tool: "add",
  brushClass: 0,
  addsTest: false,
  keepsTimeline: false,
  projector: false,
  announcement: "",
};

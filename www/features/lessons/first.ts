/** The lesson that the invitation offers, without loading the rest. */
import { readLesson } from "../../scene/lesson.ts";
import type { Shell } from "../feature.ts";
import overfitting from "./built-in/overfitting.json";
import { startLesson } from "./run.ts";

export const startFirstLesson = (shell: Shell): void => startLesson(shell, readLesson(overfitting));

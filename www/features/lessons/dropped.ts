/** JSON files that are dropped on the site: a class's homework, a lesson, or else a scene for the import dialog. */
import { isRecord } from "../../scene/complete.ts";
import { HAND_IN_FORMAT } from "../../scene/homework.ts";
import type { Shell } from "../feature.ts";
import { openLesson } from "./arrive.ts";
import { jsonIn, vettedLesson } from "./file.ts";

/** A hand-in names its format first, so even one that is cut off can be told. */
const HEAD_BYTES = 200;

export async function takeFiles(shell: Shell, files: File[]): Promise<void> {
  const [file] = files;
  await shell.needWords(["teaching"]).catch(() => undefined);
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
  if (files.length > 1 || head.includes(HAND_IN_FORMAT)) return shell.set({ dialog: "marks", dialogInput: files });
  const json = await jsonIn(file).catch(() => undefined);
  if (!isRecord(json) || !json.steps) return shell.set({ dialog: "import", dialogInput: file });
  const lesson = await vettedLesson(json, shell.workspace.signal);
  shell.host.shadowRoot.querySelector("dialog")?.close();
  await openLesson(shell, lesson);
}

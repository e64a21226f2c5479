/** An element's present figure, for scripts and for snippets. */
import { isMessage } from "../../engine/error.ts";
import type { Drawing } from "../../views/vector/drawing.ts";
import { canvasOf } from "../../views/vector/raster.ts";
import { svgOf } from "../../views/vector/svg.ts";
import type { Shell, Still } from "../feature.ts";
import { captureFigure, checkShown, steady } from "./figure.ts";
import { compareWidth, PLOT_WIDTH, Studio, viewOnStage } from "./studio.ts";

/** A still is small, since it is pasted as text. */
const STILL = { side: 480, quality: 0.7 };

/** A figure is read as it stands. The playground's plot is set out alone first. */
async function drawingOf(shell: Shell): Promise<Drawing> {
  const { host, features, workspace } = shell;
  checkShown(shell);
  const { signal } = workspace;
  await steady(() => shell.group.awaited.length === 0 && features.current, signal);
  if (host.shadowRoot.querySelector(".solo-view")) return (await captureFigure(shell, signal)).drawing(signal);
  const name = viewOnStage(shell);
  const studio = new Studio(shell);
  try {
    studio.show({ name, label: "", width: name === "compare" ? compareWidth(workspace.scene) : PLOT_WIDTH });
    return await (await studio.capture(signal)).drawing(signal);
  } finally {
    studio.dispose();
  }
}

/** Rejects with an error whose message is in the element's language. */
async function worded(shell: Shell): Promise<Drawing> {
  await shell.needWords(["export", "refusals"]);
  try {
    return await drawingOf(shell);
  } catch (error) {
    throw isMessage(error) ? Object.assign(error, { message: shell.say(error) }) : error;
  }
}

export const elementSvg = async (shell: Shell): Promise<string> => svgOf(await worded(shell));

export async function elementStill(shell: Shell): Promise<Still> {
  const drawing = await worded(shell);
  const canvas = canvasOf(drawing, Math.min(1, STILL.side / Math.max(drawing.frame.width, drawing.frame.height)));
  const src = canvas.toDataURL("image/jpeg", STILL.quality);
  return { src, alt: drawing.title, width: String(canvas.width), height: String(canvas.height) };
}

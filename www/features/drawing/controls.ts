/** The choice of pen, and the drawing's scores. */
import { html, nothing, type TemplateResult } from "lit";
import { lineOf, sidesOf } from "../../scene/sides.ts";
import { iconButton, segmented } from "../../views/controls.ts";
import { Scale } from "../../views/scale.ts";
import type { Viewer } from "../../views/viewer.ts";

type Pen = "free" | "line";

/** A line begins level, across the middle of the plot. */
const FIRST_LINE = [
  [0.25, 0.5],
  [0.75, 0.5],
] as const;

/** The drawing says which pen is in use, so changing pens starts it again. */
function takePen(viewer: Viewer, pen: Pen | undefined): void {
  const { workspace } = viewer;
  const { drawing, view } = workspace.scene;
  const [line, scale] = [lineOf(drawing), new Scale(view, 1)];
  const isInReach = line?.every((end) => scale.holds(scale.pixel(end), 0.001));
  if (pen === "line" && !isInReach) workspace.edit({ drawing: [FIRST_LINE.map((end) => scale.position(end))] });
  if (pen === "free" && line) workspace.edit({ drawing: null });
  viewer.set({ tool: "draw" });
}

export function penChoice(viewer: Viewer): unknown {
  const { t, ui, workspace } = viewer;
  const { drawing } = workspace.scene;
  if (!viewer.offers("draw")) return nothing;
  const pens = (["free", "line"] as const).map((pen) => [pen, t(`drawing.${pen}`)] as const);
  const pen = ui.tool !== "draw" ? undefined : lineOf(drawing) ? "line" : "free";
  const clear = () => {
    workspace.edit({ drawing: null });
    viewer.set({ tool: "draw" });
  };
  return html`${segmented<Pen | undefined>(t("tools.draw"), pens, pen, (chosen) => takePen(viewer, chosen))}
    ${iconButton("clear", t("drawing.clear"), clear, { disabled: !drawing })}`;
}

function accuracies({ say, workspace }: Viewer): Record<"train" | "test", string> {
  const facts = sidesOf(workspace.scene)?.facts;
  return { train: say(facts?.train.accuracy ?? null, "percent"), test: say(facts?.test.accuracy ?? null, "percent") };
}

function marginInWords({ t, workspace }: Viewer): string {
  const { isLine, marginWidth: width } = sidesOf(workspace.scene)?.facts ?? {};
  if (!isLine) return "";
  return width === undefined ? t("drawing.noMargin") : t("drawing.margin", { width });
}

export function drawingScores(viewer: Viewer): TemplateResult {
  const { t } = viewer;
  const figures = accuracies(viewer);
  const score = (which: "train" | "test") => html`<span>${t(`plot.${which}`)} <b>${figures[which]}</b></span>`;
  return html`<p class="drawing-scores"><strong>${t("drawing.yours")}</strong> <span class="both">${score("train")} ${score("test")}</span></p>`;
}

/** A line's margin, or else what the visitor can do next. */
export function remark(viewer: Viewer): unknown {
  const margin = marginInWords(viewer);
  if (margin) return html`<p class="help">${margin}</p>`;
  if (viewer.ui.tool !== "draw") return nothing;
  return html`<p class="help how-to">${viewer.t(viewer.workspace.scene.drawing ? "drawing.more" : "drawing.how")}</p>`;
}

export function announceScores(viewer: Viewer): void {
  const { t } = viewer;
  if (viewer.workspace.scene.drawing)
    viewer.announce(`${t("drawing.spoken", accuracies(viewer))} ${marginInWords(viewer)}`);
}

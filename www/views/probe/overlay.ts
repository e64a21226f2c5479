/** The probe and the model's own marks on the plot, with their legend and the probe's answer. */
import { html, nothing } from "lit";
import type { Position } from "../../scene/scene.ts";
import { iconButton } from "../controls.ts";
import { decisionInWords, type Explained, isExplained, reason } from "../model/verdict.ts";
import type { Content, Plot } from "../plot/plot.ts";
import type { Viewer } from "../viewer.ts";
import { Aim } from "./aim.ts";
import { type Label, Labeller } from "./label.ts";
import { legend } from "./legend.ts";
import { drawProbe } from "./pen.ts";
import { Probe } from "./probe.ts";

export { overlayStyles as styles } from "./styles.ts";
export const words = ["explain"];

/** Its host adopts `styles` and loads `words`. */
export interface Overlay {
  /** Call it on every update, before the plot's `request`. */
  update(): void;
  /** For the plot's `request`, with `draw`. */
  content(): Pick<Content, "part" | "ownScale" | "pointStyle">;
  draw(context: CanvasRenderingContext2D): void;
  drawnFrom(): unknown[];
  /** What lies on the plot's square, and what goes under the figure. */
  plot(): unknown;
  under(hasSentence?: boolean): unknown;
  isCurrent(): boolean;
  dispose(): void;
}

export function probeOverlay(viewer: Viewer, plot: Plot): Overlay {
  const { workspace } = viewer;
  const probe = Probe.of(viewer, plot);
  const aim = Aim.of(viewer);
  const labeller = new Labeller(viewer, plot);
  let announced: Position | undefined;

  /** Only the model that named a part is sure to have it. */
  function part() {
    const { ui } = viewer;
    const { scene, projection } = workspace;
    const { asked, shapes } = probe.reading ?? {};
    const isSame = asked?.data === projection.data && asked.step === scene.step;
    if (!isSame || JSON.stringify(asked.spec) !== JSON.stringify(scene.model)) return undefined;
    return ui.part === undefined ? undefined : shapes?.find((shape) => shape.kind === "part");
  }

  function told(): Explained | undefined {
    const now = probe.reading;
    return aim.position && isExplained(now) ? now : undefined;
  }

  function label(): Label | undefined {
    const [{ position }, now] = [aim, told()];
    if (!now || !position || viewer.ui.part !== undefined || (workspace.isDragging && !workspace.scene.probe))
      return undefined;
    const pixel = plot.scale.pixel(plot.curve?.pointOn(position) ?? position);
    return plot.scale.holds(pixel) ? labeller.label(pixel, now) : undefined;
  }

  /** The model's sentence, unless a panel has it. Only choosing a tool or unpinning makes it come or go. */
  function sentence(): unknown {
    const { probe: pinned } = workspace.scene;
    if (aim.staysOn || (viewer.tool !== "probe" && !pinned)) return nothing;
    const [now, shown] = [told(), label()];
    const hint = pinned ? "" : viewer.t(!now ? "probe.invite" : plot.cursor ? "probe.enterPins" : "probe.clickPins");
    return html`<div class="probe-says" tabindex="0" role="group" aria-label=${viewer.t("open.why")}>
      ${shown && !shown.joint ? shown.template : nothing}
      <span class="reason">${now ? reason(viewer, now) : nothing}</span> <span class="help">${hint}</span>
    </div>`;
  }

  return {
    update() {
      aim.update(plot.scale);
      probe.update();
      const now = told();
      const position = workspace.scene.probe ?? (plot.cursor && viewer.ui.hover);
      if (!now || !position || position === announced || !probe.current) return;
      announced = position;
      const [x, y] = position;
      const parts = { x, y, verdict: decisionInWords(viewer, now), reason: reason(viewer, now) };
      viewer.announce(viewer.t("probe.spoken", parts));
    },
    content() {
      const [{ pointStyle }, shown] = [probe, part()];
      return { ...(pointStyle && { pointStyle }), part: shown?.part, ownScale: shown?.ownScale };
    },
    draw: (context) => drawProbe(viewer, context, probe, label()?.joint),
    drawnFrom() {
      const { reading, pointedRow } = probe;
      const marker = aim.position && (plot.curve?.pointOn(aim.position) ?? aim.position);
      // During a drag the marks move with the model's next answer, as the regions do, unless that is long in coming.
      const points = workspace.isDragging && !plot.fit.stale ? undefined : workspace.projection;
      return [reading, pointedRow, points, `${marker} ${label()?.joint}`, viewer.wording, viewer.ui.projector];
    },
    plot() {
      const [shown, answer] = [part(), label()];
      return html`${shown ? html`<p class="part-name">${viewer.say(shown.legend)}${iconButton("close", viewer.t("probe.wholeModel"), () => viewer.set({ part: undefined }))}</p>` : nothing}
        ${answer?.joint ? answer.template : nothing}`;
    },
    under: (hasSentence = true) =>
      html`<div class="probe-notes">${hasSentence ? sentence() : nothing} ${legend(viewer, probe.reading?.shapes ?? [])}</div>`,
    isCurrent: () => probe.current,
    dispose: () => probe.stop(),
  };
}

/** The probe and the model's own marks on the plot, with their legend and the probe's card. */
import { html, nothing } from "lit";
import type { Position } from "../../scene/scene.ts";
import { iconButton } from "../controls.ts";
import { decisionColour, decisionInWords, type Explained, isExplained, reason, verdict } from "../model/verdict.ts";
import type { Content, Plot } from "../plot/plot.ts";
import type { Viewer } from "../viewer.ts";
import { Aim } from "./aim.ts";
import { emptiestCorner, legend } from "./legend.ts";
import { drawProbe } from "./pen.ts";
import { Probe } from "./probe.ts";

export { overlayStyles as styles } from "./styles.ts";
export const words = ["explain"];

/** The least distance from the probe to its card, in pixels, and the most, as a share of the plot. */
const CARD_GAP = 26;
const CARD_REACH = 0.24;
/** The height to allow for a card, in pixels. */
const CARD_ROOM = 105;

/** Its host adopts `styles` and loads `words`. */
export interface Overlay {
  /** Call it on every update, before the plot's `request`. */
  update(): void;
  /** For the plot's `request`, with `draw`. */
  content(): Pick<Content, "part" | "ownScale" | "pointStyle">;
  draw(context: CanvasRenderingContext2D): void;
  /** What lies on the plot's square, and what goes under the figure. */
  plot(): unknown;
  under(): unknown;
  isCurrent(): boolean;
  dispose(): void;
}

export function probeOverlay(viewer: Viewer, plot: Plot): Overlay {
  const { workspace } = viewer;
  const probe = Probe.of(viewer, plot);
  const aim = Aim.of(viewer);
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

  /** The card goes above or below the probe, `drop` pixels away, clear of the points that it is joined to. */
  function cardPlace() {
    const { position } = aim;
    const { scale } = plot;
    const now = told();
    if (!now || !position || viewer.ui.part !== undefined || (workspace.isDragging && !workspace.scene.probe))
      return undefined;
    const [x, y] = scale.pixel(plot.curve?.pointOn(position) ?? position);
    if (Math.min(x, y) < 0 || Math.max(x, y) > scale.size) return undefined;
    const joined = now.shapes.flatMap((shape) => (shape.kind === "marks" && shape.mark === "spoke" ? shape.rows : []));
    const gap = (way: number) => {
      const reach = joined.reduce(
        (most, row) => Math.max(most, way * (scale.y(workspace.projection.ys[row]) - y) || 0),
        0,
      );
      return CARD_GAP + Math.min(reach, CARD_REACH * scale.size);
    };
    // Points crowd the middle, so the card goes outwards if it fits there.
    const outwards = y < scale.size / 2 ? -1 : 1;
    const fits = Math.min(y, scale.size - y) > gap(outwards) + CARD_ROOM * (viewer.ui.projector ? 1.5 : 1);
    const way = fits ? outwards : -outwards;
    return { now, x, y, drop: way * gap(way) };
  }

  function card(): unknown {
    const place = cardPlace();
    if (!place) return nothing;
    const { now, x, y, drop } = place;
    const unpin = () => {
      workspace.look({ probe: null });
      plot.element.focus({ preventScroll: true });
    };
    const isPinned = workspace.scene.probe !== null;
    const style = `--x:${x}px;--y:${y + drop}px;--tone:${decisionColour(viewer, now)}`;
    return html`<div class="probe-card ${drop < 0 ? "above" : ""}" .style=${style}>
      ${verdict(viewer, now)}
      ${isPinned && viewer.tool ? iconButton("close", viewer.t("probe.unpin"), unpin) : nothing}
      <p class="reason">${reason(viewer, now)}</p>
      ${!isPinned && viewer.tool === "probe" && viewer.ui.hover ? html`<p class="help">${viewer.t(plot.cursor ? "probe.enterPins" : "probe.clickPins")}</p>` : nothing}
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
    draw: (context) => drawProbe(viewer, context, probe, cardPlace()?.drop),
    plot() {
      const shown = part();
      const shapes = probe.reading?.shapes ?? [];
      // Densities stand on the left and bottom edges.
      const hasDensities = shapes.some(({ kind }) => kind === "density");
      const corner = hasDensities ? "top right" : emptiestCorner(workspace.projection, workspace.scene.view);
      return html`${shown ? html`<p class="part-name">${viewer.say(shown.legend)}${iconButton("close", viewer.t("probe.wholeModel"), () => viewer.set({ part: undefined }))}</p>` : nothing}
        ${legend(viewer, shapes, `over ${corner}`)} ${card()}`;
    },
    under: () => legend(viewer, probe.reading?.shapes ?? [], "under"),
    isCurrent: () => probe.current,
    dispose: () => probe.stop(),
  };
}

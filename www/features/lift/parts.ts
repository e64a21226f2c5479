/** The lift's picture with its caption, and its controls. The panel and the figure arrange them differently. */
import { html, nothing, render, svg, type TemplateResult } from "lit";
import { iconButton, type Option, segmented, select } from "../../views/controls.ts";
import { CROSS, swatchOf } from "../../views/marks.ts";
import { math } from "../../views/math.ts";
import { classKey } from "../../views/plot/key.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Height } from "../../worker/lift/heights.ts";
import { absent } from "../figures/absent.ts";
import { obstacleIn } from "./obstacle.ts";
import type { Shown } from "./picture.ts";
import { claimOf, heightName, heightTex, symbolsOf, verdictOf } from "./sentences.ts";
import { STEPS } from "./story.ts";
import type { LiftView } from "./view.ts";

const REPLAY = "M4 4v4h4M4.4 8A6.2 6.2 0 1 1 4 11.5";

export const nameOfHeight = (viewer: Viewer, shown: Shown): string =>
  viewer.say(heightName(shown, viewer.workspace.scene.data.target || viewer.t("lift.value")));

/** A quadratic is too long for an axis, so the caption has it. */
function axisLabel(viewer: Viewer, shown: Shown): unknown {
  const tex = shown.lift.height === "quadratic" ? `z = q(${symbolsOf(shown)})` : heightTex(shown);
  return tex ? math(viewer, tex) : nameOfHeight(viewer, shown);
}

export function stage(viewer: Viewer, view: LiftView): TemplateResult {
  const { t, workspace } = viewer;
  const { shown, canvas, label } = view;
  const obstacle = obstacleIn(viewer) ?? (view.error && "lift.noModel");
  if (obstacle) return html`<div class="lift-stage">${absent(t(obstacle))}</div>`;
  const params = shown && { count: shown.lift.points.rows.length, height: nameOfHeight(viewer, shown) };
  const said = shown
    ? [t("lift.label", params), viewer.say(claimOf(shown)), viewer.say(verdictOf(shown) ?? "")]
    : [t("lift.waiting")];
  canvas.setAttribute("aria-label", [...said, t("lift.keys")].join(" "));
  render(shown ? axisLabel(viewer, shown) : nothing, label);
  const isStale = workspace.fit.stale || (view.isWorking && !workspace.isDragging);
  return html`<div class="lift-stage" aria-busy=${isStale}>
    ${canvas} ${label} ${shown ? nothing : html`<p class="invite">${t("lift.waiting")}</p>`}
    <p class="how-to lift-keys" aria-hidden="true">${t("lift.keys")}</p>
  </div>`;
}

function key(viewer: Viewer, { lift, asked, values }: Shown): TemplateResult {
  const entry = (code: string, mark: TemplateResult<2>) => html`<span>${swatchOf(mark)}${viewer.t(code)}</span>`;
  const cross = svg`<path d=${CROSS} stroke="var(--lab-ink)" stroke-width=".26" />`;
  const dashes = svg`<path d="M-1.5 0h1.2M.3 0h1.2" stroke="var(--lab-accent)" stroke-width=".4" />`;
  const hasTest = lift.points.rows.some((row) => asked.data.test[row]);
  return html`<div class="key">
    ${values ? nothing : classKey(viewer)}
    ${hasTest ? entry("plot.test", svg`<circle r="1" fill="none" stroke="currentColor" stroke-width=".4" />`) : nothing}
    ${lift.plane ? entry("lift.key.wrong", cross) : nothing}
    ${lift.plane ? entry("lift.key.cut", svg`<path d="M-1.5 0h3" stroke="var(--lab-ink)" stroke-width=".45" />`) : nothing}
    ${lift.modelBoundary ? entry("lift.key.model", dashes) : nothing}
  </div>`;
}

/** What the picture leaves out. */
function caveats({ t, say, workspace }: Viewer, { lift, asked, projection }: Shown): string[] {
  const { rows, among } = lift.points;
  const { step, threshold } = asked;
  const steps = workspace.fit.outcome?.steps ?? 0;
  const isMoved = threshold !== 0.5 && asked.data.classes.length === 2;
  return [
    projection.isSlice ? t(lift.fitted ? "lift.twoColumns" : "lift.slice") : "",
    rows.length < among ? t("lift.some", { shown: say(rows.length), among }) : "",
    step !== null && step < steps ? t("lift.step", { step, steps }) : "",
    isMoved ? t("lift.threshold", { threshold }) : "",
  ];
}

/** It goes wherever the picture does, exports too, since it says whose boundary the cut is. */
export function caption(viewer: Viewer, { shown }: LiftView): unknown {
  if (!shown) return nothing;
  const tex = shown.lift.height === "quadratic" && heightTex(shown);
  return html`<div class="lift-caption">
    ${key(viewer, shown)}
    <p>${viewer.say(claimOf(shown))} ${tex ? math(viewer, `${tex.replace("z", "q")}.`) : nothing} ${caveats(viewer, shown).join(" ")}</p>
  </div>`;
}

export function stepButtons({ t }: Viewer, view: LiftView): TemplateResult {
  const steps = STEPS.slice(0, view.lastStep + 1).map((name, i): Option<number> => [i, t(`lift.step.${name}`)]);
  const replay = iconButton({ path: REPLAY }, t("lift.replay"), () => view.play());
  return html`<div class="lift-steps">${segmented(t("lift.steps"), steps, view.told, (step) => view.goTo(step))}${replay}</div>`;
}

export function heightChoice({ t }: Viewer, view: LiftView, shown: Shown): unknown {
  const [x, y] = symbolsOf(shown);
  const options = shown.lift.offered.map((height): Option<Height> => [height, t(`lift.by.${height}`, { x, y })]);
  if (options.length < 2) return nothing;
  return segmented(t("lift.by"), options, shown.lift.height, (height) => view.pose({ height }));
}

export function classChoice({ t }: Viewer, view: LiftView, { asked: { data, chosen } }: Shown): unknown {
  if (data.classes.length < 3) return nothing;
  const options = data.classes.map((label, i): Option<number> => [i, t("lift.against", { label: String(label) })]);
  return select(t("lift.class"), options, chosen, (index) => view.pose({ chosen: data.classes[index] }));
}

/** The gallery of generated data sets. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { completeSource, generate, SHAPES, shapeAxes } from "../../data/generate.ts";
import { CLASS_SHAPES } from "../../data/shapes.ts";
import type { Task } from "../../engine/types.ts";
import { withShape } from "../../scene/draws.ts";
import { taskOf } from "../../scene/scene.ts";
import { fitRanges } from "../../scene/view.ts";
import { icon } from "../../views/icons.ts";
import { Scale } from "../../views/scale.ts";
import type { Viewer } from "../../views/viewer.ts";

/** The rest are one click further. */
const FIRST_SHAPES = 5;
const THUMBNAIL = 40;

/** One path of dots for each colour. */
function thumbnail(viewer: Viewer, shape: string, task: Task): TemplateResult {
  const isValues = task === "regress";
  const source = completeSource({ shape }, task);
  const axes = shapeAxes(source, task);
  const isField = axes.length > 1 && (isValues || CLASS_SHAPES[shape].pieces(2, 0)[0].box);
  const size = isField ? 560 : axes.length > 1 ? 170 : 50;
  const data = generate({ ...source, size, noise: source.noise * 0.6 }, task, 0);
  const scale = new Scale(fitRanges(data, axes), THUMBNAIL);
  const paths = new Map<string, string>();
  data.x.forEach((cells, row) => {
    const label = data.y[row];
    const [x, y = label] = cells;
    const colour = isValues
      ? isField
        ? viewer.palette.valueColour(Math.round(Number(label) * 10) / 10)
        : viewer.palette.dot
      : viewer.palette.colourOf(data.classes.indexOf(label));
    paths.set(colour, `${paths.get(colour) ?? ""}M${scale.x(Number(x)).toFixed(1)} ${scale.y(Number(y)).toFixed(1)}h0`);
  });
  return html`<svg viewBox="0 0 ${THUMBNAIL} ${THUMBNAIL}" aria-hidden="true" stroke-linecap="round" stroke-width=${isValues && isField ? 3.4 : axes.length > 1 ? 2.1 : 2.6}>
    ${[...paths].map(([colour, path]) => svg`<path d=${path} stroke=${colour} />`)}
  </svg>`;
}

export function shapes(viewer: Viewer, showsAll: boolean, showAll: () => void): TemplateResult {
  const { t, workspace } = viewer;
  const task = taskOf(workspace.scene);
  const chosen = workspace.scene.source?.shape;
  const names = Object.keys(SHAPES[task]);
  const isWhole = showsAll || names.length <= FIRST_SHAPES + 1 || names.indexOf(chosen ?? "") >= FIRST_SHAPES;
  const button = (shape: string) =>
    html`<button class="quiet" aria-pressed=${shape === chosen} @click=${() => workspace.startOver(withShape(workspace.scene, shape))}>
      ${guard([shape, viewer.palette], () => thumbnail(viewer, shape, task))}<span>${t(`shape.${shape}`)}</span>
    </button>`;
  const unfold = ({ currentTarget }: Event) => {
    const gallery = (currentTarget as Element).parentElement;
    showAll();
    // The button gives its place, and so the keyboard's focus, to the next data set.
    requestAnimationFrame(() => gallery?.querySelectorAll("button")[FIRST_SHAPES]?.focus());
  };
  return html`<div class="shapes" role="group" aria-label=${t("source.title")}>
    ${(isWhole ? names : names.slice(0, FIRST_SHAPES)).map(button)}
    ${isWhole ? nothing : html`<button class="quiet rest" @click=${unfold}>${icon("dots")}<span>${t("source.more")}</span></button>`}
  </div>`;
}

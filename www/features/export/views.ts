/** The views of a scene that can be exported. */
import type { View as ModelView } from "../../engine/shown.ts";
import { chartIn } from "../../views/charts/figure.ts";
import { chart } from "../../views/charts/index.ts";
import { isNetwork } from "../../views/model/gallery.ts";
import type { Shell } from "../feature.ts";
import { lossCurve } from "../figures/loss.ts";
import { obstacleIn } from "../lift/obstacle.ts";
import { knobsOf } from "../tune/knobs.ts";
import { compareWidth, PLOT_WIDTH, type View } from "./studio.ts";

/** In CSS pixels. */
const [NARROW, WIDE, WIDEST_TREE] = [480, 720, 2400];
const WIDTH_PER_LEAF = 84;

/** The charts of the open panel, as they are set there. */
function panelCharts({ host, wording }: Shell): View[] {
  return [...host.shadowRoot.querySelectorAll(".panel .chart")].map((element, i) => ({
    name: `chart-${i + 1}`,
    label: chartIn(element).title,
    width: PLOT_WIDTH,
    chart: {
      template: () => chart({ ...chartIn(element), picker: undefined }, wording),
      isBusy: () => Boolean(chartIn(element).busy || chartIn(element).stale),
    },
  }));
}

/** `inside` is what the model shows of itself. */
export function viewsOf(shell: Shell, inside: readonly ModelView[]): View[] {
  const { scene, fit, valueRange } = shell.workspace;
  const tree = inside.find((view) => view.kind === "tree");
  const gallery = inside.find((view) => view.kind === "gallery");
  const leaves = tree?.nodes.filter(({ column }) => column === null).length ?? 0;
  // While the regions are hidden, the others would give the answer away.
  const tells = scene.layers.regions && fit.subject !== undefined;
  const figures: [name: string, applies: unknown, width: number][] = [
    ["plot", true, PLOT_WIDTH],
    ["tree", tells && tree, Math.max(NARROW, Math.min(WIDEST_TREE, (leaves + 1) * WIDTH_PER_LEAF))],
    [gallery && isNetwork(gallery) ? "network" : "gallery", tells && gallery, WIDE],
    ["why", tells, NARROW],
    ["working", tells, NARROW],
    ["loss", tells && lossCurve(inside), PLOT_WIDTH],
    ["roc", tells && !valueRange, NARROW],
    ["precision-recall", tells && !valueRange, NARROW],
    ["tune", tells && knobsOf(shell).curve.length > 0, PLOT_WIDTH],
    ["confusion", tells && !valueRange, PLOT_WIDTH],
    ["lift", tells && !obstacleIn(shell), PLOT_WIDTH],
    ["compare", scene.data.test.includes(false), compareWidth(scene)],
  ];
  const named = figures.flatMap(([name, applies, width]) =>
    applies ? { name, width, label: shell.t(`export.view.${name}`) } : [],
  );
  // The panel's own chart wins, since it has the visitor's choice of rows and settings.
  const charts = panelCharts(shell);
  return [...named.filter(({ label }) => !charts.some((other) => other.label === label)), ...charts];
}

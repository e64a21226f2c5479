/** The losses against the margin or the residual, with the training points on one of them. */
import { css, html, type TemplateResult } from "lit";
import type { Encoded } from "../../engine/encode.ts";
import { selecting } from "../../views/charts/charting.ts";
import { chart, type Group, type Plot, type Tone } from "../../views/charts/index.ts";
import { finite } from "../../views/charts/layers.ts";
import { math, mathStyles } from "../../views/math.ts";
import { thresholdRemark } from "../../views/model/verdict.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { PlacedRows } from "../../worker/jobs/losses.ts";
import { Latest } from "../../worker/latest.ts";

/** From the far end of the classes' colours, which few scenes reach. */
const TONES: readonly Tone[] = ["ink", 6, 5, 4, 3, 7];
/** The chart is at least this high for margins, and a few large losses stretch it no further than the second. */
const HEIGHTS = [3, 12];

export const marginStyles = [
  mathStyles,
  css`
    .loss-list { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
    .loss-list :is(th, td) { padding: 0 0.4em; height: 2.1em; border-bottom: 1px solid var(--lab-line); font-weight: inherit; text-align: start; }
    .loss-list tr > :last-child { text-align: end; white-space: nowrap; }
    .loss-list thead th { color: var(--lab-muted); font-size: 0.92em; font-weight: 600; }
    .loss-list tbody tr { cursor: pointer; }
    .loss-list tbody tr:is(:hover, .chosen) { background: var(--wash); }
    .loss-list .chosen { font-weight: 650; }
    .loss-list button.quiet { justify-content: start; min-height: 24px; padding: 0; border: 0; background: none; color: inherit; font-weight: inherit; text-align: start; }
    .loss-list i { flex: none; width: 1em; border-top: 0.22em solid; forced-color-adjust: none; }
  `,
];

interface Shown extends PlacedRows {
  data: Encoded;
  algorithm: string;
}

export class MarginsView {
  readonly #viewer: Viewer;
  readonly #job: Latest<"losses">;
  readonly #point: ((row: number | undefined) => void) | undefined;
  #shown: Shown | undefined;
  /** The formula of the loss that the visitor chose. Another algorithm goes back to its own. */
  #chosen: string | undefined;
  #pointed: number | undefined;

  /** `point` lights a row on the plot while the pointer is over it in the chart. */
  constructor(viewer: Viewer, lane: number, point?: (row: number | undefined) => void) {
    this.#viewer = viewer;
    this.#point = point;
    this.#job = new Latest("losses", {
      lane,
      onUpdate: (placed, { data, spec: { algorithm } }) => {
        if (algorithm !== this.#shown?.algorithm) this.#chosen = undefined;
        this.#shown = { ...placed, data, algorithm };
      },
      onChange: viewer.update,
    });
  }

  get current(): boolean {
    return this.#job.current;
  }

  update(): void {
    const { fit, projection } = this.#viewer.workspace;
    if (this.#shown?.data !== projection.data) this.#pointAt(undefined);
    if (fit.subject) this.#job.want(fit.subject);
    else this.dispose();
  }

  dispose(): void {
    this.#job.stop();
    this.#pointAt(undefined);
    this.#shown = undefined;
  }

  /** The chart and its list of losses, or why there are none. */
  render(absent: (sentence: string) => unknown): unknown {
    const { t, say, wording, workspace } = this.#viewer;
    const shown = this.#shown;
    if (this.#job.error) return absent(say(this.#job.error));
    if (!shown)
      return absent(t(workspace.fit.subject || !workspace.fit.current ? "explain.waiting" : "explain.noModel"));
    const picked = shown.curves.findIndex(({ tex }) => tex === this.#chosen);
    const chosen = picked >= 0 ? picked : (shown.own ?? 0);
    return html`${chart(this.#plot(shown, chosen), wording)} ${thresholdRemark(this.#viewer)} ${this.#list(shown, chosen)}`;
  }

  #pointAt(row: number | undefined): void {
    if (row === this.#pointed) return;
    this.#pointed = row;
    this.#point?.(row);
    queueMicrotask(this.#viewer.update);
  }

  #plot({ data, rows, count, margins, x, curves, measure, aim }: Shown, chosen: number): Plot {
    const viewer = this.#viewer;
    const { t, say, palette, workspace } = viewer;
    const [regresses, curve] = [data.classes.length === 0, curves[chosen]];
    const [left, right] = [x[0], x[x.length - 1]];
    const across = rows
      .map((row, i) => ({ row, x: margins[i], y: curve.rows[i] }))
      .filter(({ x }) => x >= left && x <= right);
    const highest = Math.max(...finite(regresses ? curve.y : across.map(({ y }) => y)), 0);
    const top = regresses
      ? highest
      : Math.min(Math.max(Math.ceil(1.05 * highest), HEIGHTS[0]), Math.max(HEIGHTS[1], 1 - left));
    const points = across.filter(({ y }) => y <= top);

    const group = (name: string, tone: Tone, own: typeof points): Group => ({
      name,
      tone,
      x: own.map(({ x }) => x),
      y: own.map(({ y }) => y),
      labels: own.map(({ row }) => t("metrics.row", { row: row + 1 })),
    });
    const ofClass = (index: number) => points.filter(({ row }) => data.targets[row] === index);
    const groups = regresses
      ? [group(t("metrics.train"), "accent", points)]
      : data.classes.map((_, index) => group(say(index, "class"), palette.lookOf(index), ofClass(index)));

    // Rows are told by their place, which another row's coming or going has changed.
    const isOfScene = data.targets.length === workspace.projection.data.targets.length;
    const { picker, rings = [] } = isOfScene ? selecting(viewer, points, (row) => this.#pointAt(row)) : {};
    const notes = [
      rows.length < count && t("metrics.sampled", { shown: rows.length, count }),
      points.length < rows.length && t("losses.beyond", { count: rows.length - points.length }),
      margins.some((margin) => !Number.isFinite(margin)) && t("losses.infinite"),
    ];
    return {
      kind: "plot",
      title: t(regresses ? "losses.title.residual" : "losses.title.margin"),
      x: { label: t(regresses ? "losses.axis.residual" : "losses.axis.margin"), range: [left, right] },
      y: { label: t("losses.axis.loss"), range: [-0.04 * top, 1.02 * top] },
      lines: curves.map(({ name, y }, i) => ({
        name: say(name),
        x,
        y,
        tone: TONES[i],
        stroke: i === chosen ? "bold" : "thin",
      })),
      groups: groups.filter(({ x }) => x.length > 0),
      summary: [measure, ...aim]
        .map((sentence) => say(sentence))
        .concat(notes.filter((note) => note !== false))
        .join(" "),
      hint: t(this.#point ? "losses.hint" : "losses.clickHint"),
      stale: !this.#job.current,
      rings: [...rings, ...points.filter(({ row }) => row === this.#pointed)],
      picker,
    };
  }

  #list({ curves }: Shown, chosen: number): TemplateResult {
    const { t, say, update } = this.#viewer;
    const line = ({ name, tex, mean }: Shown["curves"][number], i: number) => {
      const choose = () => {
        this.#chosen = tex;
        update();
      };
      const colour = `color:var(--lab-${typeof TONES[i] === "number" ? "class-" : ""}${TONES[i]})`;
      return html`<tr class=${i === chosen ? "chosen" : ""} @click=${choose}>
        <th scope="row">
          <button class="quiet" aria-pressed=${i === chosen}><i .style=${colour}></i>${say(name)}</button>
        </th>
        <td>${math(this.#viewer, tex)}</td>
        <td>${say(mean)}</td>
      </tr>`;
    };
    return html`<table class="loss-list">
      <thead><tr>${["choose", "formula", "mean"].map((name) => html`<th scope="col">${t(`losses.head.${name}`)}</th>`)}</tr></thead>
      <tbody>${curves.map(line)}</tbody>
    </table>`;
  }
}

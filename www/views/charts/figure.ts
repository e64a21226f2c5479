/** One chart on the page: its title, legend, canvas and text equivalent, in a shadow root of its own. */
import { adoptStyles, html, nothing, render, svg } from "lit";
import type { ChartFrame } from "../../engine/generated.ts";
import type { Wording } from "../../engine/wording.ts";
import { extent } from "../../scene/view.ts";
import { shapeOf, swatchOf } from "../marks.ts";
import { channelsOf } from "../palette.ts";
import { sources } from "../vector/source.ts";
import { drawChart, loadCharts, nearest, paint } from "./canvas.ts";
import { describe, omissions, tabulate } from "./equivalent.ts";
import { finite, format, type Palette } from "./layers.ts";
import { styles, TONES } from "./styles.ts";
import type { Chart, Tone } from "./types.ts";

const TABLE_ROWS = 500;

const toneClass = (tone: Tone | string) => (typeof tone === "number" ? `class-${tone % 8}` : tone);

function legend(chart: Chart) {
  if (chart.kind === "bars") return nothing;
  if (chart.kind === "heat") {
    const ends = extent(finite(chart.values));
    if (!ends) return html`<ul><li>${chart.value.label}</li></ul>`;
    const [pale, strong] = (chart.lowIsStrong ? [ends[1], ends[0]] : ends).map((end) => format(chart.value, end));
    return html`<ul><li>${chart.value.label}</li><li>${pale}<i class="key ramp accent"></i>${strong}</li></ul>`;
  }
  const { lines = [], groups = [] } = chart;
  if (lines.length + groups.length < 2 && !lines[0]?.reading) return nothing;
  return html`<ul>
    ${groups.map(({ name, tone }) => {
      const shape = typeof tone === "number" ? tone % 4 : 0;
      return html`<li><span class=${toneClass(tone)}>${swatchOf(svg`<path d=${shapeOf(shape)} />`)}</span>${name}</li>`;
    })}
    ${lines.map(
      ({ name, tone, stroke = "", reading }) =>
        html`<li><i class="key ${stroke} ${toneClass(tone)}"></i><span>${name} <b>${reading}</b></span></li>`,
    )}
  </ul>`;
}

function table(chart: Chart, words: Wording) {
  const { header, rows } = tabulate(chart);
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${chart.title}>
      <table>
        <thead><tr>${header.map((name) => (name ? html`<th scope="col">${name}</th>` : html`<td></td>`))}</tr></thead>
        <tbody>
          ${rows
            .slice(0, TABLE_ROWS)
            .map(
              ([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((c) => html`<td>${c}</td>`)}</tr>`,
            )}
        </tbody>
      </table>
    </div>
    ${rows.length > TABLE_ROWS ? words.text("chart.more", { shown: TABLE_ROWS, count: rows.length }) : nothing}`;
}

const charts = new WeakMap<Element, Chart>();

/** What a `.chart` element shows. */
export const chartIn = (element: Element): Chart => charts.get(element) as Chart;

export class Figure {
  readonly element = document.createElement("div");
  readonly #root = this.element.attachShadow({ mode: "open" });
  readonly #canvas = document.createElement("canvas");
  #chart: Chart;
  #words: Wording;
  #frame: ChartFrame | undefined;
  #watching: AbortController | undefined;
  #shown = "";
  #drawPending = false;
  #failed = false;
  #tableOpen = false;
  /** The stop that the gesture under way picked last. */
  #picked: number | undefined;

  constructor(chart: Chart, words: Wording) {
    this.#chart = chart;
    this.#words = words;
    this.element.className = "chart";
    adoptStyles(this.#root, [styles]);
    sources.set(this.#canvas, (context) => drawChart(context, this.#canvas, this.#chart, this.#palette));
  }

  show(chart: Chart, words: Wording): void {
    this.#chart = chart;
    this.#words = words;
    charts.set(this.element, chart);
    // The page renders on every move of the pointer, and mostly asks for the same chart.
    const shown = JSON.stringify(chart) + words.language;
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#render();
    this.#redraw();
  }

  /** Redraws when the size or the pixel ratio changes, until `unwatch`. */
  watch(): void {
    this.unwatch();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const resizes = new ResizeObserver(this.#redraw);
    resizes.observe(this.#canvas);
    signal.addEventListener("abort", () => resizes.disconnect());
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => this.watch(), { signal });
  }

  unwatch(): void {
    this.#watching?.abort();
  }

  readonly #redraw = async () => {
    if (this.#drawPending) return;
    this.#drawPending = true;
    const failed = await loadCharts().then(
      () => false,
      () => true,
    );
    if (failed !== this.#failed) {
      this.#failed = failed;
      this.#render();
    }
    requestAnimationFrame(() => {
      this.#drawPending = false;
      if (!failed) this.#frame = paint(this.#canvas, this.#chart, this.#palette);
    });
  };

  readonly #palette: Palette = (tone) =>
    channelsOf(getComputedStyle(this.#root.querySelector(`.swatches .${toneClass(tone)}`) ?? this.element).color).rgb;

  #render(): void {
    const [chart, words] = [this.#chart, this.#words];
    const { empty, notes } = omissions(chart, words);
    if (this.#failed) notes.push(words.text("chart.failed"));
    const { title, summary, picker } = chart;
    const shape = chart.kind === "bars" ? "bars" : chart.kind === "heat" || chart.square ? "square" : "";
    this.element.style.setProperty("--bars", String(chart.kind === "bars" ? chart.values.length : 0));
    const toggle = (event: Event) => {
      this.#tableOpen = (event.target as HTMLDetailsElement).open;
      this.#render();
    };
    const figure = html`<figure aria-busy=${chart.busy ? "true" : "false"}>
      <figcaption>${title}</figcaption>
      ${empty ? nothing : legend(chart)}
      <div
        class="stage ${shape} ${chart.stale ? "stale" : ""} ${picker && picker.stops[0]?.y === undefined ? "along" : ""}"
        ?hidden=${empty || this.#failed}
        role=${picker ? "slider" : "img"}
        tabindex=${picker ? 0 : nothing}
        aria-label=${picker?.label ?? title}
        aria-describedby="summary"
        aria-valuemin=${picker ? 0 : nothing}
        aria-valuemax=${picker ? picker.stops.length - 1 : nothing}
        aria-valuenow=${picker ? Math.max(picker.current, 0) : nothing}
        aria-valuetext=${picker?.reading ?? nothing}
        @pointerdown=${this.#press}
        @pointermove=${this.#drag}
        @pointerup=${this.#drag}
        @pointerleave=${() => this.#chart.picker?.hover?.(undefined)}
        @lostpointercapture=${this.#release}
        @keydown=${this.#key}
        @keyup=${this.#release}
      >${this.#canvas}</div>
      <p id="summary" class=${summary ? "" : "spoken"}>${summary || describe(chart, words)} <span class="how-to">${chart.hint}</span></p>
      ${notes.map((note) => html`<p>${note}</p>`)}
      <details @toggle=${toggle}>
        <summary>${words.text("chart.table")}</summary>
        ${this.#tableOpen ? table(chart, words) : nothing}
      </details>
      <div class="swatches spoken" @transitionend=${this.#redraw}>${TONES.map((tone) => html`<i class=${tone}></i>`)}</div>
    </figure>`;
    render(figure, this.#root, { host: this });
  }

  #press(event: PointerEvent): void {
    if (!this.#chart.picker || event.button !== 0) return;
    this.#picked = undefined;
    this.#canvas.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page, so it picks only once it moves sideways or lifts.
    if (event.pointerType !== "touch") this.#drag(event);
  }

  #drag(event: PointerEvent): void {
    const { picker } = this.#chart;
    const isPressed = this.#canvas.hasPointerCapture(event.pointerId);
    if (!picker?.stops.length || !this.#frame || !(isPressed || picker.hover)) return;
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const pixel = [
      ((event.clientX - left) / width) * this.#canvas.width,
      ((event.clientY - top) / height) * this.#canvas.height,
    ];
    const stop = nearest(this.#chart, this.#frame, picker.stops, pixel);
    picker.hover?.(isPressed ? undefined : stop);
    if (!isPressed) return;
    if (stop !== this.#picked) picker.pick(stop, this.#picked !== undefined);
    this.#picked = stop;
  }

  #release(): void {
    this.#chart.picker?.release?.();
  }

  #key(event: KeyboardEvent): void {
    const chart = this.#chart;
    const { picker } = chart;
    if (!picker?.stops.length || event.ctrlKey || event.metaKey || event.altKey) return;
    const { current, stops } = picker;
    const up = chart.kind === "heat" ? chart.x.names.length : chart.kind === "bars" ? -1 : 1;
    const targets: Record<string, number> = {
      ArrowRight: current + 1,
      ArrowLeft: current - 1,
      ArrowUp: current + up,
      ArrowDown: current - up,
      Home: 0,
      End: stops.length - 1,
    };
    if (!Object.hasOwn(targets, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    const stop = current < 0 ? Math.max(targets[event.key], 0) : targets[event.key];
    if (stop in stops) picker.pick(stop, event.repeat);
  }
}

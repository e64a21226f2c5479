/** The main plot with its axes and key. */
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Lab } from "../lab/lab.ts";
import { span } from "../scene/view.ts";
import { CROSS, shapeOf, swatchOf } from "./marks.ts";
import { ticks } from "./scale.ts";

/** Labels along an axis, each with its place as a share of the way from the low end. */
export function axisTicks(lab: Lab, axis: number): [share: number, label: string][] {
  const range = axis ? lab.scene.view.yRange : lab.scene.view.xRange;
  const { categories } = lab.projection.column(axis);
  const { size } = lab.plot.scale;
  const write = (value: number) => {
    const isExtreme = Math.abs(value) >= 1e7 || (value !== 0 && Math.abs(value) < 1e-4);
    return (isExtreme ? value.toExponential().replace("+", "") : String(value)).replaceAll("-", "−");
  };
  const longest = Math.max(...ticks(range, 8).map((value) => write(value).length), 4);
  const room = Math.max(2, Math.floor(size / (categories ? 40 : 18 + 9 * longest)));
  const values = categories
    ? [...categories.keys()].filter((i) => i % Math.ceil(span(range) / room) === 0 && i > range[0] && i < range[1])
    : ticks(range, room);
  return values.map((value) => [(value - range[0]) / span(range), categories?.[value] ?? write(value)]);
}

function axis(lab: Lab, index: number): TemplateResult {
  const labels = axisTicks(lab, index);
  // Long labels on the y axis are turned to run along it.
  const isTurned = index === 1 && labels.some(([, label]) => label.length > 4);
  const tick = ([share, label]: [number, string]) =>
    html`<span .style=${`--at:${share * 100}%;--room:${100 / labels.length}%`}><span>${label}</span></span>`;
  return html`<div class="ticks ${"xy"[index]} ${isTurned ? "turned" : ""}" aria-hidden="true">${labels.map(tick)}</div>`;
}

function key(lab: Lab): TemplateResult {
  const { t, say, valueRange, palette, scene } = lab;
  const stops = Array.from({ length: 11 }, (_, i) => palette.valueColour(i / 10));
  const hollow = svg`<path d=${shapeOf(0)} fill="none" stroke="currentColor" stroke-width=".4" />`;
  const cross = svg`<path d=${CROSS} stroke="var(--lab-ink)" stroke-width=".35" />`;
  return html`<div class="key">
    <span>${swatchOf(svg`<path d=${shapeOf(0)} fill="currentColor" />`)}${t("plot.train")}</span>
    <span>${swatchOf(hollow)}${t("plot.test")}</span>
    ${
      valueRange
        ? html`<span>${scene.data.target} ${say(valueRange[0])}
            <span class="ramp" .style=${`background:linear-gradient(90deg,${stops})`}></span>${say(valueRange[1])}</span>`
        : html`<span>${swatchOf(cross)}${t("plot.wrong")}</span>`
    }
    ${lab.features.render("key")}
  </div>`;
}

/** Says which slice this is, and how many rows cannot be drawn. */
export function caveatsInWords(lab: Lab): string {
  const { t, projection, scene } = lab;
  const { isSlice, at, xs, ys, all } = projection;
  const others = [...at.keys()].filter((column) => !scene.view.axes.includes(column));
  const cells = others.slice(0, 6).map((column) => `${all.columns[column].name} = ${lab.say(at[column], "exact")}`);
  let hidden = 0;
  for (let row = 0; row < xs.length; row++) if (Number.isNaN(xs[row] + ys[row])) hidden++;
  return [
    isSlice ? t("plot.slice", { cells: cells.join(", ") + (others.length > cells.length ? ", …" : "") }) : "",
    hidden ? t("plot.hidden", { count: hidden }) : "",
  ]
    .join(" ")
    .trim();
}

export function figure(lab: Lab): TemplateResult {
  const { t, plot, scene } = lab;
  const { stale, progress } = plot.painter;
  plot.element.setAttribute("aria-label", t("plot.label", { count: scene.data.x.length }));
  const caveats = caveatsInWords(lab);
  return html`<div class="figure ${caveats ? "has-caveats" : ""}">
    <div class="frame">
      ${plot.element}
      ${scene.data.x.length === 0 ? html`<p class="invite">${t("plot.invite")}</p>` : nothing}
      ${stale ? html`<progress aria-label=${t("plot.working")} .value=${progress}></progress>` : nothing}
      ${lab.features.render("plot")}
      <p class="key-help ${(plot.cursor?.[1] ?? 0) > 0.7 * plot.scale.size ? "above" : ""}" id="key-help">${t("plot.keys")}</p>
    </div>
    ${axis(lab, 0)} ${axis(lab, 1)}
    <div class="axis-name y">${lab.projection.column(1).name}</div>
    <div class="foot">${key(lab)}<div class="axis-name">${lab.projection.column(0).name}</div></div>
    ${caveats ? html`<p class="caveats" title=${caveats}>${caveats}</p>` : nothing}
  </div>`;
}

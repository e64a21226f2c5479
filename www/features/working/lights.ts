/** Pointing at a symbol lights its numbers and what they stand for. Pointing at such a thing lights its symbols. */
import type { Position } from "../../scene/scene.ts";
import { Aim } from "../../views/probe/aim.ts";
import type { Scale } from "../../views/scale.ts";
import type { Shell } from "../feature.ts";

/** The things outside a formula that a symbol can stand for, each a `data-` attribute. */
const THINGS = ["row", "class", "part", "setting", "probe"] as const;
const MARKED = THINGS.map((thing) => `[data-${thing}]`).join();
/** A pointer this near, in pixels, is on a point. */
const REACH = 10;
const MOST_RINGS = 500;

export class Lights {
  readonly #shell: Shell;
  #pointed: HTMLElement | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  readonly point = (event: PointerEvent): void => {
    // A finger leaves as it lifts, so what it touched stays lit until the next touch.
    if (event.type === "pointerleave" && event.pointerType === "touch") return;
    const pointed = (event.target as Element).closest<HTMLElement>(`[data-symbol], ${MARKED}`) ?? undefined;
    if (pointed === this.#pointed) return;
    this.#pointed = pointed;
    this.#shell.update();
  };

  /** Call it once the page is rendered. */
  show(isOn = true): void {
    const root = this.#shell.host.shadowRoot;
    const marks = isOn ? this.#marks() : [];
    const settings = marks.flatMap(({ dataset: { setting } }) => [
      ...root.querySelectorAll(`[data-param="${setting}"]`),
    ]);
    const lit = new Set([...marks, ...marks.flatMap(symbolsOf), ...(this.#pointed ? settings : [])]);
    for (const element of root.querySelectorAll(".lit")) element.classList.toggle("lit", lit.has(element));
    for (const element of lit) element.classList.add("lit");
  }

  /** Rings what the pointed symbol stands for. */
  draw(context: CanvasRenderingContext2D, scale: Scale): void {
    if (!this.#pointed) return;
    const { palette, plot, workspace } = this.#shell;
    const [{ xs, ys }, { y, classes }] = [workspace.projection, workspace.scene.data];
    const marks = this.#marks().map(({ dataset }) => dataset);
    const rows = new Set(marks.map(({ row }) => Number(row)));
    const labels = new Set(marks.map((mark) => classes[Number(mark.class)]));
    const places = y.flatMap((label, row): Position[] =>
      rows.has(row) || labels.has(label) ? [[xs[row], ys[row]]] : [],
    );
    const { position } = Aim.of(this.#shell);
    const ring = (place: Position, radius: number) => {
      context.beginPath();
      context.arc(...scale.pixel(place), radius, 0, 2 * Math.PI);
      context.stroke();
    };
    Object.assign(context, { strokeStyle: palette.accent, lineWidth: places.length > 20 ? 1.5 : 3 });
    for (const place of places.slice(0, MOST_RINGS)) ring(place, plot.radius + (places.length > 20 ? 3 : 6));
    if (position && marks.some((mark) => "probe" in mark)) ring(plot.curve?.pointOn(position) ?? position, 22);
  }

  /** The numbers and names that are being pointed at, here or by way of the things that they stand for. */
  #marks(): HTMLElement[] {
    const pointed = this.#pointed?.isConnected ? this.#pointed : undefined;
    const all = [...this.#shell.host.shadowRoot.querySelectorAll<HTMLElement>(`.working :is(${MARKED})`)];
    const { symbol, ...things } = pointed?.dataset ?? this.#thingsPointedAt();
    const isThing = THINGS.some((thing) => things[thing] !== undefined && thing !== "probe");
    if (pointed && !isThing)
      return [...(pointed.closest(".equations")?.querySelectorAll<HTMLElement>("[data-symbol]") ?? [])].filter(
        ({ dataset }) => dataset.symbol === symbol,
      );
    return all.filter(({ dataset }) => THINGS.some((thing) => thing in dataset && dataset[thing] === things[thing]));
  }

  #thingsPointedAt(): DOMStringMap {
    const { ui, plot, workspace } = this.#shell;
    const [{ xs, ys }, { y, classes }] = [workspace.projection, workspace.scene.data];
    if (!ui.hover) return { setting: ui.attended?.name, part: ui.part?.toString() };
    const [left, top] = plot.scale.pixel(ui.hover);
    const isNear = ([across, down]: Position) => Math.hypot(across - left, down - top) <= REACH;
    const row = xs.findIndex((x, i) => isNear(plot.scale.pixel([x, ys[i]])));
    if (row >= 0) return { row: String(row), class: String(classes.indexOf(y[row])) };
    const { probe } = workspace.scene;
    return { probe: !probe || isNear(plot.scale.pixel(probe)) ? "" : undefined };
  }
}

/** Where a number's symbol stands in the formulas. */
function symbolsOf(mark: HTMLElement): HTMLElement[] {
  const symbols = mark.closest(".equations")?.querySelectorAll<HTMLElement>(".formula [data-symbol]") ?? [];
  return [...symbols].filter(({ dataset }) => dataset.symbol === mark.dataset.symbol);
}

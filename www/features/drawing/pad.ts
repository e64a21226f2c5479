/** Lies over the plot while the visitor draws: it takes strokes, and holds the two handles of a straight line. */
import { html, nothing, type TemplateResult } from "lit";
import { replaced } from "../../engine/lists.ts";
import { DRAWING_LIMITS } from "../../scene/drawing.ts";
import type { Position, Stroke } from "../../scene/scene.ts";
import { lineOf } from "../../scene/sides.ts";
import { ARROWS } from "../../views/plot/keyboard.ts";
import { inside } from "../../views/plot/tools.ts";
import type { Shell } from "../feature.ts";
import { announceScores } from "./controls.ts";
import { distance, SHORTEST, strokeOf } from "./stroke.ts";

/** An arrow moves a handle by this share of the plot, or five times it with Shift. */
const STEP = 0.01;

interface Press {
  pointerId: number;
  move(pixel: Position): void;
  finish?(): void;
}

export class Pad {
  /** The stroke under way, in pixels. It joins the scene when it is finished. */
  trail: Position[] = [];
  readonly #shell: Shell;
  #press: Press | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  render(): TemplateResult {
    const line = lineOf(this.#shell.workspace.scene.drawing);
    const lift = (event: PointerEvent) => this.#lift(event);
    return html`<div class="pad" tabindex="-1" @pointerdown=${(event: PointerEvent) => this.#begin(event)}
      @pointermove=${(event: PointerEvent) => this.#move(event)} @pointerup=${lift} @pointercancel=${lift}
      @keydown=${(event: KeyboardEvent) => this.#giveUp(event)}>${line?.map((_, end) => this.#handle(line, end))}</div>`;
  }

  dispose(): void {
    if (this.#press) this.#shell.workspace.release();
  }

  #handle(line: Stroke, end: number): unknown {
    const { t, plot, workspace } = this.#shell;
    const { scale } = plot;
    const [left, top] = scale.pixel(line[end]);
    if (!scale.holds([left, top], 1)) return nothing;
    const onKey = (event: KeyboardEvent) => {
      if (!Object.hasOwn(ARROWS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      const [right, down] = ARROWS[event.key];
      const step = scale.size * STEP * (event.shiftKey ? 5 : 1);
      // Keys may come faster than renders.
      const now = lineOf(workspace.scene.drawing) ?? line;
      const [x, y] = scale.pixel(now[end]);
      this.#moveEnd(now, end, [x + right * step, y + down * step]);
      announceScores(this.#shell);
    };
    const name = t("drawing.handle", { end: end + 1, x: line[end][0], y: line[end][1] });
    const release = () => this.#press || workspace.release();
    return html`<button class="handle" data-end=${end} aria-label=${name} .style=${`left:${left}px;top:${top}px`}
      @keydown=${onKey} @keyup=${release} @blur=${release}></button>`;
  }

  /** The ends are kept apart, since one point gives no line. */
  #moveEnd(line: Stroke, end: number, pixel: Position): void {
    const { scale } = this.#shell.plot;
    const to = inside(scale, pixel);
    if (distance(to, scale.pixel(line[1 - end])) < SHORTEST) return;
    this.#shell.workspace.drag({ drawing: [replaced(line, end, scale.position(to))] });
  }

  #pixelOf({ clientX, clientY }: PointerEvent): Position {
    const { element, scale } = this.#shell.plot;
    const box = element.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * scale.size, ((clientY - box.top) / box.height) * scale.size];
  }

  #begin(event: PointerEvent): void {
    if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    const { workspace, plot, update } = this.#shell;
    const { pointerId } = event;
    const target = event.target as HTMLElement;
    const [from, line] = [this.#pixelOf(event), lineOf(workspace.scene.drawing)];
    target.setPointerCapture(pointerId);
    workspace.hold(() => {
      [this.#press, this.trail] = [undefined, []];
      update();
    });
    if (!line) {
      this.trail = [from];
      this.#press = { pointerId, move: (pixel) => this.trail.push(pixel), finish: () => this.#addStroke() };
    } else if (target.dataset.end) {
      const end = Number(target.dataset.end);
      const [x, y] = plot.scale.pixel(line[end]);
      const move = ([left, top]: Position) => this.#moveEnd(line, end, [x + left - from[0], y + top - from[1]]);
      this.#press = { pointerId, move };
    } else {
      const start = plot.scale.position(from);
      this.#press = { pointerId, move: (pixel) => this.#moveEnd([start, start], 1, pixel) };
    }
  }

  #move(event: PointerEvent): void {
    if (event.pointerId !== this.#press?.pointerId) return;
    // The button came up where the page could not see it.
    if (event.buttons === 0) this.#lift(event);
    else this.#press.move(this.#pixelOf(event));
    this.#shell.update();
  }

  #lift({ pointerId, type }: PointerEvent): void {
    if (pointerId !== this.#press?.pointerId) return;
    if (type !== "pointercancel") this.#press.finish?.();
    this.#shell.workspace.release();
    announceScores(this.#shell);
  }

  #giveUp(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.#press) return;
    event.preventDefault();
    this.#shell.workspace.cancel();
  }

  #addStroke(): void {
    const { workspace, plot } = this.#shell;
    const stroke = strokeOf(this.trail, plot.scale);
    const drawing = workspace.scene.drawing ?? [];
    if (!stroke) return;
    if (drawing.length < DRAWING_LIMITS.strokes) workspace.drag({ drawing: [...drawing, stroke] });
    else this.#shell.refuse({ code: "drawing.full", params: { limit: DRAWING_LIMITS.strokes } });
  }
}

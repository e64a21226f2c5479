/** The Export dialog's picture: a choice of view, its annotation, a preview, and the ways to take it away. */
import { css, html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { View as ModelView } from "../../engine/shown.ts";
import type { Message } from "../../engine/types.ts";
import { iconButton, type Option, select } from "../../views/controls.ts";
import { download } from "../../views/download.ts";
import { rowsNear } from "../../views/plot/tools.ts";
import { Scale } from "../../views/scale.ts";
import type { Capture } from "../../views/vector/capture.ts";
import type { Drawing } from "../../views/vector/drawing.ts";
import { canvasOf, pngOf } from "../../views/vector/raster.ts";
import { svgOf } from "../../views/vector/svg.ts";
import { Latest } from "../../worker/latest.ts";
import { annotationEditor, markRow } from "../annotation/editor.ts";
import type { Shell } from "../feature.ts";
import { Studio, type View, viewOnStage } from "./studio.ts";
import { viewsOf } from "./views.ts";

export const pictureStyles = css`
  dialog.export { width: min(66em, 100vw - 16px); }
  dialog.export section.picture { grid-template-columns: minmax(0, 1fr); align-items: start; gap: 12px 18px; }
  .picture .preview { display: grid; place-items: center; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: min(34em, 92vw, 100dvh - 9em); padding: 8px; border-radius: 8px; background: var(--lab-ground); }
  .picture .preview > * { grid-area: 1 / 1; max-width: 100%; max-height: 100%; }
  .picture .preview canvas { box-shadow: 0 0 0 1px var(--lab-line); }
  .picture .preview.has-plots canvas { cursor: crosshair; }
  .picture .preview[aria-busy="true"] canvas { opacity: 0.4; transition: opacity 0.2s 0.3s; }
  .picture .choices { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
  .picture .choices > .row { flex-wrap: nowrap; }
  .picture .choices select { flex: 1; width: 0; }
  .picture .formats { display: grid; grid-template-columns: minmax(0, 1fr) auto auto; align-items: center; gap: 6px 4px; padding-top: 10px; border-top: 1px solid var(--lab-line); }
  .picture .formats select { width: 100%; }
  .picture .formats > :is(select, p) { grid-column: 1; }
  .picture .formats button { white-space: nowrap; }
  @media (width >= 720px) {
    dialog.export section.picture { grid-template-columns: minmax(0, 1fr) 24em; }
  }
`;

/** The longer side of a PNG, up to 4K's. */
const SIDES = [1280, 1920, 2560, 3840];
/** The preview's longer side, in CSS pixels. */
const PREVIEW_SIDE = 520;
/** How near a click must be to a point, in the screen's CSS pixels. */
const REACH = 14;

interface Shown {
  capture: Capture;
  drawing: Drawing;
  canvas: HTMLCanvasElement;
}

const scaleFor = ({ frame }: Capture, side: number) => side / Math.max(frame.width, frame.height);

export class PictureSection {
  readonly #shell: Shell;
  readonly #studio: Studio;
  readonly #inside: Latest<"views">;
  #modelViews: ModelView[] = [];
  #views: View[] = [];
  #name: string;
  #side = 1920;
  #inputs: unknown[] = [];
  #run = new AbortController();
  #shown: Shown | undefined;
  #isBehind = true;
  #refusal: Message | undefined;
  /** The button whose work is under way, and the last to have copied. */
  #working: string | undefined;
  #copied: string | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#studio = new Studio(shell);
    this.#name = viewOnStage(shell);
    const onUpdate = (views: ModelView[]) => {
      this.#modelViews = views;
    };
    this.#inside = new Latest("views", { onUpdate, onChange: shell.update });
  }

  get #view(): View {
    return this.#views.find(({ name }) => name === this.#name) ?? this.#views[0];
  }

  get #hasPlots(): boolean {
    return ["plot", "compare"].includes(this.#view.name);
  }

  update(): void {
    const { workspace, palette, wording } = this.#shell;
    const { subject } = workspace.fit;
    if (subject) this.#inside.want({ ...subject, focus: {} });
    this.#views = viewsOf(this.#shell, this.#modelViews);
    const view = this.#view;
    this.#studio.show(view);
    const inputs = [workspace.scene, view.name, view.label, view.width, palette, wording];
    if (inputs.every((input, i) => input === this.#inputs[i])) return;
    this.#inputs = inputs;
    this.#run.abort();
    this.#run = new AbortController();
    this.#isBehind = true;
    this.#copied = undefined;
    void this.#attempt((signal) => this.#preview(signal));
  }

  dispose(): void {
    this.#run.abort();
    this.#inside.stop();
    this.#studio.dispose();
    this.#shell.workspace.release();
  }

  render(): TemplateResult {
    const { t, say, workspace, update } = this.#shell;
    const { history, isDragging } = workspace;
    const options = this.#views.map(({ name, label }): Option<string> => [name, label]);
    const choose = (name: string) => {
      this.#name = name;
      update();
    };
    const refusal = this.#refusal && html`<div class="note refusal" role="alert"><p>${say(this.#refusal)}</p></div>`;
    const waiting = this.#isBehind ? html`<p class="help">${t("export.drawing")}</p>` : refusal;
    return html`<section class="picture" aria-label=${t("export.picture")}>
      <div class="preview ${this.#hasPlots ? "has-plots" : ""}" aria-busy=${this.#isBehind} @click=${(event: MouseEvent) => this.#point(event)}>
        ${this.#shown?.canvas ?? waiting}
      </div>
      <div class="choices">
        <div class="row">
          ${select(t("export.view"), options, this.#view.name, choose)}
          ${iconButton("undo", t("tools.undo"), () => workspace.retrace("undo"), { disabled: !history.canUndo && !isDragging })}
          ${iconButton("redo", t("tools.redo"), () => workspace.retrace("redo"), { disabled: !history.canRedo })}
        </div>
        ${annotationEditor(this.#shell, this.#hasPlots)} ${this.#formats()} ${this.#shown ? refusal : nothing}
      </div>
    </section>`;
  }

  #formats(): TemplateResult {
    const { t, update } = this.#shell;
    const { name } = this.#view;
    const shown = this.#shown;
    const sizes = SIDES.map((side): Option<number> => {
      const [width, height] = shown ? [shown.capture.frame.width, shown.capture.frame.height] : [];
      const pixels = (length = 0) => (shown ? Math.round(length * scaleFor(shown.capture, side)) : side);
      return [side, `${pixels(width)} × ${pixels(height)}`];
    });
    const resize = (side: number) => {
      [this.#side, this.#copied] = [side, undefined];
      update();
    };
    const png = async ({ capture }: Shown, signal: AbortSignal) => {
      const scale = scaleFor(capture, this.#side);
      return pngOf(canvasOf(await capture.drawing(signal, scale), scale));
    };
    const button = (verb: "save" | "copy", type: string, act: (shown: Shown, signal: AbortSignal) => unknown) => {
      const key = `${verb} ${type}`;
      const label = t(verb === "save" ? "export.save" : "export.copyAs", { type });
      const press = () => {
        if (!shown || this.#working) return;
        this.#working = key;
        update();
        void this.#attempt(async (signal) => {
          try {
            await act(shown, signal);
            this.#copied = verb === "copy" ? key : undefined;
          } catch (error) {
            if (verb === "save" || isMessage(error) || signal.aborted) throw error;
            this.#refusal = { code: "export.noClipboard", params: {} };
          } finally {
            this.#working = undefined;
          }
        });
      };
      const text = verb === "save" ? label : t(this.#copied === key ? "export.copied" : "export.copy");
      return html`<button class=${verb === "save" ? "primary" : ""} aria-label=${this.#copied === key ? nothing : label} aria-live="polite" ?disabled=${!shown || this.#isBehind}
        aria-disabled=${this.#working === key || nothing} @click=${press}>${text}</button>`;
    };
    // The clipboard is given a promise, since Safari allows a write only during the click.
    const copyPng = (shown: Shown, signal: AbortSignal) =>
      navigator.clipboard.write([new ClipboardItem({ "image/png": png(shown, signal) })]);
    return html`<div class="formats">
      ${select(t("export.size"), sizes, this.#side, resize)}
      ${button("copy", "PNG", copyPng)}
      ${button("save", "PNG", async (shown, signal) => download(`${name}.png`, await png(shown, signal)))}
      <p class="help">${t("export.vector")}</p>
      ${button("copy", "SVG", ({ drawing }) => navigator.clipboard.writeText(svgOf(drawing)))}
      ${button("save", "SVG", ({ drawing }) => download(`${name}.svg`, new Blob([svgOf(drawing)], { type: "image/svg+xml" })))}
    </div>`;
  }

  /** Work that a newer scene or view has overtaken ends in silence. */
  async #attempt(action: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#run;
    this.#refusal = undefined;
    try {
      await action(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!isMessage(error)) throw error;
      this.#refusal = error;
      if (this.#isBehind) [this.#shown, this.#isBehind] = [undefined, false];
    } finally {
      this.#shell.update();
    }
  }

  async #preview(signal: AbortSignal): Promise<void> {
    const capture = await this.#studio.capture(signal);
    const drawing = await capture.drawing(signal);
    signal.throwIfAborted();
    const canvas = canvasOf(drawing, scaleFor(capture, PREVIEW_SIDE * Math.max(2, devicePixelRatio)));
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", drawing.title);
    [this.#shown, this.#isBehind] = [{ capture, drawing, canvas }, false];
  }

  #point({ clientX, clientY }: MouseEvent): void {
    const { workspace } = this.#shell;
    if (!this.#shown || !this.#hasPlots) return;
    const { frame, plots } = this.#shown.capture;
    const box = this.#shown.canvas.getBoundingClientRect();
    const zoom = frame.width / box.width;
    const [x, y] = [frame.left + (clientX - box.left) * zoom, frame.top + (clientY - box.top) * zoom];
    const [row] = plots.flatMap(({ left, top, width }) =>
      rowsNear(workspace, new Scale(workspace.scene.view, width), [x - left, y - top], REACH * zoom),
    );
    if (row !== undefined) markRow(this.#shell, row);
  }
}

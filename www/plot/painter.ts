/** Keeps one canvas showing the regions of the newest request. */
import type { Message, Viewport } from "../engine/types.ts";
import type { Outcome, PictureRequest, PictureUpdate } from "../worker/jobs/picture.ts";
import { Latest } from "../worker/latest.ts";
import { giveBack } from "../worker/pool.ts";
import { pictureRunner } from "./bands.ts";

/** An old picture is marked as such when no new one has come for this long. */
const STALE_AFTER_MS = 200;
/** During a drag, an outdated fit is finished if all of it takes less than this. */
const SHORT_FIT_MS = 700;

export class Painter {
  readonly canvas = document.createElement("canvas");
  /** The window that the canvas shows; undefined while it is blank. */
  shown: Viewport | undefined;
  outcome: Outcome | undefined;
  /** What `outcome` answers. */
  answered: PictureRequest | undefined;
  /** How far a fit has come, from 0 to 1. */
  progress = 0;
  /** Whether the picture has been out of date for long enough to notice. */
  stale = false;
  /** Counts finished pictures. */
  frames = 0;
  readonly #job: Latest<"picture">;
  readonly #onChange: () => void;
  #isDragging = false;
  #hasImage = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(lane: number, onChange: () => void) {
    this.#onChange = onChange;
    this.#job = new Latest("picture", {
      lane,
      run: pictureRunner(),
      onUpdate: (update, request) => this.#receive(update, request),
      onChange: () => this.#settle(),
      isWorthFinishing: (age) => this.#isDragging && !this.#hasImage && age < SHORT_FIT_MS * (this.progress || 0.5),
    });
  }

  /** Whether the newest request is finished or refused. */
  get current(): boolean {
    return this.#job.current;
  }

  get error(): Message | undefined {
    return this.#job.error;
  }

  /** With no request, the canvas is blank. */
  want(request: PictureRequest | undefined, isDragging = false): void {
    this.#isDragging = isDragging;
    if (!request) {
      this.stop();
      return;
    }
    this.#job.want(request);
    this.#watch();
  }

  stop(): void {
    this.#job.stop();
    this.#freshen();
    this.shown = this.outcome = this.answered = undefined;
  }

  #watch(): void {
    if (this.current || this.stale) return;
    this.#timer ??= setTimeout(() => {
      this.stale = true;
      this.#onChange();
    }, STALE_AFTER_MS);
  }

  #freshen(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.stale = this.#hasImage = false;
    this.progress = 0;
  }

  #receive(update: PictureUpdate, request: PictureRequest): void {
    if (update.kind === "outcome") {
      this.outcome = update.outcome;
      this.answered = request;
      this.frames++;
      return;
    }
    this.#hasImage = update.kind === "image";
    this.progress = update.kind === "image" ? 1 : update.share;
    const before = this.shown;
    if (update.kind === "image") {
      const { pixels, width, height, top } = update;
      if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
      this.canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(pixels, width), 0, top);
      giveBack(pixels);
      this.shown = request.regions;
    }
    // The canvas shows its new pixels by itself, and progress is shown only on a stale picture.
    if (this.stale || before?.xRange !== this.shown?.xRange || before?.yRange !== this.shown?.yRange) this.#onChange();
  }

  #settle(): void {
    if (this.error) this.shown = this.outcome = this.answered = undefined;
    this.#freshen();
    this.#watch();
    this.#onChange();
  }
}

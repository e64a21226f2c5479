/** Keeps one model fitted and scored on the newest request. A view may have its picture painted in the same trip. */
import type { Message, Metrics } from "../engine/types.ts";
import { isSameJson } from "../scene/scene.ts";
import { pictureRunner } from "../worker/bands.ts";
import type { CurveOrder, CurveUpdate } from "../worker/jobs/curve.ts";
import type { Image, PictureRequest, PictureUpdate } from "../worker/jobs/picture.ts";
import type { Outcome, ScoresRequest, Subject } from "../worker/jobs/scores.ts";
import { Latest } from "../worker/latest.ts";
import { run } from "../worker/pool.ts";

/** An old answer is marked as such when no new one has come for this long. */
const STALE_AFTER_MS = 200;
/** During a drag, an outdated fit is finished if all of it takes less than this. */
const SHORT_FIT_MS = 700;

/** A view that shows a picture of the fit: its regions, or its curve. */
export interface Easel {
  /** What to paint. The fit waits while this is undefined, as it is until the view knows its size. */
  readonly order: Pick<PictureRequest, "regions" | "inks"> | Pick<CurveOrder, "along"> | undefined;
  show?(image: Image, request: PictureRequest): void;
  showCurve?(update: CurveUpdate, request: CurveOrder): void;
  clear(): void;
}

type Asked = Subject & { threshold?: number };

const isSameRequest = (a: Asked | undefined, b: Asked) =>
  a?.data === b.data && isSameJson([a?.spec, a?.step, a?.threshold], [b.spec, b.step, b.threshold]);

export class Fit {
  /** The lane whose worker holds the model. */
  readonly lane: number;
  easel: Easel | undefined;
  outcome: Outcome | undefined;
  /** The model that `outcome` is of. Asking about that one needs no new fit, and agrees with what is on screen. */
  subject: Subject | undefined;
  /** How far a fit has come, from 0 to 1. */
  progress = 0;
  /** Whether the answer has been out of date for long enough to notice. */
  stale = false;
  /** Counts outcomes. */
  answers = 0;
  readonly #job: Latest<"picture" | "curve" | "scores">;
  readonly #onChange: () => void;
  /** The request that `outcome` answers. */
  #answered: Asked | undefined;
  #tested: { test: Metrics; request: Asked } | undefined;
  #isDragging = false;
  #isFitted = false;
  #awaitsEasel = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(lane: number, onChange: () => void) {
    const paint = pictureRunner();
    this.lane = lane;
    this.#onChange = onChange;
    this.#job = new Latest<"picture" | "curve" | "scores">("scores", {
      lane,
      run: (request, ...rest) =>
        "regions" in request ? paint(request, ...rest) : run("along" in request ? "curve" : "scores", request, ...rest),
      onUpdate: (update, request) => this.#receive(update, request),
      onChange: () => this.#settle(),
      isWorthFinishing: (age) => this.#isDragging && !this.#isFitted && age < SHORT_FIT_MS * (this.progress || 0.5),
    });
  }

  /** Whether the newest request is finished or refused. */
  get current(): boolean {
    return this.#job.current && !this.#awaitsEasel;
  }

  get error(): Message | undefined {
    return this.#job.error;
  }

  /** The outcome, if it answers just this request. */
  outcomeOf(request: ScoresRequest): Outcome | undefined {
    return isSameRequest(this.#answered, request) ? this.outcome : undefined;
  }

  /** The scores of just this request's test rows, while its training rows are still being scored. */
  earlyTestOf(request: ScoresRequest): Metrics | undefined {
    const isEarly = this.stale && isSameRequest(this.#tested?.request, request) && !this.outcomeOf(request);
    return isEarly ? this.#tested?.test : undefined;
  }

  /** With no training rows there is no model. */
  want({ threshold, ...subject }: ScoresRequest, isDragging = false): void {
    const order = this.easel?.order;
    this.#isDragging = isDragging;
    this.#awaitsEasel = this.easel !== undefined && !order;
    if (!subject.data.test.includes(0)) this.stop();
    else if (!this.#awaitsEasel) {
      this.#job.want(
        order && "regions" in order
          ? { ...subject, ...order, regions: { ...order.regions, threshold } }
          : { ...subject, ...order, threshold },
      );
      this.#watch();
    }
  }

  stop(): void {
    this.#job.stop();
    this.#freshen();
    this.#forget();
  }

  #forget(): void {
    this.outcome = this.subject = this.#answered = this.#tested = undefined;
    this.easel?.clear();
  }

  #watch(): void {
    if (this.#job.current || this.stale) return;
    this.#timer ??= setTimeout(() => {
      this.stale = true;
      this.#onChange();
    }, STALE_AFTER_MS);
  }

  #freshen(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.stale = this.#isFitted = false;
    this.progress = 0;
  }

  #receive(update: PictureUpdate | CurveUpdate, request: PictureRequest | CurveOrder | ScoresRequest): void {
    const { data, spec, step } = request;
    const asked = { data, spec, step, threshold: "regions" in request ? request.regions.threshold : request.threshold };
    if (update.kind === "outcome") {
      this.outcome = update.outcome;
      this.subject = { data, spec, step };
      this.#answered = asked;
      this.#tested = undefined;
      this.answers++;
      return;
    }
    if (update.kind === "tested") this.#tested = { test: update.test, request: asked };
    this.#isFitted = update.kind !== "progress";
    this.progress = update.kind === "progress" ? update.share : 1;
    if (update.kind === "image" && "regions" in request) this.easel?.show?.(update, request);
    if (update.kind === "curve" && "along" in request) this.easel?.showCurve?.(update, request);
    // Progress is shown only on a stale answer.
    if (this.stale) this.#onChange();
  }

  #settle(): void {
    if (this.error) this.#forget();
    this.#freshen();
    this.#watch();
    this.#onChange();
  }
}

import { html, LitElement, type TemplateResult } from "lit";
import type { Message, Metrics } from "../engine/types.ts";
import type { Host, Still } from "../features/feature.ts";
import { scoresInWords } from "../features/scores/headline.ts";
import { completeScene } from "../scene/complete.ts";
import { type PlainScene, plain, type Scene, type SceneInput } from "../scene/scene.ts";
import { controlStyles } from "../styles/controls.ts";
import { embedStyles } from "../styles/embed.ts";
import { layoutStyles } from "../styles/layout.ts";
import { plotStyles } from "../styles/plot.ts";
import { reservedStyles } from "../styles/reserved.ts";
import { themeStyles } from "../styles/theme.ts";
import { languageOf } from "../views/words.ts";
import { isDownloadLate } from "../worker/downloads.ts";
import { prefetchProbe } from "../worker/engines.ts";
import { preloadEngine } from "../worker/pool.ts";

import { layout, onShortcut } from "./layout.ts";
import { Seat } from "./seat.ts";
import { letFingersScroll } from "./touch.ts";

/** Scores are read out once the visitor has paused for this long. */
const ANNOUNCE_AFTER_MS = 900;
const PRELOAD_AFTER_MS = 1000;

/**
 * A classifier playground. `docs/embedding.md` is the reference.
 *
 * @attr controls - The controls and panels to show. All of them if absent.
 * @attr figure - One view to show alone, such as `plot`, `tree` or `roc`.
 * @attr fill - The element fills the height of its window, as in an iframe.
 * @attr group - Elements with the same name here share one scene.
 * @attr lang - `en` or `zh`. By default the page's, or for the site the browser's.
 * @attr lesson - The URL of a lesson file to run, which may end in `#step=2`.
 * @attr page - The element is the whole page: it fills the window and may use the address, storage and keys.
 * @attr set - Changes to the scene, as in `model.algorithm: knn; model.k: 5`.
 * @attr site - The page that `link()` points to. By default the folder that the script came from.
 * @attr src - The URL of a scene file to show.
 * @attr state - A link, or its fragment, to show.
 * @attr theme - `light` or `dark`. By default the system's.
 * @fires frame - The finished, full-resolution picture of the current scene is on screen.
 * @fires change - The visitor edited the scene.
 * @fires error - Something was refused: `detail.message` says why.
 * @csspart plot - The plot area.
 */
export class BoundaryLab extends LitElement implements Host {
  static override styles = [themeStyles, controlStyles, layoutStyles, plotStyles, reservedStyles, embedStyles];

  static override get observedAttributes(): string[] {
    BoundaryLab.finalize();
    return ["controls", "figure", "group", "lang", "lesson", "page", "set", "src", "state", "theme"];
  }

  declare readonly shadowRoot: ShadowRoot;
  readonly #seat = new Seat(this, {
    update: () => this.requestUpdate(),
    start: () => this.#start(),
    stop: () => this.#stop(),
    hasShown: () => this.#framed[0] !== undefined,
  });
  /** Which of `state` and `src` was set last. */
  #source = "state";
  /** False until the first scene is known, so that the default one is never flashed before it. */
  #isShowing = false;
  /** Whether the template is waiting for the display frame, and whether it is being rendered there now. */
  #isBehind = false;
  #isCatchingUp = false;
  #nearby: IntersectionObserver | undefined;
  #frameRequest = 0;
  /** What the last `frame` event was of: the scene, the count of answers and the colour of the ground. */
  #framed: [Scene?, number?, string?] = [];
  #reported: Message | undefined;
  #announcer: ReturnType<typeof setTimeout> | undefined;

  get #lab() {
    return this.#seat.lab;
  }

  get #workspace() {
    return this.#lab.workspace;
  }

  /** The whole state, as plain JSON. A scene that is refused leaves the present one in place. */
  get scene(): PlainScene {
    return structuredClone(plain(this.#workspace.scene));
  }

  set scene(input: SceneInput) {
    this.#lab.attempt(() => this.#seat.give(structuredClone(completeScene(input))));
  }

  /** The scores of the present scene's model; null while it is being fitted, or if there is none. */
  get scores(): { train: Metrics; test: Metrics } | null {
    const { outcome } = this.#workspace;
    return outcome ? structuredClone({ train: outcome.train, test: outcome.test }) : null;
  }

  /** The site's URL with this scene, or this lesson and its step, in its fragment. Rejects with the code `link.tooLarge` if it needs a file. */
  async link(): Promise<string> {
    while (this.#seat.awaited.length > 0) await Promise.all(this.#seat.awaited);
    const { site } = this.#lab;
    const { scene, lesson } = this.#workspace;
    const fragment = lesson
      ? (await import("../features/lessons/link.ts")).runToFragment(lesson, scene)
      : (await import("../scene/link.ts")).sceneToFragment(scene);
    site.hash = await fragment.catch((error) => {
      throw Object.assign(error, { message: this.#lab.say(error) });
    });
    return site.href;
  }

  /** The present figure as the text of a standalone SVG, once it is finished. */
  async svg(): Promise<string> {
    return (await this.#exporter()).elementSvg(this.#lab);
  }

  /** The same as a small picture in a `data:` URL, for a snippet. */
  async still(): Promise<Still> {
    return (await this.#exporter()).elementStill(this.#lab);
  }

  #exporter() {
    this.#start();
    return import("../features/export/element.ts");
  }

  override attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === "lang" && this.#lab.isRunning) this.#chooseLanguage();
    if ((name === "state" || name === "src") && value) this.#source = name;
    const isLesson = name === "lesson" || (name === "state" && /(^|#)lesson=/.test(value ?? ""));
    if (isLesson && value) this.#seat.declareLesson(value);
    else if (name === "set" || (name === this.#source && value)) this.#seat.declare(this.#source, () => this.#language);
    if (value !== before && this.#nearby) {
      if (name === "figure") this.#seat.renew();
      if (name === "group") {
        this.disconnectedCallback();
        this.connectedCallback();
      }
    }
    this.#lab.retheme();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A page may have set `scene` before this class was defined, which hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "scene");
    if (early && Reflect.deleteProperty(this, "scene")) this.scene = early.value;

    this.#nearby = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && this.#start(), {
      rootMargin: "200px",
    });
    this.#seat.join(this.getAttribute("group") || undefined);
    if (this.#lab.ownsPage) this.#start();
    else this.#nearby.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#nearby?.disconnect();
    this.#nearby = undefined;
    this.#stop();
    this.#seat.leave();
  }

  #stop(): void {
    cancelAnimationFrame(this.#frameRequest);
    clearTimeout(this.#announcer);
    this.#frameRequest = 0;
    this.#framed = [];
    this.#isShowing = false;
    this.#lab.stop();
    this.requestUpdate();
  }

  /** Work is asked for at once. During a drag the template waits for the display frame, to be rendered just once. */
  protected override shouldUpdate(): boolean {
    if (this.#isCatchingUp) return true;
    this.#isShowing ||= this.#lab.isRunning && this.#seat.awaited.length === 0;
    if (this.#isShowing) {
      this.#lab.requestWork();
      this.#frameRequest ||= requestAnimationFrame(() => this.#drawFrame());
    }
    this.#isBehind = this.#isShowing && this.#workspace.isDragging;
    return !this.#isBehind;
  }

  protected override render(): TemplateResult {
    const { awaitsFigure, awaitsLayout } = this.#lab.features;
    // A plot that is on screen stays there while the playground comes.
    if (this.#isShowing && !(this.#framed[0] ? awaitsFigure : awaitsLayout)) return layout(this.#lab);
    if (this.#workspace.isRunning && isDownloadLate())
      return html`<p class="late" role="status">${this.#lab.t("page.lateEngine")}</p>`;
    return html`<div class="waiting ${this.#lab.features.isCompact((control) => this.#lab.shows(control)) ? "compact" : ""}" part="plot"></div>`;
  }

  #start(): void {
    const lab = this.#lab;
    if (lab.isRunning || !this.isConnected) return;
    this.#nearby?.disconnect();
    const signal = lab.start();
    this.#chooseLanguage();
    lab.features.prepare();
    letFingersScroll(this.shadowRoot, signal);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => lab.retheme(), { signal });
    // Also fires when the window moves to a screen of another density.
    addEventListener("resize", lab.update, { signal });
    if (!lab.ownsPage) return;
    addEventListener("keydown", (event) => lab.ownsPage && onShortcut(lab, event), { signal });
    const { scene } = this.#workspace;
    this.#seat.await(import("../features/site/index.ts").then(({ openSite }) => openSite(lab, scene)));
  }

  get #language() {
    const inherited = this.#lab.ownsPage ? undefined : this.closest("[lang]")?.getAttribute("lang");
    return languageOf(this.lang || inherited || navigator.language);
  }

  #chooseLanguage(): void {
    this.#lab.needWords([], this.#language).catch(() => {
      this.#lab.refuse({ code: "page.noPart", params: {} });
    });
  }

  #catchUp(): void {
    if (!this.#isBehind) return;
    this.#isBehind = false;
    this.#isCatchingUp = true;
    try {
      this.requestUpdate();
      this.performUpdate();
    } finally {
      this.#isCatchingUp = false;
    }
  }

  #drawFrame(): void {
    const lab = this.#lab;
    const { plot, features } = lab;
    const { scene, fit } = this.#workspace;
    const { error } = fit;
    const { answers } = plot.fit;
    this.#frameRequest = 0;
    this.#catchUp();
    plot.draw();
    for (const feature of features.active) feature.frame?.();
    if (this.isUpdatePending || !fit.current || !plot.fit.current || !features.current) return;

    if (error && error !== this.#reported) lab.report(error);
    this.#reported = error;
    const framed: [Scene, number, string] = [scene, answers, lab.palette.ground];
    if (framed.every((part, i) => part === this.#framed[i])) return;
    if (this.#framed[0] && lab.group.speaker === lab) {
      clearTimeout(this.#announcer);
      this.#announcer = setTimeout(() => lab.announce(scoresInWords(lab)), ANNOUNCE_AFTER_MS);
    } else if (lab.ownsPage && !this.#framed[0]) {
      // Few visitors of the site stay with one model, so the others are made ready meanwhile.
      setTimeout(() => {
        void preloadEngine(this.#workspace.signal);
        lab.needWords(["models"]).catch(() => {});
      }, PRELOAD_AFTER_MS);
    } else if (!this.#framed[0] && ["tools", "why"].some((control) => lab.shows(control))) {
      // A reader who reaches for the playground may well probe it. One who scrolls past pays nothing.
      this.addEventListener("pointerenter", prefetchProbe, { once: true });
    }
    this.#framed = framed;
    lab.emit("frame");
  }
}

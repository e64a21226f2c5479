import { html, LitElement, type TemplateResult } from "lit";
import { siteUrl } from "../engine/assets.ts";
import type { Message } from "../engine/types.ts";
import { languageOf } from "../locales/load.ts";
import { scoresInWords } from "../panels/scores.ts";
import { completeScene } from "../scene/complete.ts";
import type { Scene, SceneInput } from "../scene/scene.ts";
import { controlStyles } from "../styles/controls.ts";
import { layoutStyles } from "../styles/layout.ts";
import { panelStyles } from "../styles/panels.ts";
import { plotStyles } from "../styles/plot.ts";
import { themeStyles } from "../styles/theme.ts";
import { type Host, Lab } from "./lab.ts";
import { layout, onShortcut } from "./layout.ts";

/** Scores are read out once the visitor has paused for this long. */
const ANNOUNCE_AFTER_MS = 900;

/**
 * A classifier playground. `docs/embedding.md` is the reference.
 *
 * @attr controls - The controls and panels to show. All of them if absent.
 * @attr lang - `en` or `zh`. By default the page's, or for the site the browser's.
 * @attr page - The element is the whole page: it fills the window and may use the address, storage and keys.
 * @attr theme - `light` or `dark`. By default the system's.
 * @fires frame - The finished, full-resolution picture of the current scene is on screen.
 * @fires change - The visitor edited the scene.
 * @fires error - Something was refused: `detail.message` says why.
 * @csspart plot - The plot area.
 */
export class BoundaryLab extends LitElement implements Host {
  static override styles = [themeStyles, controlStyles, layoutStyles, plotStyles, panelStyles];

  static override get observedAttributes(): string[] {
    BoundaryLab.finalize();
    return ["controls", "lang", "page", "theme"];
  }

  declare readonly shadowRoot: ShadowRoot;
  readonly #lab = new Lab(this, completeScene({}));
  #nearby: IntersectionObserver | undefined;
  #frameRequest = 0;
  #framed: [Scene?, number?] = [];
  #reported: Message | undefined;
  #announcer: ReturnType<typeof setTimeout> | undefined;

  /** The whole state, as plain JSON. A scene that is refused leaves the present one in place. */
  get scene(): Scene {
    return structuredClone(this.#lab.scene);
  }

  set scene(input: SceneInput) {
    this.#lab.attempt(() => {
      const scene = completeScene(structuredClone(input));
      if (this.#framed[0]) this.#lab.history.remember(this.#lab.scene);
      this.#lab.release();
      this.#lab.show(scene);
      this.#lab.set({ selection: undefined, brushClass: 0 });
    });
  }

  /** The site's URL with this scene in its fragment. Rejects with the code `link.tooLarge` if it needs a file. */
  async link(): Promise<string> {
    const { scene } = this.#lab;
    const site = this.getAttribute("site");
    const url = site ? new URL(site, document.baseURI) : siteUrl();
    const { sceneToFragment } = await import("../scene/link.ts");
    url.hash = await sceneToFragment(scene).catch((error) => {
      throw Object.assign(error, { message: this.#lab.say(error) });
    });
    return url.href;
  }

  override attributeChangedCallback(name: string): void {
    if (name === "lang" && this.#lab.isRunning) this.#chooseLanguage();
    this.#lab.retheme();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A page may have set `scene` before this class was defined, which hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "scene");
    if (early && Reflect.deleteProperty(this, "scene")) this.scene = early.value;

    const start = () => {
      this.#nearby?.disconnect();
      this.#start();
    };
    this.#nearby = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && start(), {
      rootMargin: "200px",
    });
    if (this.#lab.ownsPage) start();
    else this.#nearby.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#nearby?.disconnect();
    cancelAnimationFrame(this.#frameRequest);
    clearTimeout(this.#announcer);
    this.#frameRequest = 0;
    this.#framed = [];
    this.#lab.stop();
    this.requestUpdate();
  }

  protected override willUpdate(): void {
    const lab = this.#lab;
    if (!lab.isRunning) return;
    lab.features.update();
    const { active } = lab.features;
    const drawing = active.filter((feature) => feature.draw);
    lab.plot.request({
      spec: lab.scene.model,
      step: lab.scene.step,
      ...Object.assign({}, ...active.map((feature) => feature.content?.())),
      draw:
        drawing.length === 0
          ? undefined
          : (context, scale) => {
              for (const feature of drawing) {
                context.save();
                feature.draw?.(context, scale);
                context.restore();
              }
            },
    });
  }

  protected override render(): TemplateResult {
    return this.#lab.isRunning ? layout(this.#lab) : html`<div class="waiting" part="plot"></div>`;
  }

  protected override updated(): void {
    if (this.#lab.isRunning) this.#frameRequest ||= requestAnimationFrame(() => this.#drawFrame());
  }

  #start(): void {
    const lab = this.#lab;
    if (lab.isRunning || !this.isConnected) return;
    lab.start();
    const { signal } = lab;
    lab.plot.element.part.add("plot");
    lab.plot.element.setAttribute("aria-describedby", "key-help");
    this.#chooseLanguage();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => lab.retheme(), { signal });
    // Also fires when the window moves to a screen of another density.
    addEventListener("resize", lab.update, { signal });
    if (lab.ownsPage) addEventListener("keydown", (event) => onShortcut(lab, event), { signal });
  }

  #chooseLanguage(): void {
    const inherited = this.#lab.ownsPage ? undefined : this.closest("[lang]")?.getAttribute("lang");
    this.#lab.needWords([], languageOf(this.lang || inherited || navigator.language)).catch(() => {
      this.#lab.refuse({ code: "page.noPart", params: {} });
    });
  }

  #drawFrame(): void {
    const lab = this.#lab;
    const { plot, features, scene } = lab;
    const { error, frames } = plot.painter;
    this.#frameRequest = 0;
    plot.draw();
    for (const feature of features.active) feature.frame?.();
    if (this.isUpdatePending || !plot.current || !features.current) return;

    if (error && error !== this.#reported) lab.report(error);
    this.#reported = error;
    if (this.#framed[0] === scene && this.#framed[1] === frames) return;
    if (this.#framed[0]) {
      clearTimeout(this.#announcer);
      this.#announcer = setTimeout(() => lab.announce(scoresInWords(lab)), ANNOUNCE_AFTER_MS);
    }
    this.#framed = [scene, frames];
    lab.emit("frame");
  }
}

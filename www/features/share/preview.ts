/** The embed as a reader will get it, and unseen twins of it that find the height of its iframe. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Scene } from "../../scene/scene.ts";
import { groups } from "../../views/group.ts";
import type { Host, Shell } from "../feature.ts";
import type { Options } from "./snippets.ts";

/** The preview is an element too, and its events are not the host's. */
const contain = (event: Event) => event.stopPropagation();

let previews = 0;

/** With whatever its settings have scrolled out of sight. */
function fullHeight(gauge: Element): number {
  const side = gauge.shadowRoot?.querySelector(".side");
  return Math.ceil(gauge.getBoundingClientRect().height + (side ? side.scrollHeight - side.clientHeight : 0));
}

export class Preview {
  readonly #shell: Shell;
  readonly #group = `preview ${++previews}`;
  readonly #onChange: (scene: Scene) => void;
  readonly #resizes: ResizeObserver;
  /** The twins that have finished drawing the present options. */
  readonly #drawn = new Set<Element>();
  #measured = { key: "", count: 0 };
  #element: Host | undefined;

  /** `onChange` is called with each scene that the author makes in the preview. */
  constructor(shell: Shell, onChange: (scene: Scene) => void) {
    this.#shell = shell;
    this.#onChange = onChange;
    this.#resizes = new ResizeObserver(shell.update);
  }

  get element(): Host | undefined {
    return this.#element;
  }

  /** The least height that hides nothing at any of these widths; undefined until it is known. */
  heightAt(options: Options, widths: readonly number[]): number | undefined {
    const key = JSON.stringify([options, widths]);
    if (key !== this.#measured.key) {
      this.#measured = { key, count: widths.length };
      this.#drawn.clear();
      this.#resizes.disconnect();
    }
    return this.#drawn.size > 0 && this.#drawn.size === this.#measured.count
      ? Math.max(...[...this.#drawn].map(fullHeight))
      : undefined;
  }

  /** `scene` is the one that it starts from, and `head` goes above it. */
  render(scene: Scene | undefined, options: Options, widths: readonly number[], head: unknown): TemplateResult {
    const { figure, controls, lang, theme } = options;
    const gauge = (width: number) =>
      html`<boundary-lab group=${this.#group} figure=${figure ?? nothing} controls=${controls ?? nothing} lang=${lang}
        .style=${`width:${width}px`} @frame=${this.#measure}></boundary-lab>`;
    return html`<div class="preview" role="group" aria-label=${this.#shell.t("share.preview")} @frame=${contain} @change=${this.#follow} @error=${contain}>
        ${head}
        <boundary-lab group=${this.#group} figure=${figure ?? nothing} controls=${controls ?? nothing} lang=${lang} theme=${theme ?? nothing}
          .scene=${guard([scene], () => scene)} ${ref(this.#keep)}></boundary-lab>
      </div>
      <div class="gauges" inert @frame=${contain} @change=${contain} @error=${contain}>${keyed(this.#measured.key, widths.map(gauge))}</div>`;
  }

  dispose(): void {
    this.#resizes.disconnect();
  }

  readonly #keep = (element?: Element): void => {
    this.#element = element as Host | undefined;
  };

  readonly #measure = ({ currentTarget }: Event): void => {
    this.#drawn.add(currentTarget as Element);
    this.#resizes.observe(currentTarget as Element);
    this.#shell.update();
  };

  /** A change in the preview is the author's, so it offers no Reset that the reader would not get. */
  readonly #follow = (event: Event): void => {
    contain(event);
    const group = groups.get(this.#group);
    if (!group) return;
    group.baseline = group.workspace.scene;
    this.#onChange(group.baseline);
  };
}

/** Lays a view out off the screen, at a width of its own, so that a phone exports as large a figure as a desk. */
import { adoptStyles, css, html, nothing, render, unsafeCSS } from "lit";
import type { Scene } from "../../scene/scene.ts";
import { themeStyles } from "../../styles/theme.ts";
import { groups } from "../../views/group.ts";
import { Capture } from "../../views/vector/capture.ts";
import { caption, textStyles, title } from "../annotation/text.ts";
import type { Shell } from "../feature.ts";
import { captureFigure, chartsLoaded, steady } from "./figure.ts";

/** A value of the `figure` attribute, or a chart. */
export interface View {
  name: string;
  label: string;
  /** In CSS pixels. */
  width: number;
  chart?: { template(): unknown; isBusy(): boolean };
}

/** In CSS pixels. */
export const PLOT_WIDTH = 620;
const WIDEST = 1000;

/** Four compared models, as there are at first, make a square. */
export const compareWidth = ({ compare }: Scene): number => ([0, 4].includes(compare.length) ? PLOT_WIDTH : WIDEST);

/** The figure that the element shows now. A panel that takes the plot's place is also a figure of that name. */
export const viewOnStage = ({ host, features }: Shell): string =>
  host.getAttribute("figure") ?? (features.hasStage ? features.panel : undefined) ?? "plot";

const THEME = [...new Set(themeStyles.cssText.match(/--lab-[\w-]+(?=:)/g))];

const styles = css`
  :host { position: absolute; top: 0; left: 0; width: 0; height: 0; overflow: hidden; }
  /* The figure has the colours that the page gave this element. */
  .view > * { ${unsafeCSS(THEME.map((name) => `${name}: inherit;`).join(""))} --lab-figure-width: 100%; }
  .view > div { all: initial; display: grid; gap: 6px; font: 13px / 1.35 var(--lab-font); color: var(--lab-ink); --chart-height: 23em; --chart-controls: none; }
  .view > div > * { margin: 0; padding: 0; }
`;

let groupsNamed = 0;

export class Studio {
  readonly #shell: Shell;
  readonly #holder = Object.assign(document.createElement("div"), { inert: true });
  readonly #root = this.#holder.attachShadow({ mode: "closed" });
  readonly #room = Object.assign(document.createElement("div"), { className: "view" });
  /** Linked to the element, so that it has the same scene and trains nothing again. */
  #twin: HTMLElement | undefined;
  #view: View | undefined;

  constructor(shell: Shell) {
    const { group, host } = shell;
    this.#shell = shell;
    group.name ??= `export ${++groupsNamed}`;
    groups.set(group.name, group);
    adoptStyles(this.#root, [textStyles, styles]);
    this.#root.append(this.#room);
    for (const type of ["frame", "change", "error"])
      this.#root.addEventListener(type, (event) => event.stopPropagation());
    host.shadowRoot.append(this.#holder);
  }

  /** Cheap when nothing has changed. */
  show(view: View): void {
    const shell = this.#shell;
    this.#view = view;
    this.#room.style.width = `${view.width}px`;
    if (view.chart || this.#twin?.getAttribute("figure") !== view.name) this.#twin = undefined;
    if (!view.chart) {
      this.#twin ??= document.createElement(shell.host.localName);
      const theme = shell.palette.isDark ? "dark" : "light";
      // It is the probe that shows one part of a model.
      const controls = shell.ui.part === undefined ? "" : "probe";
      const attributes = {
        figure: view.name,
        controls,
        group: shell.group.name ?? "",
        lang: shell.wording.language,
        theme,
      };
      for (const [name, value] of Object.entries(attributes))
        if (this.#twin.getAttribute(name) !== value) this.#twin.setAttribute(name, value);
    }
    const { annotation } = shell.workspace.scene;
    render(
      this.#twin ?? html`<div>${title(annotation)}${view.chart?.template()}${caption(annotation)}</div>`,
      this.#room,
    );
  }

  /** Of the view that was last shown. */
  async capture(signal: AbortSignal): Promise<Capture> {
    const shell = this.#shell;
    const twin = [...shell.group.members].find(({ host }) => host === this.#twin);
    if (twin) {
      twin.wake();
      twin.set({ part: shell.ui.part, lift: shell.ui.lift ?? {} });
      return captureFigure(twin as typeof twin & Shell, signal);
    }
    const { chart, label } = this.#view as View;
    await chartsLoaded();
    await steady(() => !chart?.isBusy(), signal);
    return new Capture(shell, this.#room, shell.workspace.scene.annotation.title || label);
  }

  dispose(): void {
    render(nothing, this.#room);
    this.#holder.remove();
  }
}

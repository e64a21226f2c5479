/** One playground: a workspace, its main plot, and the features that are on. */
import { siteUrl } from "../engine/assets.ts";
import type { Host, Shell } from "../features/feature.ts";
import { Plot } from "../views/plot/plot.ts";
import { Viewer } from "../views/viewer.ts";
import { Features } from "./features.ts";

export class Lab extends Viewer<Host> implements Shell {
  readonly features: Features = new Features(this);
  #plot: Plot | undefined;

  get plot(): Plot {
    this.#plot ??= new Plot(this, this.workspace.fit);
    return this.#plot;
  }

  get ownsPage(): boolean {
    return this.host.hasAttribute("page");
  }

  get site(): URL {
    const site = this.host.getAttribute("site");
    return site ? new URL(site, document.baseURI) : siteUrl();
  }

  start(): void {
    this.workspace.start();
    this.retheme();
  }

  stop(): void {
    this.features.stop();
    this.#plot?.dispose();
    this.#plot = undefined;
    this.workspace.stop();
  }
}

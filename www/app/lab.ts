/** One playground or figure: a group's workspace, a main plot, and the features that are on. */
import { siteUrl } from "../engine/assets.ts";
import type { Host, Shell } from "../features/feature.ts";
import type { Group, Member } from "../views/group.ts";
import { Plot } from "../views/plot/plot.ts";
import type { Ui } from "../views/ui.ts";
import { Viewer } from "../views/viewer.ts";
import { expectKind } from "../worker/engines.ts";
import { PLOT_LANE } from "../worker/pool.ts";
import { Fit } from "../workspace/fit.ts";
import { Features } from "./features.ts";
import { PLAYGROUND } from "./playground/entry.ts";
import { isProbing } from "./registry.ts";

export class Lab extends Viewer<Host> implements Shell, Member {
  readonly features: Features = new Features(this, PLAYGROUND);
  readonly group: Group;
  readonly wake: Member["wake"];
  readonly awaited: Member["awaited"];
  #plot: Plot | undefined;
  #life: AbortController | undefined;

  constructor(group: Group, host: Host, { update, wake, awaited }: Pick<Member, "update" | "wake" | "awaited">) {
    super(group.workspace, host, update);
    this.group = group;
    this.wake = wake;
    this.awaited = awaited;
  }

  /** Linked plots differ in size, so each asks for its own picture. The worker paints them all from one trained model. */
  get plot(): Plot {
    if (!this.#plot) {
      const hasOwnPicture = this.group.name && (this.host.getAttribute("figure") ?? "plot") === "plot";
      this.#plot = new Plot(this, hasOwnPicture ? new Fit(PLOT_LANE, this.update) : this.workspace.fit);
      this.#plot.element.part.add("plot");
      this.#plot.element.setAttribute("aria-describedby", "key-help");
    }
    return this.#plot;
  }

  get ownsPage(): boolean {
    return this.host.hasAttribute("page");
  }

  get site(): URL {
    const site = this.host.getAttribute("site");
    return site ? new URL(site, document.baseURI) : siteUrl();
  }

  get isRunning(): boolean {
    return this.#life !== undefined;
  }

  /** What is pointed at in one figure shows in those that are linked to it. */
  override set(changes: Partial<Ui>): void {
    super.set(changes);
    if (!("hover" in changes || "part" in changes)) return;
    const { hover, part } = this.ui;
    for (const viewer of this.group.members) {
      if (viewer.ui.hover !== hover || viewer.ui.part !== part) viewer.set({ hover, part });
    }
  }

  /** The plot orders its picture first, so that the picture and the scores take one trip to the worker. */
  requestWork(): void {
    const { features, plot, workspace } = this;
    features.update();
    if (features.awaitsFigure) return;
    if (!features.hasStage && isProbing(this)) expectKind("figure");
    // The engine downloads while the playground does.
    workspace.prepare();
    if (features.awaitsLayout) return;
    if (features.hasStage) plot.withdraw();
    else plot.request(features.content);
    workspace.refresh();
    if (plot.fit !== workspace.fit) plot.fit.want(workspace.request, workspace.isDragging);
  }

  /** Returns a signal that aborts when it stops. */
  start(): AbortSignal {
    this.#life = new AbortController();
    if (!this.workspace.isRunning) this.workspace.start();
    this.retheme();
    return this.#life.signal;
  }

  /** The workspace goes on for as long as its group has a member. */
  stop(): void {
    this.features.stop();
    this.#plot?.dispose();
    if (this.#plot?.fit !== this.workspace.fit) this.#plot?.fit.stop();
    this.#life?.abort();
    this.#plot = this.#life = undefined;
  }
}

/** The model's own views, for the Inside panel and for figures. */
import { html, type TemplateResult } from "lit";
import type { View } from "../../engine/shown.ts";
import { curveThumbnail } from "../../views/curve/thumbnail.ts";
import { gallery } from "../../views/model/gallery.ts";
import { TreeDiagram } from "../../views/model/tree.ts";
import { thresholdRemark } from "../../views/model/verdict.ts";
import { Aim } from "../../views/probe/aim.ts";
import { sources } from "../../views/vector/source.ts";
import type { Subject } from "../../worker/jobs/scores.ts";
import { Latest } from "../../worker/latest.ts";
import type { Shell } from "../feature.ts";
import { Pointing } from "./pointing.ts";
import { diagramStyles, panelStyles } from "./styles.ts";

export const styles = [panelStyles, diagramStyles];
export const words = ["explain"];

/** A thumbnail's side in CSS pixels. */
const THUMBNAIL = 80;

interface Shown {
  views: View[];
  of: Subject;
}

/** Scrolls a wide tree to the node that matters, and a long gallery to the part that a step has added. */
function follow(root: ShadowRoot, hasStepped: boolean): void {
  const thumbnails = hasStepped ? root.querySelector(".gallery") : null;
  thumbnails?.scrollTo({ top: thumbnails.scrollHeight });
  const room = root.querySelector(".tree-room:not(:hover, :focus-within)");
  const node = [...(room?.querySelectorAll<HTMLElement>(".node:is(:first-of-type, .on-path, .changed)") ?? [])].at(-1);
  if (node) room?.scrollTo({ left: node.offsetLeft - room.clientWidth / 2 });
}

export class ModelViews {
  readonly pointing: Pointing;
  readonly #shell: Shell;
  readonly #tree: TreeDiagram;
  readonly #views: Latest<"views">;
  readonly #thumbnails: Latest<"thumbnails">;
  readonly #hasThumbnails: boolean;
  #shown: Shown | undefined;
  #followed: Shown | undefined;
  #images: Map<number, ImageData> | undefined;

  constructor(shell: Shell, { hasThumbnails, lane }: { hasThumbnails: boolean; lane: number }) {
    this.#shell = shell;
    this.#hasThumbnails = hasThumbnails;
    this.pointing = new Pointing(shell);
    this.#tree = new TreeDiagram(shell, this.pointing);
    this.#views = new Latest("views", {
      lane,
      onUpdate: (views, { data, spec, step }) => {
        const before = this.#shown?.of;
        if (before?.data !== data || before.spec !== spec) this.#tree.reset();
        if (before?.spec.algorithm !== spec.algorithm) this.#images = undefined;
        this.#shown = { views, of: { data, spec, step } };
      },
      onChange: shell.update,
    });
    this.#thumbnails = new Latest("thumbnails", {
      lane,
      onUpdate: (images, request) => {
        this.#images = new Map();
        for (const [part, image] of images) {
          const isPixels = image instanceof ImageData;
          if (isPixels) sources.set(image, { ...request, regions: { ...request.regions, part } });
          this.#images.set(part, isPixels ? image : curveThumbnail(image, request.regions, request.inks));
        }
      },
      onChange: shell.update,
    });
  }

  get current(): boolean {
    return this.#views.current && this.#thumbnails.current;
  }

  update(): void {
    const { subject } = this.#shell.workspace.fit;
    this.pointing.update();
    if (subject) this.#views.want({ ...subject, focus: { ...Aim.of(this.#shell).focus, opened: this.#tree.opened } });
    else this.#stop();
    if (this.#hasThumbnails) this.#askForThumbnails();
  }

  /** `draw` is given the views once there are some, with the model that they are of. */
  render(draw: (views: View[], of: Subject) => unknown): TemplateResult {
    const { t, say, workspace } = this.#shell;
    const { subject, current } = workspace.fit;
    const shown = this.#shown;
    if (this.#views.error) return html`<p class="help">${say(this.#views.error)}</p>`;
    if (!shown) return html`<p class="help">${t(subject || !current ? "explain.waiting" : "explain.noModel")}</p>`;
    const isBehind =
      !this.#views.current && (shown.of.data !== workspace.projection.data || shown.of.spec !== workspace.scene.model);
    return html`${thresholdRemark(this.#shell)}<div class="views" aria-busy=${isBehind}>${this.pointing.around(draw(shown.views, shown.of))}</div>`;
  }

  titled(view: View, body: unknown): TemplateResult {
    return html`<section class="view-${view.kind}"><h2>${this.#shell.say(view.title)}</h2>${body}</section>`;
  }

  diagram(view: Extract<View, { kind: "tree" | "gallery" }>): TemplateResult {
    const body =
      view.kind === "tree"
        ? this.#tree.render(this.#shell.say(view.title), view.nodes)
        : gallery(this.#shell, view, this.#images, this.pointing);
    return this.titled(view, body);
  }

  frame(): void {
    const [shown, followed] = [this.#shown, this.#followed];
    if (shown === followed || !this.#views.current) return;
    this.#followed = shown;
    follow(this.#shell.host.shadowRoot, followed !== undefined && shown?.of.step !== followed.of.step);
  }

  dispose(): void {
    this.#stop();
    this.pointing.hold(undefined);
  }

  #askForThumbnails(): void {
    const shown = this.#shown;
    const view = shown?.views.find((view) => view.kind === "gallery");
    if (!shown || !view) return;
    const { palette, workspace } = this.#shell;
    const { scene, projection, valueRange } = workspace;
    const side = Math.round(THUMBNAIL * devicePixelRatio);
    this.#thumbnails.want({
      ...shown.of,
      parts: view.layers.flat().flatMap(({ part }) => part ?? []),
      regions: { ...projection.viewport(scene.view), width: side, height: side },
      inks: {
        ...palette.inks(shown.of.data.classes.length, view.ownScale ? null : valueRange),
        tint: [0.2, 0.6],
        lineWidth: Math.min(2, devicePixelRatio),
      },
    });
  }

  #stop(): void {
    this.#views.stop();
    this.#thumbnails.stop();
    this.#shown = undefined;
  }
}

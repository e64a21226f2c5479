/** The Inside panel: each of the model's views. They can be costly, so another worker makes them. */
import { html, nothing, type TemplateResult } from "lit";
import type { View } from "../../engine/shown.ts";
import { viewChart } from "../../views/charts/index.ts";
import { gallery, isNetwork } from "../../views/model/gallery.ts";
import { rove } from "../../views/model/targets.ts";
import { TreeDiagram } from "../../views/model/tree.ts";
import { thresholdRemark } from "../../views/model/verdict.ts";
import { Aim } from "../../views/probe/aim.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Subject } from "../../worker/jobs/scores.ts";
import { Latest } from "../../worker/latest.ts";
import type { Feature, Shell } from "../feature.ts";
import { Pointing } from "./pointing.ts";
import { diagramStyles, panelStyles } from "./styles.ts";

export const styles = [panelStyles, diagramStyles];
export const words = ["explain"];

const LANE = 1;
/** A thumbnail's side in CSS pixels. */
const THUMBNAIL = 80;

function table(
  viewer: Viewer,
  { title, header, rows }: Extract<View, { kind: "table" }>,
  pointing: Pointing,
): TemplateResult {
  const { say } = viewer;
  const firstStop = rows.findIndex(({ part }) => part !== null);
  const line = ({ cells: [name, ...cells], strong, part }: (typeof rows)[number], i: number) =>
    html`<tr class="${strong ? "strong" : ""} ${part !== null && pointing.isHeld({ part }) ? "held" : ""}" data-part=${part ?? nothing}>
      <th scope="row">${part === null ? say(name) : html`<button class="term" tabindex=${i === firstStop ? 0 : -1} aria-pressed=${pointing.isHeld({ part })}>${say(name)}</button>`}</th>
      ${cells.map((cell) => html`<td>${say(cell)}</td>`)}
    </tr>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${say(title)}><table class="figures" @keydown=${rove}>
    <thead><tr>${header.map((cell) => html`<th scope="col">${say(cell)}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

/** Scrolls a wide tree to the node that matters, and a long gallery to the part that a step has added. */
function follow(root: ShadowRoot, hasStepped: boolean): void {
  const thumbnails = hasStepped ? root.querySelector(".gallery") : null;
  thumbnails?.scrollTo({ top: thumbnails.scrollHeight });
  const room = root.querySelector(".tree-room:not(:hover, :focus-within)");
  const node = [...(room?.querySelectorAll<HTMLElement>(".node:is(:first-of-type, .on-path, .changed)") ?? [])].at(-1);
  if (node) room?.scrollTo({ left: node.offsetLeft - room.clientWidth / 2 });
}

export function create(shell: Shell): Feature {
  const { workspace } = shell;
  const [aim, pointing] = [Aim.of(shell), new Pointing(shell)];
  const tree = new TreeDiagram(shell, pointing);
  let shown: { views: View[]; of: Subject } | undefined;
  let followed: typeof shown;
  let images: Map<number, ImageData> | undefined;

  const views = new Latest("views", {
    lane: LANE,
    onUpdate(answer, { data, spec, step }) {
      if (shown?.of.data !== data || shown.of.spec !== spec) tree.reset();
      if (shown?.of.spec.algorithm !== spec.algorithm) images = undefined;
      shown = { views: answer, of: { data, spec, step } };
    },
    onChange: shell.update,
  });
  const thumbnails = new Latest("thumbnails", {
    lane: LANE,
    onUpdate(answer) {
      images = answer;
    },
    onChange: shell.update,
  });

  function askForThumbnails(): void {
    const view = shown?.views.find((view) => view.kind === "gallery");
    if (!shown || !view) return;
    const { palette } = shell;
    const { scene, projection, valueRange } = workspace;
    const side = Math.round(THUMBNAIL * devicePixelRatio);
    thumbnails.want({
      ...shown.of,
      parts: view.layers.flat().flatMap(({ part }) => part ?? []),
      regions: { ...projection.viewport(scene.view), width: side, height: side },
      // A neuron's values are not on the target's scale.
      inks: { ...palette.inks(shown.of.data.classes.length, isNetwork(view) ? null : valueRange), tint: [0.2, 0.6] },
    });
  }

  const setter = {
    set: (param: string, value: number) =>
      workspace.drag({ model: { ...workspace.scene.model, [param]: value }, step: null }),
    release: () => workspace.release(),
  };

  function section(view: View): TemplateResult {
    const title = shell.say(view.title);
    const titled = (body: unknown) => html`<section class="view-${view.kind}"><h2>${title}</h2>${body}</section>`;
    switch (view.kind) {
      case "text":
        return titled(view.lines.map((line) => html`<p>${shell.say(line)}</p>`));
      case "table":
        return titled(table(shell, view, pointing));
      case "tree":
        return titled(tree.render(title, view.nodes));
      case "gallery":
        return titled(gallery(shell, view, images, pointing));
      default:
        return html`<section>${viewChart(view, shell.wording, setter)}</section>`;
    }
  }

  function stop(): void {
    views.stop();
    thumbnails.stop();
    shown = undefined;
  }

  return {
    update() {
      pointing.update();
      const { subject } = workspace.fit;
      if (subject) views.want({ ...subject, focus: { ...aim.focus, opened: tree.opened } });
      else stop();
      askForThumbnails();
    },
    panel() {
      const { t } = shell;
      const { subject } = workspace.fit;
      if (views.error) return html`<p class="help">${shell.say(views.error)}</p>`;
      if (!shown)
        return html`<p class="help">${t(subject || !workspace.fit.current ? "explain.waiting" : "explain.noModel")}</p>`;
      const isBehind =
        !views.current && (shown.of.data !== workspace.projection.data || shown.of.spec !== workspace.scene.model);
      const none = html`<section>
        <p>${t(`${shown.of.spec.algorithm}.idea`)}</p>
        <p class="help">${t(workspace.scene.step === null ? "inside.none" : "inside.notYet")}</p>
      </section>`;
      return html`${thresholdRemark(shell)}<div class="views" aria-busy=${isBehind}>${pointing.around(shown.views.length > 0 ? shown.views.map(section) : none)}</div>`;
    },
    frame() {
      if (shown === followed || !views.current) return;
      const hasStepped = shown?.of.step !== followed?.of.step && followed !== undefined;
      followed = shown;
      follow(shell.host.shadowRoot, hasStepped);
    },
    dispose() {
      stop();
      pointing.hold(undefined);
    },
  };
}

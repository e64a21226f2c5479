/** The one picker: every model as a thumbnail of what it makes of the present points. */

import { css, html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Algorithm, Spec } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { takeFocus } from "../../views/focus.ts";
import type { Feature, Shell } from "../feature.ts";
import { ideaOf } from "../model/index.ts";
import { algorithmsOffered, rememberedSpec, rememberModel } from "../model/specs.ts";
import { headline } from "../scores/headline.ts";
import { Thumbnails } from "./thumbnails.ts";

/** What the dialog may be opened with, to do something else than change the scene's model. */
export type OnPick = (spec: Spec) => void;

export const words = ["models"];

export const styles = css`
  dialog.models { width: min(84em, 100vw - 16px); }
  .models .dialog-body { display: block; padding: 8px 10px 0; scroll-padding-bottom: 5em; }
  .model-list { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(8.8em, 29%), 1fr)); gap: 8px 6px; }
  .model-list button { flex-flow: column; align-items: stretch; justify-content: start; gap: 2px; padding: 5px; border-color: transparent; text-align: left; outline-offset: -1px; }
  .model-list [aria-pressed="true"] { color: inherit; }
  .model-list .plot { border-radius: 5px; box-shadow: 0 0 0 1px var(--lab-line); }
  /* A curve is behind its points, and is what there is to compare. */
  .of-curves .points { opacity: 0.35; }
  .model-list b { margin-top: 2px; font-weight: 650; line-height: 1.2; }
  .model-list .help { margin-top: auto; font-variant-numeric: tabular-nums; }
  @media (min-width: 700px) { .models .dialog-body .hint { min-height: 2.6em; } }
  .models .hint { position: sticky; bottom: 0; min-height: 4em; margin-top: 6px; padding: 8px 5px; border-top: 1px solid var(--lab-line); background: var(--lab-surface); }
`;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const { model } = workspace.scene;
  const task = taskOf(workspace.scene);
  const able = algorithmsOffered(workspace);
  const families = able.map(({ family }) => family);
  const algorithms = [...able].sort((a, b) => families.indexOf(a.family) - families.indexOf(b.family));
  const specs = algorithms.map((each) =>
    each.name === model.algorithm ? model : rememberedSpec(workspace, each, task),
  );
  const thumbnails = new Thumbnails(shell, specs);
  let attended: Algorithm | undefined;

  function switchTo(spec: Spec): void {
    if (spec === model) return;
    rememberModel(workspace);
    workspace.edit({ model: spec, step: null });
  }

  function pick(spec: Spec, { target }: Event): void {
    const onPick = shell.ui.dialogInput as OnPick | undefined;
    (target as Element).closest("dialog")?.close();
    (onPick ?? switchTo)(spec);
  }

  function tile(algorithm: Algorithm, i: number) {
    const { element, fit } = thumbnails.plots[i];
    const which = fit.outcome?.test.rows ? "test" : "train";
    const score = fit.outcome && `${t(`plot.${which}`)} ${headline(shell, fit.outcome[which])}`;
    const attend = () => {
      attended = algorithm;
      shell.update();
    };
    return html`<button data-algorithm=${algorithm.name} aria-pressed=${specs[i] === model} ${specs[i] === model ? ref(takeFocus) : nothing}
      @click=${(event: Event) => pick(specs[i], event)} @mouseenter=${attend} @focus=${attend}>
      <div inert>${element}</div>
      <b>${t(`${algorithm.name}.name`)}</b>
      <span class="help">${fit.error ? t("model.unfit") : (score ?? "\u00a0")}</span>
    </button>`;
  }

  function hint(): unknown {
    if (!attended) return nothing;
    const { error } = thumbnails.plots[algorithms.indexOf(attended)].fit;
    return html`<b>${t(`${attended.name}.name`)}</b> ${error ? shell.say(error) : ideaOf(shell, attended)}`;
  }

  return {
    update: () => thumbnails.update(),
    frame() {
      for (const plot of thumbnails.plots) plot.draw();
    },
    dialog: () =>
      html`<div class="model-list ${workspace.projection.isCurve ? "of-curves" : ""}">${algorithms.map(tile)}</div><p class="hint" aria-live="polite">${hint()}</p>`,
    dispose: () => thumbnails.dispose(),
  };
}

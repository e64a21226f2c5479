/** Error against one parameter or two, with the best of them a click away. */

import { css, html, nothing } from "lit";
import { trainingRows } from "../../engine/encode.ts";
import { chartingStyles, errorAxis, progress, refusalNote } from "../../views/charts/charting.ts";
import { chart } from "../../views/charts/index.ts";
import { format } from "../../views/charts/layers.ts";
import { type Option, segmented, select } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";
import { curve, map, settingsInWords } from "./charts.ts";
import { type Knob, knobsOf } from "./knobs.ts";
import { FOLDS, Sweep } from "./sweep.ts";

export const words = ["explain", "evaluate"];
export const styles = [
  chartingStyles,
  css`
    .tune .chart { --chart-height: 22em; }
    .tune .verdict { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; min-height: 2.8em; }
    .tune .verdict p { flex: 1 1 12em; }
  `,
];

/** What a visitor chose to vary, which outlasts a visit to another panel. */
interface Choices {
  count: number;
  /** One that the model lacks gives way to its first free parameter. */
  keys: string[];
}
const choicesOfLab = new WeakMap<Workspace, Choices>();

function edgeNote(viewer: Viewer, sweep: Sweep): unknown {
  const { edges, grid } = sweep;
  if (edges.length === 0 || (sweep.isUnbeaten && sweep.placeInUse === undefined)) return nothing;
  const widen = () => {
    for (const { knob, way } of edges) grid.widen(knob, way);
  };
  return html`<div class="note edge">
    <p>${viewer.t("tune.edge", { names: edges.map(({ knob }) => knob.label) })}</p><button @click=${widen}>${viewer.t("tune.widen")}</button>
  </div>`;
}

function verdict(viewer: Viewer, sweep: Sweep): unknown {
  const { workspace } = viewer;
  const { best, trials, present, isUnbeaten } = sweep;
  if (!sweep.isJudged) return html`<div class="verdict">${progress(viewer, sweep.made / trials.length)}</div>`;
  if (best === undefined) return nothing;
  const [error, now] = [trials[best], present].map((trial) =>
    trial?.crossValidated === undefined ? "–" : format(errorAxis(viewer), trial.crossValidated),
  );
  const said = isUnbeaten
    ? viewer.t("tune.unbeaten", { settings: settingsInWords(viewer, sweep), error: now })
    : viewer.t("tune.best", { settings: settingsInWords(viewer, sweep, best), error, now });
  const isInUse = isUnbeaten && workspace.scene.step === null;
  const use = () =>
    isUnbeaten ? workspace.look({ step: null }) : workspace.edit({ model: sweep.specAt(best), step: null });
  return html`<div class="verdict">
      <p>${said}</p>
      <button class="primary" aria-disabled=${isInUse || nothing} @click=${() => isInUse || use()}>${viewer.t("tune.useBest")}</button>
    </div>
    ${edgeNote(viewer, sweep)}`;
}

/** Says which of the scene's adjustments the errors are under. */
function conditions({ t, workspace }: Viewer): unknown {
  const {
    scene: { threshold, step, data },
  } = workspace;
  const said = [
    ...(threshold !== 0.5 && data.classes.length === 2 ? [t("tune.atThreshold", { threshold })] : []),
    ...(step === null ? [] : [t("tune.paused", { step })]),
  ];
  return said.map((text) => html`<div class="note"><p>${text}</p></div>`);
}

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const sweep = new Sweep(shell);
  const choices = choicesOfLab.get(workspace) ?? { count: 1, keys: [] };
  choicesOfLab.set(workspace, choices);
  /** Those on offer for the present count. */
  let knobs: Knob[] = [];
  let canMap = false;
  const hasRows = () => trainingRows(workspace.projection.data) >= 2;

  function knobMenu(knob: Knob, axis: number) {
    const label = t(sweep.knobs.length === 1 ? "tune.parameter" : axis === 0 ? "tune.across" : "tune.up");
    const options = knobs.map(({ key, label }): Option<string> => [key, label]);
    const choose = (key: string) => {
      choices.keys = sweep.knobs.map((other, i) => (i === axis ? key : other.key === key ? knob.key : other.key));
      shell.update();
    };
    return html`<div class="field-head"><span>${label}</span>${select(label, options, knob.key, choose)}</div>`;
  }

  function setCount(wanted: number) {
    choices.count = wanted;
    shell.update();
  }

  return {
    update() {
      const offered = knobsOf(shell);
      canMap = offered.map.length > 1;
      const count = canMap ? choices.count : 1;
      knobs = count > 1 ? offered.map : offered.curve;
      const free = [...knobs];
      const take = (key: string) => {
        const index = free.findIndex((knob) => knob.key === key);
        return free.splice(Math.max(0, index), 1);
      };
      const swept = [choices.keys[0], choices.keys[1]].slice(0, count).flatMap(take);
      if (swept.length > 0 && hasRows()) sweep.want(swept);
      else sweep.stop();
    },
    panel() {
      if (!hasRows()) return html`<p class="help">${t("tune.fewRows")}</p>`;
      if (sweep.knobs.length === 0)
        return knobs.length > 0 ? html`<div class="verdict">${progress(shell, 0)}</div>` : nothing;
      const isMap = sweep.knobs.length > 1;
      const counts: Option<number>[] = [
        [1, t("tune.one")],
        [2, t("tune.two")],
      ];
      return html`<section>
          ${canMap ? segmented(t("tune.count"), counts, sweep.knobs.length, setCount) : nothing}
          ${sweep.knobs.map(knobMenu)}
        </section>
        <section>
          ${chart(isMap ? map(shell, sweep) : curve(shell, sweep), shell.wording)}
          ${verdict(shell, sweep)} ${conditions(shell)} ${refusalNote(shell, sweep.refusal)}
          <p class="help">${t(isMap ? "tune.mapHelp" : "tune.curveHelp")}</p>
          <p class="help">${t("tune.foldsHelp", { folds: Math.min(FOLDS, trainingRows(workspace.projection.data)) })}</p>
        </section>`;
    },
    dispose: () => sweep.stop(),
  };
}

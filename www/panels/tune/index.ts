/** Error against one parameter or two, with the best of them a click away. */

import { css, html, nothing } from "lit";
import { chart } from "../../charts/index.ts";
import { format } from "../../charts/layers.ts";
import { trainingRows } from "../../engine/encode.ts";
import type { Feature } from "../../lab/features.ts";
import type { Lab } from "../../lab/lab.ts";
import { chartingStyles, errorAxis, progress, refusalNote } from "../charting.ts";
import { type Option, segmented, select } from "../controls.ts";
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

function verdict(lab: Lab, sweep: Sweep): unknown {
  const { best, trials } = sweep;
  if (!sweep.isDone) return html`<div class="verdict">${progress(lab, sweep.made / trials.length)}</div>`;
  if (best === undefined) return nothing;
  const settings = settingsInWords(lab, sweep, sweep.settings(best));
  const error = format(errorAxis(lab), trials[best]?.crossValidated ?? Number.NaN);
  const inUse = sweep.isInUse(best);
  return html`<div class="verdict">
    <p>${lab.t("tune.best", { settings, error })}</p>
    <button class="primary" aria-disabled=${inUse || nothing} @click=${() => inUse || lab.edit({ model: sweep.specAt(best) })}>${lab.t("tune.useBest")}</button>
  </div>`;
}

export function create(lab: Lab): Feature {
  const { t } = lab;
  const sweep = new Sweep(lab);
  let knobs: Knob[] = [];
  let count = 1;
  /** The keys last chosen. One that the model lacks gives way to its first free parameter. */
  let chosen: string[] = [];

  function knobMenu(knob: Knob, axis: number) {
    const label = t(sweep.knobs.length === 1 ? "tune.parameter" : axis === 0 ? "tune.across" : "tune.up");
    const options = knobs.map(({ key, label }): Option<string> => [key, label]);
    const choose = (key: string) => {
      chosen = sweep.knobs.map((other, i) => (i === axis ? key : other.key === key ? knob.key : other.key));
      lab.update();
    };
    return html`<div class="field-head"><span>${label}</span>${select(label, options, knob.key, choose)}</div>`;
  }

  function setCount(wanted: number) {
    count = wanted;
    lab.update();
  }

  return {
    update() {
      knobs = knobsOf(lab);
      const free = [...knobs];
      const take = (key: string) => {
        const index = free.findIndex((knob) => knob.key === key);
        return free.splice(Math.max(0, index), 1);
      };
      const swept = [chosen[0], chosen[1]].slice(0, count).flatMap(take);
      if (swept.length > 0 && trainingRows(lab.projection.data) >= 2) sweep.want(swept);
      else sweep.stop();
    },
    panel() {
      if (sweep.knobs.length === 0) return html`<p class="help">${lab.catalogue && t("tune.fewRows")}</p>`;
      const isMap = sweep.knobs.length > 1;
      const counts: Option<number>[] = [
        [1, t("tune.one")],
        [2, t("tune.two")],
      ];
      return html`<section>
          ${knobs.length > 1 ? segmented(t("tune.count"), counts, sweep.knobs.length, setCount) : nothing}
          ${sweep.knobs.map(knobMenu)}
        </section>
        <section>
          ${chart(isMap ? map(lab, sweep) : curve(lab, sweep), lab.wording)}
          ${verdict(lab, sweep)} ${refusalNote(lab, sweep.refusal)}
          <p class="help">${t(isMap ? "tune.mapHelp" : "tune.curveHelp")}</p>
          <p class="help">${t("tune.foldsHelp", { folds: Math.min(FOLDS, trainingRows(lab.projection.data)) })}</p>
        </section>`;
    },
    dispose: () => sweep.stop(),
  };
}

/** The chart of the Tune panel, alone: a validation curve, or a map of two settings. */
import { html } from "lit";
import { trainingRows } from "../../engine/encode.ts";
import { chartingStyles, progress, refusalNote } from "../../views/charts/charting.ts";
import { chart } from "../../views/charts/index.ts";
import type { Feature, Shell } from "../feature.ts";
import { curve, map } from "../tune/charts.ts";
import { type Knob, knobsOf } from "../tune/knobs.ts";
import { Sweep } from "../tune/sweep.ts";
import { absent } from "./absent.ts";
import { figureOf } from "./name.ts";

export const words = ["explain", "evaluate"];
export const styles = chartingStyles;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const sweep = new Sweep(shell);
  const settings = [...new Set(figureOf(shell.host).settings)].slice(0, 2);
  const hasRows = () => trainingRows(workspace.projection.data) >= 2;
  let offered: Knob[] = [];
  let missing: string[] = [];

  return {
    update() {
      offered = knobsOf(shell)[settings.length > 1 ? "map" : "curve"];
      const named = settings.flatMap((key) => offered.filter((knob) => knob.key === key));
      missing = settings.filter((key) => !named.some((knob) => knob.key === key));
      const swept = settings.length > 0 ? named : offered.slice(0, 1);
      if (swept.length > 0 && missing.length === 0 && hasRows()) sweep.want(swept);
      else sweep.stop();
    },
    stage() {
      const { algorithm } = workspace.scene.model;
      if (!hasRows()) return absent(t("tune.fewRows"));
      if (!workspace.catalogue) return absent(t("explain.waiting"));
      if (offered.length === 0) return absent(t("figure.lacks.tune", { algorithm }));
      if (missing.length > 0)
        return absent(t("figure.lacks.setting", { algorithm, names: missing, known: offered.map(({ key }) => key) }));
      if (sweep.knobs.length === 0) return progress(shell, 0);
      return html`${chart((sweep.knobs.length > 1 ? map : curve)(shell, sweep), shell.wording)} ${refusalNote(shell, sweep.refusal)}`;
    },
    isCurrent: () => sweep.isDone,
    dispose: () => sweep.stop(),
  };
}

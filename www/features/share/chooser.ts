/** The author's choice of an embed's controls, as the words of the `controls` attribute. */
import { html, type TemplateResult } from "lit";
import type { Param } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { type Option, segmented } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Shell } from "../feature.ts";
import { PARTS } from "../figures/kinds.ts";
import { algorithmOf, inEffect, paramCode } from "../model/specs.ts";

/** Undefined for all of them, those of later versions included. */
export type Controls = readonly string[] | undefined;

function ownParams(viewer: Viewer): Option<Param>[] {
  const { workspace } = viewer;
  const { model } = workspace.scene;
  const algorithm = algorithmOf(workspace.catalogue, model);
  if (!algorithm) return [];
  const params = inEffect(algorithm.params, model, taskOf(workspace.scene));
  return params.map((param) => [param, viewer.t(paramCode(viewer, algorithm, param))]);
}

export function presets(viewer: Viewer): Record<"plot" | "slider" | "model" | "all", Controls> {
  const params = ownParams(viewer).map(([param]) => param);
  const isSlid = ({ kind }: Param) => !["choice", "flag", "layers", "model"].includes(kind);
  const first = params.find((param) => isSlid(param) && !param.rare) ?? params.find(isSlid);
  return {
    plot: [],
    slider: first ? [`param:${first.name}`] : ["params"],
    model: ["edit", "tools", "scores", "picker", "params"],
    all: undefined,
  };
}

export const everyControl = ({ features }: Shell): string[] => [
  // Where the Scores panel is, the threshold is in it, and where Inside is, so is the timeline.
  ...PARTS.filter((name) => name !== "threshold" && name !== "timeline"),
  ...features.namesOf("panel"),
  ...features.namesOf("button"),
];

export function chooser(shell: Shell, controls: Controls, onChange: (controls: Controls) => void): TemplateResult {
  const { t } = shell;
  const features = (kind: "panel" | "button") =>
    shell.features.namesOf(kind).map((name): Option<string> => [name, t(`open.${name}`)]);
  const parts = PARTS.map((name): Option<string> => [name, t(`share.control.${name}`)]);
  const singles = ownParams(shell).map(([{ name }, label]): Option<string> => [`param:${name}`, label]);
  const panels = features("panel");
  const buttons = features("button");
  const chosen = controls ?? everyControl(shell);

  const chip = ([name, label]: Option<string>) => {
    const isOn = chosen.includes(name);
    const flip = () => onChange(isOn ? chosen.filter((other) => other !== name) : [...chosen, name]);
    return html`<button class="chip" aria-pressed=${isOn} @click=${flip}>${label}</button>`;
  };
  const group = (label: string, options: Option<string>[]) =>
    html`<div class="field" role="group" aria-label=${label} ?hidden=${options.length === 0}>
      <span class="help">${label}</span><div class="row">${options.map(chip)}</div>
    </div>`;
  const sets = Object.entries(presets(shell));
  const key = (set: Controls) => set && [...set].sort().join();
  const pick = (name: string | undefined) => onChange(sets.find(([other]) => other === name)?.[1]);
  return html`${segmented<string | undefined>(
    t("share.presets"),
    sets.map(([name]) => [name, t(`share.preset.${name}`)]),
    sets.find(([, set]) => key(set) === key(controls))?.[0],
    pick,
  )}
    <details><summary>${t("share.oneByOne")}</summary>
      ${group(t("share.parts"), parts)}
      ${group(t("share.singles"), chosen.includes("params") ? [] : singles)}
      ${group(t("page.panels"), panels)}
      ${group(t("share.buttons"), chosen.includes("header") ? buttons : [])}
    </details>`;
}

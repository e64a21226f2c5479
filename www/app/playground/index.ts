/** What the playground has around its plot. A plot with a few sliders goes without it. */
import { html } from "lit";
import { create as createData } from "../../features/data/index.ts";
import type { Feature } from "../../features/feature.ts";
import { modelPanel } from "../../features/model/index.ts";
import { scores } from "../../features/scores/index.ts";
import { panelStyles } from "../../styles/panels.ts";
import { playgroundStyles } from "../../styles/playground.ts";
import { reservedStyles } from "../../styles/reserved.ts";
import { toolbar } from "../../views/plot/toolbar.ts";
import type { Playground } from "../features.ts";
import { dialog } from "./dialog.ts";
import { header, pages, tabs } from "./header.ts";
import { listenForTables } from "./incoming.ts";

reservedStyles.styleSheet?.replaceSync(`${playgroundStyles}${panelStyles}`);

export function create(lab: Playground): Feature {
  const life = new AbortController();
  listenForTables(lab, life.signal);
  let data: Feature | undefined;

  function tabsAndPanel(): unknown {
    const { panel } = lab.features;
    data = panel === "data" ? (data ?? createData(lab)) : undefined;
    if (!panel) return undefined;
    return html`${tabs(lab)}
      <div class="panel ${panel}" role="group" aria-label=${lab.t(`open.${panel}`)}>${pages(lab)} ${lab.features.render("panel")} ${data?.panel?.()}</div>`;
  }

  return {
    header: () => (lab.shows("header") ? header(lab) : undefined),
    toolbar: () => (lab.shows("tools") ? toolbar(lab) : undefined),
    scoreboard: () => (lab.shows("scores") ? scores(lab) : undefined),
    model: () => modelPanel(lab),
    tabs: tabsAndPanel,
    modal: () => dialog(lab),
    dispose: () => life.abort(),
  };
}

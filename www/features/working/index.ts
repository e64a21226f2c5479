/** The Working panel: the model's formulas with this scene's numbers, for the probe, the latest step and the training. */
import { css, html, nothing, type TemplateResult } from "lit";
import type { View, Working } from "../../engine/shown.ts";
import { viewChart } from "../../views/charts/index.ts";
import { asLatex, equationStyles, equations } from "../../views/formula/equations.ts";
import { mathStyles } from "../../views/math.ts";
import { table } from "../../views/model/table.ts";
import { TreeDiagram } from "../../views/model/tree.ts";
import { thresholdRemark } from "../../views/model/verdict.ts";
import { Aim } from "../../views/probe/aim.ts";
import type { WorkingAnswer } from "../../worker/jobs/explain.ts";
import type { Subject } from "../../worker/jobs/scores.ts";
import { Latest } from "../../worker/latest.ts";
import { place } from "../explain/place.ts";
import { Pointing } from "../explain/pointing.ts";
import { diagramStyles, panelStyles } from "../explain/styles.ts";
import type { Feature, Shell } from "../feature.ts";
import { Lights } from "./lights.ts";

export const words = ["explain", "working", "math"];
export const styles = [
  panelStyles,
  diagramStyles,
  mathStyles,
  equationStyles,
  css`
    .working .heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0 8px; }
    .working h3 { margin: 6px 0 0; font-size: 1em; }
    .working .fold > summary { color: var(--lab-ink); font-weight: 650; overflow-wrap: anywhere; }
    /* A leaf has few sums, and a panel that shrank would scroll the tree from under the pointer. */
    .working .of-node { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; min-height: min(60dvh, 36em); }
    .working .heading button { font-size: 0.92em; }
  `,
];

type Section = keyof Working;

export function create(shell: Shell): Feature {
  const { t, say, workspace } = shell;
  const [aim, pointing, lights] = [Aim.of(shell), new Pointing(shell), new Lights(shell)];
  const tree = new TreeDiagram(shell, pointing);
  let shown: (WorkingAnswer & { of: Subject }) | undefined;
  let copied: { latex: string; isDone: boolean } | undefined;
  /** What the visitor has unfolded or folded, by its place on the page. */
  const folds = new Map<string, boolean>();
  const job = new Latest("working", {
    lane: 1,
    onUpdate: (answer, of) => {
      if (shown?.of.data !== of.data || shown.of.spec !== of.spec) tree.reset();
      shown = { ...answer, of };
    },
    onChange: shell.update,
  });
  aim.begin();

  /** Formulas are typeset only while they are unfolded. */
  function fold(view: Extract<View, { kind: "formulas" }>, key: string): TemplateResult {
    const isOpen = folds.get(key) ?? Boolean(view.unfolded);
    const toggle = (event: Event) => {
      event.preventDefault();
      folds.set(key, !isOpen);
      shell.update();
    };
    return html`<details class="fold" ?open=${isOpen}>
      <summary @click=${toggle}>${say(view.title)}</summary>${isOpen ? equations(shell, view.equations) : nothing}
    </details>`;
  }

  function body(view: View, key: string): unknown {
    const titled = (content: unknown) => html`${view.title ? html`<h3>${say(view.title)}</h3>` : nothing} ${content}`;
    switch (view.kind) {
      case "formulas":
        return view.unfolded === null ? titled(equations(shell, view.equations)) : fold(view, key);
      case "text":
        return titled(view.lines.map((line) => html`<p>${say(line)}</p>`));
      case "table":
        return titled(html`<div class="view-table">${table(shell, view, pointing, "worked")}</div>`);
      case "tree":
        return titled(tree.render(say(view.title), view.nodes));
      case "gallery":
        return nothing;
      default:
        return viewChart(view, shell);
    }
  }

  function copyButton(name: Section, views: View[]): unknown {
    const list = views.flatMap((view) => (view.kind === "formulas" ? view.equations : []));
    if (list.length === 0) return nothing;
    const copy = async () => {
      const latex = asLatex(shell, list);
      const isDone = await navigator.clipboard?.writeText(latex).then(
        () => true,
        () => false,
      );
      copied = { latex, isDone };
      shell.announce(t(isDone ? "working.copied" : "working.copyByHand"));
    };
    const isCopied = copied && copied.latex === asLatex(shell, list);
    return html`<button class="link how-to" aria-label=${t("working.copyWhat", { what: t(`working.${name}`) })} @click=${copy}>${t(isCopied && copied?.isDone ? "working.copied" : "working.copy")}</button>
      ${isCopied && !copied?.isDone ? html`<textarea readonly aria-label=${t("working.copyByHand")} .value=${copied?.latex}></textarea>` : nothing}`;
  }

  function section(name: Section, views: View[], before?: unknown): unknown {
    if (views.length === 0) return nothing;
    const bodies = views.map((view, place) => body(view, `${shown?.of.spec.algorithm} ${name} ${place}`));
    const ofNode = views[0].kind === "tree" ? html`<div class="of-node">${bodies.splice(1)}</div>` : nothing;
    return html`<section data-section=${name}>
      <div class="heading"><h2>${t(`working.${name}`)}</h2>${copyButton(name, views)}</div>
      ${before} ${bodies} ${ofNode}
    </section>`;
  }

  function panel(): TemplateResult {
    const { subject, current } = workspace.fit;
    if (job.error) return html`<p class="help">${say(job.error)}</p>`;
    if (!shown) return html`<p class="help">${t(subject || !current ? "explain.waiting" : "explain.noModel")}</p>`;
    const { of, prediction, update, training, prepared } = shown;
    const isBehind = !job.current && (of.data !== workspace.projection.data || of.spec !== workspace.scene.model);
    const remarks = prepared.map((remark) => html`<p class="help">${say(remark)}</p>`);
    const isStepping = of.step !== null;
    const step = section(
      "update",
      update,
      isStepping ? nothing : html`<p class="help how-to">${t("working.lastStep")}</p>`,
    );
    return html`${thresholdRemark(shell)}
      <div class="views working" aria-busy=${isBehind} @pointerover=${lights.point} @pointerleave=${lights.point}>
        ${pointing.around(html`${isStepping ? step : nothing}
          ${section("prediction", prediction, [aim.cells && place(shell, aim, aim.cells), remarks])}
          ${section("training", training)} ${isStepping ? nothing : step}`)}
      </div>`;
  }

  return {
    update() {
      const { subject } = workspace.fit;
      pointing.update();
      if (subject) return job.want({ ...subject, focus: { ...aim.focus, opened: tree.opened } });
      job.stop();
      shown = undefined;
    },
    panel,
    draw: (context, scale) => lights.draw(context, scale),
    frame: () => lights.show(),
    isCurrent: () => job.current,
    dispose() {
      job.stop();
      aim.end();
      pointing.hold(undefined);
      lights.show(false);
    },
  };
}

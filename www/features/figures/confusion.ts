/** The confusion matrix, alone, with room to name its rows and columns. */
import { css, html } from "lit";
import type { Feature, Shell } from "../feature.ts";
import { confusionMatrix } from "../scores/index.ts";
import { absent } from "./absent.ts";

export const styles = css`
  .matrix { max-height: 40em; }
  .matrix.stale { opacity: 0.45; }
  .matrix .confusion { margin: auto; border-spacing: 3px; font-size: 1em; }
  .matrix .confusion caption { caption-side: top; padding-bottom: 0.6em; color: inherit; font-size: 1em; font-weight: 650; white-space: normal; }
  .matrix .confusion th { padding: 0 0.4em; font-weight: 550; }
  .matrix .confusion th[scope="row"] { text-align: left; }
  .matrix .confusion .class-name { display: none; }
  .matrix .confusion th .unseen { position: static; width: auto; height: auto; margin-left: 0.3em; clip-path: none; white-space: normal; }
  .matrix .confusion td:not(.corner) { width: var(--cell); min-width: 1.8em; height: calc(0.62 * var(--cell)); border-radius: 6px; font-size: clamp(1em, var(--cell) / 4, 1.9em); font-weight: 650; }
  .matrix .confusion td.none { background: var(--lab-ground); }
`;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  return {
    stage() {
      const { outcome, stale, current } = workspace.fit;
      if (workspace.valueRange) return absent(t("figure.needsClasses"));
      if (!outcome) return absent(t(current ? "figure.noModel" : "plot.working"));
      const which = outcome.test.rows > 0 ? "test" : "train";
      const caption = t(`figure.matrix.${which}`, { count: outcome[which].rows });
      const cell = `--cell:min(128px, 100cqw / ${outcome[which].confusion.length + 1.3})`;
      return html`<div class="scroll matrix ${stale ? "stale" : ""}" tabindex="0" role="group" aria-label=${t("scores.matrix")} .style=${cell}>
        ${confusionMatrix(shell, outcome[which], caption)}
      </div>`;
    },
  };
}

/** The gallery of worked examples, book by book. */

import { css, html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { ignoreSecondClick } from "../../views/controls.ts";
import { takeFocus } from "../../views/focus.ts";
import type { Feature, Shell } from "../feature.ts";
import { type Book, EXAMPLES } from "./list.ts";
import { openExample } from "./open.ts";

export const words = ["examples"];

export const styles = css`
  dialog.examples { width: min(62em, 100vw - 16px); }
  .examples .shelf { display: grid; gap: 6px; }
  .examples h3 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px; }
  .examples h3 .help { font-weight: 400; }
  .examples ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 17em), 1fr)); gap: 6px; margin: 0; padding: 0; list-style: none; }
  .examples li button { justify-content: start; gap: 10px; width: 100%; height: 100%; padding: 6px 10px; text-align: left; line-height: 1.25; }
  .examples li button > :last-child { display: grid; gap: 1px; }
  .examples li b { font-weight: 650; }
  .examples .number { flex: none; color: var(--lab-accent); font-size: 1.25em; font-weight: 650; font-variant-numeric: tabular-nums; }
  .examples [aria-current="true"] { border-color: var(--lab-accent); background: var(--wash); }
`;

const SHELVES: readonly (Book | undefined)[] = ["li", "zhou", "mitchell", undefined];

export function create(shell: Shell): Feature {
  const { t, workspace, host } = shell;
  const names = Object.keys(EXAMPLES);
  const focused = names.find((name) => name === workspace.scene.example) ?? names[0];

  async function choose(name: string): Promise<void> {
    ignoreSecondClick(host.shadowRoot);
    host.shadowRoot.querySelector("dialog")?.close();
    await openExample(shell, name);
    shell.plot.element.focus({ preventScroll: true });
  }

  function card(name: string): TemplateResult {
    const number = EXAMPLES[name].place?.[1];
    return html`<li><button data-example=${name} aria-current=${name === workspace.scene.example} ${name === focused ? ref(takeFocus) : nothing} @click=${() => shell.attempt(() => choose(name))}>
      ${number ? html`<span class="number">${number}</span>` : nothing}
      <span><b>${t(`example.${name}`)}</b> <span class="help">${t(`example.${name}.about`)}</span></span>
    </button></li>`;
  }

  const shelf = (book: Book | undefined) => html`<section class="shelf">
    <h3>${t(`examples.${book ?? "classic"}`)} <span class="help">${t(`examples.${book ?? "classic"}.about`)}</span></h3>
    <ul>${names.filter((name) => EXAMPLES[name].place?.[0] === book).map(card)}</ul>
  </section>`;

  return {
    dialog: () =>
      html`<p>${t("examples.intro")}</p>
        ${workspace.lesson ? html`<p class="note">${t("examples.leavesLesson")}</p>` : nothing} ${SHELVES.map(shelf)}`,
  };
}

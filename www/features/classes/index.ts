/** The Classes dialog: rename, recolour, add and remove. Each change is an edit that can be undone. */
import { css, html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Label, Message } from "../../engine/types.ts";
import { COLOURS } from "../../scene/classes.ts";
import { addClass, MAX_CANVAS_CLASSES, nextClass, removeClass } from "../../scene/edits.ts";
import { iconButton, ignoreSecondClick } from "../../views/controls.ts";
import { icon } from "../../views/icons.ts";
import { swatch } from "../../views/marks.ts";
import type { Feature, Shell } from "../feature.ts";
import { labelFor, recoloured, renamed } from "./edits.ts";

export const words = ["classes"];

export const styles = css`
  dialog.classes { width: min(27em, 100vw - 16px); margin-top: min(12vh, 90px); max-height: 80dvh; }
  .classes ul { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; margin: 0; padding: 0; list-style: none; }
  .classes li { display: grid; grid-template-columns: minmax(0, 1fr) auto auto; align-items: center; gap: 4px 10px; padding-bottom: 10px; border-bottom: 1px solid var(--lab-line); }
  .classes li input { width: 100%; font-weight: 600; }
  .classes li > .help { min-width: 5.2em; text-align: end; font-variant-numeric: tabular-nums; }
  .classes li :is(.looks, .note) { grid-column: 1 / -1; }
  .classes .looks { display: flex; }
  .classes .looks button { flex: 0 1 calc(var(--target) + 8px); min-width: 0; padding: 0; }
  .classes .looks .swatch { width: 1.5em; height: 1.5em; }
  .classes .add-class { justify-self: start; }
`;

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const root = shell.host.shadowRoot;
  /** The classes as they were first listed. A renamed one keeps its line, though it may now sort elsewhere. */
  let listed: Label[] = [];
  let refused: { line: number; message: Message } | undefined;
  const classes = () => workspace.scene.data.classes;

  /** The brush stays with its class. */
  function edit(changes: Parameters<typeof workspace.edit>[0], brush = shell.brush): void {
    refused = undefined;
    workspace.edit(changes);
    if (shell.brush !== brush) shell.set({ brushClass: Math.max(0, classes().indexOf(brush)) });
  }

  function rename(line: number, text: string): void {
    const from = listed[line];
    refused = undefined;
    try {
      const to = labelFor(workspace.scene.data, from, text);
      listed[line] = to;
      if (to !== from) edit(renamed(workspace.scene, from, to), shell.brush === from ? to : shell.brush);
    } catch (error) {
      if (!isMessage(error)) throw error;
      refused = { line, message: error };
    }
    shell.update();
  }

  function add(): void {
    const label = nextClass(workspace.scene.data);
    edit({ data: addClass(workspace.scene.data) }, label);
    requestAnimationFrame(() => root.querySelector<HTMLInputElement>(".classes li:last-child input")?.select());
  }

  function remove(line: number): void {
    ignoreSecondClick(root);
    root.querySelector<HTMLElement>(".add-class")?.focus();
    edit({ data: removeClass(workspace.scene.data, listed[line]) });
  }

  function item(label: Label, line: number): TemplateResult {
    const { palette } = shell;
    const { data } = workspace.scene;
    const own = palette.lookOf(data.classes.indexOf(label));
    const choice = (colour: string, look: number) =>
      html`<button class="quiet" title=${t(`colour.${colour}`)} aria-label=${t(`colour.${colour}`)} aria-pressed=${look === own}
        @click=${() => look === own || edit({ data: recoloured(workspace.scene.data, listed[line], look) })}>${swatch(look, palette.colourOf(look))}</button>`;
    const onChange = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      rename(line, input.value);
      input.value = `${listed[line]}`;
    };
    return html`<li>
      <input aria-label=${t("classes.name", { label })} autocomplete="off" .value=${`${label}`} @change=${onChange} />
      <span class="help">${t("scores.points", { count: data.y.filter((other) => other === label).length })}</span>
      ${iconButton("clear", t("classes.remove", { label }), () => remove(line), { disabled: listed.length <= 2 })}
      ${refused?.line === line ? html`<p class="note refusal" role="alert">${shell.say(refused.message)}</p>` : nothing}
      <div class="looks" role="group" aria-label=${t("classes.colour", { label })}>${COLOURS.map(choice)}</div>
    </li>`;
  }

  return {
    dialog() {
      listed = [...new Set([...listed.filter((label) => classes().includes(label)), ...classes()])];
      if (listed.length === 0) return html`<p>${t("classes.none")}</p>`;
      const isFull = listed.length >= MAX_CANVAS_CLASSES;
      return html`<ul>${listed.map(item)}</ul>
        <button class="add-class" aria-disabled=${isFull || nothing} @click=${() => isFull || add()}>${icon("plus")}${t("tools.addClass")}</button>
        <p class="help">${t("classes.help")}</p>`;
    },
  };
}

/** Text with a button that copies it. */
import { css, html, type TemplateResult } from "lit";
import type { Viewer } from "../../views/viewer.ts";

/** Mail and chat programs may cut a link that is longer than this. */
export const SAFE_LENGTH = 2000;

export const copierStyles = css`
  .copyable { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 6px; }
  .copyable input { color: var(--lab-muted); font-family: ui-monospace, monospace; font-size: 0.92em; text-overflow: ellipsis; }
  .copyable .help { grid-column: 1 / -1; color: var(--lab-accent); }
`;

export class Copier {
  readonly #viewer: Viewer;
  /** What was last copied, and whether the browser allowed it. */
  #copied: [text: string, isDone: boolean] | undefined;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
  }

  field(label: string, text: string, isMain = false): TemplateResult {
    const { t, update } = this.#viewer;
    const [copied, isDone] = this.#copied ?? [];
    const copy = async ({ currentTarget }: Event) => {
      ((currentTarget as Element).previousElementSibling as HTMLInputElement).select();
      try {
        await navigator.clipboard.writeText(text);
        this.#copied = [text, true];
      } catch {
        this.#copied = [text, false];
      }
      update();
    };
    return html`<div class="copyable">
      <input readonly aria-label=${label} .value=${text}
        @focus=${({ target }: Event) => (target as HTMLInputElement).select()} />
      <button class=${isMain ? "primary" : ""} aria-label=${t("share.copyWhat", { what: label })} @click=${copy}>${t("share.copy")}</button>
      <span class="help" role="status">${copied === text ? t(isDone ? "share.copied" : "share.copyByHand") : ""}</span>
    </div>`;
  }
}

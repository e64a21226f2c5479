/** Text with a button that copies it. */
import { html, type TemplateResult } from "lit";
import type { Viewer } from "../../views/viewer.ts";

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

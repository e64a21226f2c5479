/** The frame of the open dialog. */
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Shell } from "../../features/feature.ts";
import { iconButton } from "../../views/controls.ts";

/** The dialog has no owner until it has been rendered into the page. */
const showModal = (dialog?: Element) =>
  queueMicrotask(() => dialog?.isConnected && (dialog as HTMLDialogElement).showModal());

export function dialog(lab: Shell): unknown {
  const name = lab.ui.dialog;
  if (!name) return nothing;
  const close = ({ currentTarget }: Event) => (currentTarget as Element).closest("dialog")?.close();
  return html`<dialog class=${name} aria-labelledby="dialog-title" ${ref(showModal)} @close=${() => lab.set({ dialog: undefined, dialogInput: undefined })}>
    <div class="dialog-head"><h2 id="dialog-title">${lab.t(`open.${name}`)}</h2>${iconButton("close", lab.t("page.close"), close)}</div>
    <div class="dialog-body">${lab.features.render("dialog")}</div>
  </dialog>`;
}

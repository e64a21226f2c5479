/** A button that opens a short list of actions. One menu is open at a time. */
import { html, type TemplateResult } from "lit";
import type { Viewer } from "./viewer.ts";

export interface Menu {
  /** Also its class. */
  name: string;
  label: string;
  /** What the button shows. */
  face: unknown;
  /** Buttons and links. One marked `data-stays` may be pressed again and again. */
  items: unknown;
}

export function menu(viewer: Viewer, { name, label, face, items }: Menu): TemplateResult {
  const isOpen = viewer.ui.menu === name;
  // The items are about to be hidden, and would take the keyboard's focus with them.
  const close = ({ currentTarget }: Event) => {
    (currentTarget as Element).closest(".menu")?.querySelector("button")?.focus({ preventScroll: true });
    viewer.set({ menu: undefined });
  };
  const onKey = (event: KeyboardEvent) => {
    if (!isOpen || event.key !== "Escape") return;
    event.preventDefault();
    close(event);
  };
  const onBlur = ({ currentTarget, relatedTarget }: FocusEvent) =>
    isOpen &&
    relatedTarget &&
    !(currentTarget as Element).contains(relatedTarget as Node) &&
    viewer.set({ menu: undefined });
  const onChoice = {
    capture: true,
    handleEvent: (event: Event) => isOpen && !(event.target as Element).closest("[data-stays]") && close(event),
  };
  return html`<div class="menu ${name}" @keydown=${onKey} @focusout=${onBlur}>
    <button class="quiet" title=${label} aria-label=${label} aria-expanded=${isOpen} @click=${() => viewer.set({ menu: isOpen ? undefined : name })}>${face}</button>
    <div class="items" role="group" aria-label=${label} @click=${onChoice}>${items}</div>
  </div>`;
}

/** The browser ends full screen by itself: for Escape, which it keeps from the page, and for a file picker. */
import type { Lab } from "../lab/lab.ts";
import { fillScreen } from "./enter.ts";

/**
 * If a dialog or a file picker was the cause, the mode goes on, and the next click or key fills the screen again.
 * Otherwise the mode ends. Neither reveals the regions.
 */
export function followFullScreen(lab: Lab, signal: AbortSignal): void {
  const { host } = lab;
  /** Whether the last thing that the visitor did was in a dialog, or opened a file picker. */
  let isAside = false;
  let isInterrupted = false;

  function before(event: Event): void {
    const isPicking = (event.composedPath()[0] as Element).matches("input[type=file]");
    isAside = isPicking || lab.ui.dialog !== undefined;
  }

  function after(event: Event): void {
    if (!isInterrupted || isAside || !lab.ui.projector || (event as KeyboardEvent).key === "Escape") return;
    isInterrupted = false;
    fillScreen(lab);
  }

  function onChange(): void {
    if (host.matches(":fullscreen")) return;
    isInterrupted = isAside || lab.ui.dialog !== undefined;
    if (!isInterrupted) lab.set({ projector: false });
    // The Escape that was meant for the code never reached it.
    else if (lab.ui.dialog === "qr") host.shadowRoot.querySelector("dialog")?.close();
  }

  for (const type of ["click", "keydown"]) {
    const target = lab.ownsPage ? document : host;
    target.addEventListener(type, before, { signal, capture: true });
    target.addEventListener(type, after, { signal });
  }
  host.addEventListener("fullscreenchange", onChange, { signal });
}

/** The browser ends full screen by itself: for Escape, which it keeps from the page, and for a file picker. */
import type { Shell } from "../feature.ts";
import { fillScreen } from "./enter.ts";

/**
 * If a dialog or a file picker was the cause, the mode goes on, and the next click or key fills the screen again.
 * Otherwise the mode ends. Neither reveals the regions.
 */
export function followFullScreen(shell: Shell, signal: AbortSignal): void {
  const { host } = shell;
  /** Whether the last thing that the visitor did was in a dialog, or opened a file picker. */
  let isAside = false;
  let isInterrupted = false;

  function before(event: Event): void {
    const isPicking = (event.composedPath()[0] as Element).matches("input[type=file]");
    isAside = isPicking || shell.ui.dialog !== undefined;
  }

  function after(event: Event): void {
    if (!isInterrupted || isAside || !shell.ui.projector || (event as KeyboardEvent).key === "Escape") return;
    isInterrupted = false;
    fillScreen(shell);
  }

  function onChange(): void {
    if (host.matches(":fullscreen")) return;
    isInterrupted = isAside || shell.ui.dialog !== undefined;
    if (!isInterrupted) shell.set({ projector: false });
    // The Escape that was meant for the code never reached it.
    else if (shell.ui.dialog === "qr") host.shadowRoot.querySelector("dialog")?.close();
  }

  for (const type of ["click", "keydown"]) {
    const target = shell.ownsPage ? document : host;
    target.addEventListener(type, before, { signal, capture: true });
    target.addEventListener(type, after, { signal });
  }
  host.addEventListener("fullscreenchange", onChange, { signal });
}

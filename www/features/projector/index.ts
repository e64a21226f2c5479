/** Projector mode: the plot as large as it can be, the regions hidden until asked for, and a key for each move. */

import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { takeFocus } from "../../views/focus.ts";
import type { Feature, Shell } from "../feature.ts";
import { followFullScreen } from "./full-screen.ts";
import { type Key, type Shortcut, shortcuts } from "./shortcuts.ts";

export { styles } from "./styles.ts";
export const words = ["teaching"];

const TEXT_FIELDS = "textarea, input:not([type=range], [type=checkbox], [type=radio])";
const ARROW_USERS = `${TEXT_FIELDS}, select, input[type=range], input[type=radio], [role=slider], [role=grid]`;

export function create(shell: Shell): Feature {
  const { host, t } = shell;
  const listening = new AbortController();
  const { signal } = listening;
  const isFullScreen = () => host.matches(":fullscreen");

  const hasCursor = () => [shell.plot, ...shell.features.plots].some(({ cursor }) => cursor);
  /** Whether the focused control has its own use for the arrows. */
  const keepsArrows = () => host.shadowRoot.activeElement?.matches(ARROW_USERS) || hasCursor();

  function onKey(event: KeyboardEvent): void {
    const path = event.composedPath();
    const isTaken = (path[0] as Element).matches(TEXT_FIELDS) || (event.key.startsWith("Arrow") && keepsArrows());
    // Many keyboards type brackets with AltGr or Option.
    const isCommand = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
    if (!(shell.ownsPage || isFullScreen() || path.includes(host))) return;
    if (event.defaultPrevented || isCommand || isTaken) return;
    const found = shortcuts(shell)
      .flatMap(({ keys }) => keys)
      .find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
    if (!found?.act || (shell.ui.dialog && !(shell.ui.dialog === "qr" && found.key === "Q"))) return;
    event.preventDefault();
    found.act();
  }

  document.addEventListener("keydown", onKey, { signal });
  // Removing a focused control fires `focusout` in the middle of a render.
  for (const type of ["focusin", "focusout"])
    host.shadowRoot.addEventListener(type, () => queueMicrotask(shell.update), { signal });
  followFullScreen(shell, signal);

  const button = ({ key, cap, name, act }: Key, label?: string) =>
    html`<button class="quiet" title=${name} aria-label=${label ? nothing : name} aria-keyshortcuts=${key} aria-disabled=${!act || nothing} @click=${() => act?.()}>
      <kbd class=${key.startsWith("Arrow") && keepsArrows() ? "taken" : ""} aria-hidden="true">${cap}</kbd>${label}
    </button>`;
  const item = ({ label, keys }: Shortcut) =>
    keys.length === 1
      ? button(keys[0], label)
      : html`<span class="pair">${keys.map((key) => button(key))}${label}</span>`;

  return {
    classes: () => (hasCursor() ? [] : ["no-cursor"]),
    aside: () =>
      html`<div class="shortcuts" role="group" tabindex="-1" aria-label=${t("projector.keys")} ${ref(takeFocus)}>${shortcuts(shell).map(item)}</div>`,
    dispose() {
      listening.abort();
      if (isFullScreen()) void document.exitFullscreen();
      if (shell.ui.projector) return;
      if (shell.ui.dialog === "qr") shell.set({ dialog: undefined });
      queueMicrotask(() => host.shadowRoot.querySelector<HTMLElement>(".actions > button")?.focus());
    },
  };
}

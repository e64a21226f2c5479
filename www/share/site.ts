/** What the element does when it is the whole page. */
import { css, html } from "lit";
import type { Feature } from "../lab/features.ts";
import type { Lab } from "../lab/lab.ts";
import { iconButton } from "../panels/controls.ts";
import type { Scene } from "../scene/scene.ts";
import { Keeper } from "./keeper.ts";
import { recall, store } from "./storage.ts";

const PREFERENCES = ["lang", "theme"] as const;

let keeper: Keeper | undefined;

/** In a frame the site is an embed like any other, which takes its attributes from the address. */
function becomeEmbed({ host, signal }: Lab, query: URLSearchParams): void {
  host.removeAttribute("page");
  host.setAttribute("fill", "");
  for (const name of ["controls", ...PREFERENCES]) {
    const value = query.get(name) ?? (name === "lang" ? navigator.language : null);
    if (value !== null) host.setAttribute(name, value);
  }
  const follow = () => location.hash && host.setAttribute("state", location.hash);
  addEventListener("hashchange", follow, { signal });
  follow();
}

function keepPreferences({ host, signal }: Lab, query: URLSearchParams): void {
  for (const name of PREFERENCES) {
    const value = query.get(name) ?? recall(name);
    if (value) host.setAttribute(name, value);
  }
  const observer = new MutationObserver(() => {
    for (const name of PREFERENCES) store(name, host.getAttribute(name) ?? "");
  });
  observer.observe(host, { attributeFilter: [...PREFERENCES] });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Settles what the first picture is of. `present` is the scene that this may replace. */
export async function openSite(lab: Lab, present: Scene): Promise<void> {
  const query = new URLSearchParams(location.search);
  if (window.top !== window || query.has("controls")) return becomeEmbed(lab, query);
  keepPreferences(lab, query);
  await lab.needWords(words);
  keeper = new Keeper(lab);
  await keeper.open(present);
}

export const words = ["share"];

export const styles = css`
  .note.site { padding-block: 2px; }
  .note.site button:not(.square) { min-height: 24px; padding-block: 0; }
`;

export function create(lab: Lab): Feature {
  const { t } = lab;
  let isWarningDismissed = false;
  const dismiss = () => {
    isWarningDismissed = true;
    lab.update();
  };
  /** The banner goes, and must not take the keyboard's focus with it. */
  const leaving = (action: () => unknown) => () => {
    lab.plot.element.focus({ preventScroll: true });
    action();
  };
  return {
    update() {
      const language = lab.wording.language === "zh" ? "zh-CN" : "en";
      const { documentElement } = document;
      if (documentElement.lang !== language) documentElement.lang = language;
      documentElement.style.colorScheme = lab.host.getAttribute("theme") ?? "";
    },
    banner() {
      if (keeper?.isVisiting && !lab.ui.projector) {
        return html`<div class="note site" role="status">
          <p>${t("site.visiting")}</p>
          <button @click=${leaving(() => keeper?.goBack())}>${t("site.back")}</button>
          <button title=${t("site.adoptHelp")} @click=${leaving(() => keeper?.adopt())}>${t("site.adopt")}</button>
        </div>`;
      }
      if (!keeper?.isUnsaved || !lab.history.canUndo || isWarningDismissed) return undefined;
      return html`<div class="note site" role="status">
        <p>${t("site.unsaved")}</p>${iconButton("close", t("page.dismiss"), leaving(dismiss))}
      </div>`;
    },
  };
}

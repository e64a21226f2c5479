/** What the element does when it is the whole page. */
import { css, html, nothing } from "lit";
import type { Feature } from "../lab/features.ts";
import type { Lab } from "../lab/lab.ts";
import { iconButton } from "../panels/controls.ts";
import { Keeper } from "../saved/keeper.ts";
import { Opener } from "../saved/opener.ts";
import type { Work } from "../scene/history.ts";
import type { Scene } from "../scene/scene.ts";
import { recall, store } from "./storage.ts";

const PREFERENCES = ["lang", "theme"] as const;

/** By the lab's signal, which is new each time that the element joins the page. */
const keepers = new WeakMap<AbortSignal, { keeper: Keeper; opener: Opener }>();

export function saved(lab: Lab): { keeper: Keeper; opener: Opener } {
  const known = keepers.get(lab.signal);
  if (known) return known;
  const keeper = new Keeper(lab);
  keepers.set(lab.signal, { keeper, opener: new Opener(lab, keeper) });
  return saved(lab);
}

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
  await saved(lab).opener.start(present);
}

export const words = ["share"];

export const styles = css`
  .note.site { padding-block: 2px; }
  .note.site button:not(.square) { min-height: 24px; padding-block: 0; }
`;

export function create(lab: Lab): Feature {
  const { t } = lab;
  const { keeper, opener } = saved(lab);
  /** The work whose warning has been dismissed. */
  let dismissedFor: Work | undefined;
  const dismiss = () => {
    dismissedFor = lab.work;
    lab.update();
  };
  const adopt = () => {
    lab.work.kind = "own";
    keeper.keep();
  };
  /** The banner goes, and must not take the keyboard's focus with it. */
  const leaving = (action: () => unknown) => () => {
    lab.plot.element.focus({ preventScroll: true });
    action();
  };
  return {
    update() {
      keeper.watch();
      const language = lab.wording.language === "zh" ? "zh-CN" : "en";
      const { documentElement } = document;
      if (documentElement.lang !== language) documentElement.lang = language;
      documentElement.style.colorScheme = lab.host.getAttribute("theme") ?? "";
    },
    banner() {
      const { obstacle } = keeper;
      if (obstacle && dismissedFor !== lab.work) {
        return html`<div class="note site" role="status">
          <p>${t(`site.${obstacle}`)}</p>
          ${obstacle === "unasked" ? html`<button @click=${leaving(() => keeper.keep())}>${t("site.store")}</button>` : nothing}
          ${iconButton("close", t("page.dismiss"), leaving(dismiss))}
        </div>`;
      }
      if (lab.work.kind !== "link" || opener.ownPieces.length === 0 || lab.ui.projector) return undefined;
      return html`<div class="note site" role="status">
        <p>${t("site.visiting")}</p>
        <button @click=${leaving(() => opener.visit())}>${t("site.back")}</button>
        <button title=${t("site.adoptHelp")} @click=${leaving(adopt)}>${t("site.adopt")}</button>
      </div>`;
    },
    sources: () =>
      keeper.pieces.length === 0
        ? undefined
        : html`<button aria-haspopup="dialog" @click=${() => lab.set({ dialog: "recent" })}>${t("open.recent")}</button>`,
  };
}

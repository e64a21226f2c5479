/** What the element does when it is the whole page. */
import { css, html, nothing } from "lit";
import { isOfflineFile, siteUrl } from "../../engine/assets.ts";
import type { Work } from "../../scene/history.ts";
import type { Scene } from "../../scene/scene.ts";
import { iconButton } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import { recall, store } from "../../workspace/saved/storage.ts";
import type { Feature, Shell } from "../feature.ts";
import { Keeper } from "./keeper.ts";
import { Opener } from "./opener.ts";
import { phoneStyles } from "./phone.ts";
import { invitation, welcomeStyles } from "./welcome.ts";

const PREFERENCES = ["lang", "theme"] as const;

/** By the workspace's signal, which is new each time that the element joins the page. */
const keepers = new WeakMap<AbortSignal, { keeper: Keeper; opener: Opener }>();

export function saved(viewer: Viewer): { keeper: Keeper; opener: Opener } {
  const known = keepers.get(viewer.workspace.signal);
  if (known) return known;
  const keeper = new Keeper(viewer);
  keepers.set(viewer.workspace.signal, { keeper, opener: new Opener(viewer, keeper) });
  return saved(viewer);
}

/** In a frame the site is an embed like any other, which takes its attributes from the address. */
function becomeEmbed({ host, workspace }: Viewer, query: URLSearchParams): void {
  const { signal } = workspace;
  host.removeAttribute("page");
  host.setAttribute("fill", "");
  for (const name of ["controls", "figure", ...PREFERENCES]) {
    const value = query.get(name) ?? (name === "lang" ? navigator.language : null);
    if (value !== null) host.setAttribute(name, value);
  }
  const follow = () => location.hash && host.setAttribute("state", location.hash);
  addEventListener("hashchange", follow, { signal });
  follow();
}

function keepPreferences({ host, workspace }: Viewer, query: URLSearchParams): void {
  const { signal } = workspace;
  for (const name of PREFERENCES) {
    const value = query.get(name) ?? recall(name);
    if (value) host.setAttribute(name, value);
  }
  const observer = new MutationObserver(() => {
    const address = new URL(location.href);
    for (const name of PREFERENCES) {
      store(name, host.getAttribute(name) ?? "");
      // Or a reload would undo the visitor's choice.
      if (address.searchParams.get(name) !== host.getAttribute(name)) address.searchParams.delete(name);
    }
    history.replaceState(history.state, "", address);
  });
  observer.observe(host, { attributeFilter: [...PREFERENCES] });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Settles what the first picture is of. `present` is the scene that this may replace. */
export async function openSite(viewer: Viewer, present: Scene): Promise<void> {
  const query = new URLSearchParams(location.search);
  if (window.top !== window || query.has("controls") || query.has("figure")) return becomeEmbed(viewer, query);
  keepPreferences(viewer, query);
  await viewer.needWords(words);
  await saved(viewer).opener.start(present);
}

export const words = ["share"];

const noteStyles = css`
  .note.site { padding-block: 2px; }
  .note.site button:not(.square) { min-height: 24px; padding-block: 0; }
`;

export const styles = [noteStyles, phoneStyles, welcomeStyles];

export function create(shell: Shell): Feature {
  const { t, workspace } = shell;
  const { keeper, opener } = saved(shell);
  const invite = invitation(shell);
  /** The work whose warning has been dismissed. */
  let dismissedFor: Work | undefined;
  const dismiss = () => {
    dismissedFor = workspace.work;
    shell.update();
  };
  const adopt = () => {
    workspace.work.kind = "own";
    keeper.keep();
  };
  /** The banner goes, and must not take the keyboard's focus with it. */
  const leaving = (action: () => unknown) => () => {
    shell.plot.element.focus({ preventScroll: true });
    action();
  };
  return {
    update() {
      keeper.watch();
      const language = shell.wording.language === "zh" ? "zh-CN" : "en";
      const { documentElement } = document;
      if (documentElement.lang !== language) documentElement.lang = language;
      documentElement.style.colorScheme = shell.host.getAttribute("theme") ?? "";
    },
    banner() {
      const { obstacle } = keeper;
      if (obstacle && dismissedFor !== workspace.work) {
        return html`<div class="note site" role="status">
          <p>${t(`site.${obstacle}`)}</p>
          ${obstacle === "unasked" ? html`<button @click=${leaving(() => keeper.keep())}>${t("site.store")}</button>` : nothing}
          ${iconButton("close", t("page.dismiss"), leaving(dismiss))}
        </div>`;
      }
      if (workspace.work.kind !== "link" || opener.ownPieces.length === 0 || shell.ui.projector) return invite();
      return html`<div class="note site" role="status">
        <p>${t("site.visiting")}</p>
        <button @click=${leaving(() => opener.visit())}>${t("site.back")}</button>
        <button title=${t("site.adoptHelp")} @click=${leaving(adopt)}>${t("site.adopt")}</button>
      </div>`;
    },
    menu: () => [
      keeper.pieces.length === 0
        ? nothing
        : html`<button class="quiet" aria-haspopup="dialog" @click=${() => shell.set({ dialog: "recent" })}>${t("open.recent")}</button>`,
      isOfflineFile()
        ? nothing
        : html`<a href=${new URL(`article/${shell.wording.language === "zh" ? "zh" : "index"}.html`, siteUrl()).href}>${t("site.article")}</a>`,
    ],
  };
}

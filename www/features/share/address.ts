/** The copy of the site that links and snippets point to. */
import { html, nothing } from "lit";
import { isOfflineFile } from "../../engine/assets.ts";
import { recall, store } from "../../workspace/saved/storage.ts";
import type { Shell } from "../feature.ts";

export const isLocal = ({ protocol, hostname }: URL) =>
  protocol === "file:" || /^(localhost|127\..*|\[::1\])$/.test(hostname);

/** A web address as people type one. Without a scheme it is https, and without a file's name it is a folder. */
export function readAddress(typed: string): URL | undefined {
  const text = typed.trim().replace(/^\/\//, "");
  const hasScheme = /^[a-z][\w+-]*:(?!\d)/i.test(text);
  let site: URL;
  try {
    site = new URL(hasScheme ? text : `https://${text}`);
  } catch {
    return undefined;
  }
  const isHost = /^([\w-]+\.)+[\w-]+$|^\[/.test(site.hostname) || (hasScheme && /^[\w-]+$/.test(site.hostname));
  if (!/^https?:$/.test(site.protocol) || !isHost || site.username || site.password) return undefined;
  if (!/(\/|\.html?)$/.test(site.pathname)) site.pathname += "/";
  site.hash = "";
  return site;
}

/** For an embed, which leaves its host's storage alone, the address lasts as long as the page. */
const typedIn = new WeakMap<Element, string>();

export class Address {
  readonly #shell: Shell;
  readonly #first: string;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#first = typedIn.get(shell.host) ?? (shell.ownsPage ? recall("address") : null) ?? "";
  }

  get #typed(): string {
    return typedIn.get(this.#shell.host) ?? this.#first;
  }

  get #isAsked(): boolean {
    return isLocal(this.#shell.site) || (isOfflineFile() && !this.#shell.host.hasAttribute("site"));
  }

  get #given(): URL | undefined {
    return this.#isAsked ? readAddress(this.#typed) : undefined;
  }

  get site(): URL {
    return this.#given ?? this.#shell.site;
  }

  /** Whether `boundary-lab.js` is known to be beside the site's page. */
  get hasScript(): boolean {
    if (this.#given) return !this.#given.pathname.endsWith("/offline.html");
    return !isOfflineFile() || this.#shell.host.hasAttribute("site");
  }

  field(): unknown {
    const shell = this.#shell;
    if (!this.#isAsked) return nothing;
    const isRefused = this.#typed !== "" && !this.#given;
    const onInput = ({ target }: Event) => {
      typedIn.set(shell.host, (target as HTMLInputElement).value.trim());
      if (shell.ownsPage && (this.#given || this.#typed === "")) store("address", this.#typed);
      shell.update();
    };
    return html`<label class="note">
        <p>${shell.t(isLocal(shell.site) ? "share.local" : "share.oneFile")}</p>
        <input inputmode="url" autocapitalize="off" spellcheck="false" placeholder="https://example.org/lab/" .value=${this.#first} aria-invalid=${isRefused} @input=${onInput} />
      </label>
      ${isRefused ? html`<p class="help" role="status">${shell.t("share.badAddress")}</p>` : nothing}`;
  }
}

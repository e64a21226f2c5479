/** What a browser that is too old for the playground shows in its place. */
import { languageOf, loadPacks, wordsOf } from "../views/words.ts";

/** The last that browsers gained of the things the playground needs. */
export const isTooOld = (): boolean =>
  !CSS.supports("(container-type: size) and (height: 1dvh)") || !("CompressionStream" in globalThis);

export class TooOld extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });

  async connectedCallback(): Promise<void> {
    const inherited = this.hasAttribute("page") ? undefined : this.closest("[lang]")?.getAttribute("lang");
    const language = languageOf(inherited || navigator.language);
    await loadPacks(language, ["page"]);
    const message = document.createElement("p");
    message.style.margin = "2em";
    message.textContent = wordsOf(language)["page.tooOld"];
    this.#root.replaceChildren(message);
  }
}

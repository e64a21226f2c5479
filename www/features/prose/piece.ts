/** What the three elements of prose share: finding their group, and telling the author of a mistake. */
import { type CSSResult, css } from "lit";
import { EngineError, isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { createWording } from "../../engine/wording.ts";
import { isSameJson } from "../../scene/scene.ts";
import { type Group, groups } from "../../views/group.ts";
import type { Viewer } from "../../views/viewer.ts";
import { BASE_PACKS, languageOf, loadPacks, wordsOf } from "../../views/words.ts";

export const WORDS = ["figures", "refusals"];

const mistakeStyles = css`
  mark { padding: 0 0.3em; border-radius: 4px; background: #fde7e4; color: #8c1d18; font: 0.8em system-ui, sans-serif; }
  mark:empty { display: none; }
`;

export abstract class Piece {
  readonly element: HTMLElement;
  readonly #note = document.createElement("mark");
  #mistake: Message | undefined;
  protected isNear = false;

  constructor(element: HTMLElement, styles: CSSResult) {
    this.element = element;
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles, mistakeStyles].flatMap(({ styleSheet }) => styleSheet ?? []);
    root.replaceChildren(document.createElement("slot"), this.#note);
  }

  /** Its own `group`, or that of the step around it. */
  get groupName(): string {
    return this.element.closest("[group]")?.getAttribute("group") ?? "";
  }

  get group(): Group | undefined {
    return groups.get(this.groupName);
  }

  setNear(isNear: boolean): void {
    this.isNear = isNear;
    this.refresh();
  }

  refresh(): void {
    const { group, groupName: name } = this;
    const viewer = group?.speaker;
    if (group && viewer && group.awaited.length === 0) this.attempt(() => this.show(group, viewer));
    else this.rest();
    if (!this.isNear || viewer) return;
    if (group) [...group.members][0].wake();
    else if (document.readyState !== "loading") {
      const params = { name, tag: this.element.localName };
      this.#tell(new EngineError(name ? "prose.noGroup" : "prose.unnamedGroup", params));
    }
  }

  dispose(): void {}

  /** Brings the element up to date with its running group. Throws an `EngineError` for a mistake in its attributes. */
  protected abstract show(group: Group, viewer: Viewer): void;

  /** Called instead while the group has no scene to show. */
  protected rest(): void {}

  protected required(attribute: string): string {
    const value = this.element.getAttribute(attribute)?.trim();
    if (!value) throw new EngineError("prose.missing", { attribute, tag: this.element.localName });
    return value;
  }

  protected attempt(action: () => void): void {
    try {
      action();
      this.#tell(undefined);
    } catch (error) {
      if (!isMessage(error)) throw error;
      this.#tell(error);
    }
  }

  /** A mistake is shown where it was written and in the figure, and reported once. */
  #tell(error: Message | undefined): void {
    const mistake = error && { code: error.code, params: error.params };
    if (isSameJson(mistake, this.#mistake)) return;
    this.#mistake = mistake;
    this.#note.textContent = "";
    if (mistake) void this.#report(mistake);
  }

  async #report(mistake: Message): Promise<void> {
    const viewer = this.group?.speaker;
    const language = languageOf(this.element.closest("[lang]")?.getAttribute("lang") || navigator.language);
    await Promise.all([loadPacks(language, [...BASE_PACKS, ...WORDS]), viewer?.needWords(WORDS)]);
    if (mistake !== this.#mistake || !this.#note.isConnected) return;
    const message = createWording(language, wordsOf(language)).say(mistake);
    const event = { bubbles: true, composed: true, detail: { message, ...mistake } };
    this.#note.textContent = message;
    if (viewer) viewer.refuse(mistake);
    else this.element.dispatchEvent(new CustomEvent("error", event));
  }
}

/** `<boundary-word>`: words that set part of the scene when they are pressed. */
import { css } from "lit";
import { changedFields } from "../../scene/changes.ts";
import { isSameJson } from "../../scene/scene.ts";
import type { Group } from "../../views/group.ts";
import { Driver } from "./driver.ts";
import { WORDS } from "./piece.ts";
import { valueAt } from "./settings.ts";
import { Step } from "./step.ts";

const styles = css`
  :host { border-radius: 3px; text-decoration: underline; text-decoration-style: dashed; text-decoration-thickness: 1px; text-underline-offset: 0.25em; cursor: pointer; }
  :host(:hover), :host([aria-pressed="true"]) { background: #7f8fc033; }
  :host([aria-pressed="true"]) { text-decoration-style: solid; }
`;

export class Word extends Driver {
  readonly #life = new AbortController();

  constructor(element: HTMLElement) {
    super(element, styles);
    const { signal } = this.#life;
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      element.click();
    };
    element.setAttribute("role", "button");
    element.tabIndex = 0;
    element.addEventListener("click", () => void this.#press(), { signal });
    element.addEventListener("keydown", onKey, { signal });
  }

  override dispose(): void {
    this.#life.abort();
  }

  protected show(group: Group): void {
    const holds = this.changesIn(group).every(([path, value]) => isSameJson(valueAt(group.workspace, path), value));
    if (this.element.getAttribute("aria-pressed") !== String(holds))
      this.element.setAttribute("aria-pressed", String(holds));
  }

  async #press(): Promise<void> {
    this.setNear(true);
    const { group } = this;
    while (group?.awaited.length) await Promise.all(group.awaited);
    const viewer = group?.speaker;
    if (!group || !viewer) return;
    const { workspace } = group;
    // The words of a paragraph are about that paragraph's scene.
    Step.around(this.element, group)?.enter(group);
    const before = workspace.scene;
    this.attempt(() => workspace.edit(changedFields(workspace.scene, this.changesIn(group))));
    if (workspace.scene === before) return;
    await viewer.needWords(WORDS);
    viewer.announce(viewer.t("prose.shown", { words: this.element.textContent?.trim() ?? "" }));
  }
}

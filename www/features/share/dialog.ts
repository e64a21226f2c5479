/** The Share dialog: a link, a file, and snippets with a preview. */

import { css, html, nothing, type TemplateResult } from "lit";
import { isMessage } from "../../engine/error.ts";
import type { Message } from "../../engine/types.ts";
import { sceneToFragment } from "../../scene/link.ts";
import { plain, type Scene } from "../../scene/scene.ts";
import { download } from "../../views/download.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Feature, Shell } from "../feature.ts";
import { Address } from "./address.ts";
import { Copier, copierStyles, SAFE_LENGTH } from "./copier.ts";
import { Embedding } from "./embedding.ts";
import { openSceneFile } from "./open.ts";
import { SCENE_FILE } from "./snippets.ts";

interface State {
  /** Undefined while it is being made, and null if the scene is too large. */
  fragment?: string | null;
  refusal?: Message;
}

class Sharing implements Feature {
  readonly #shell: Shell;
  readonly #workspace: Workspace;
  readonly #address: Address;
  readonly #copier: Copier;
  readonly #embedding: Embedding;
  /** The workspace's scene, which the preview starts from, and the scene that is shared: the one that the preview shows. */
  #scene: Scene | undefined;
  #shared: Scene | undefined;
  readonly #state: State = {};

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#workspace = shell.workspace;
    this.#address = new Address(shell);
    this.#copier = new Copier(shell);
    this.#embedding = new Embedding(shell, this.#address, this.#copier, (scene) => this.#share(scene));
  }

  update(): void {
    const { scene } = this.#workspace;
    if (scene === this.#scene) return;
    this.#scene = scene;
    this.#state.fragment = undefined;
    this.#share(scene);
  }

  isCurrent(): boolean {
    return this.#state.fragment !== undefined;
  }

  dispose(): void {
    this.#embedding.preview.dispose();
  }

  dialog(): unknown {
    const [embedding, { fragment }] = [this.#embedding, this.#state];
    if (fragment === undefined || !this.#shared) return nothing;
    const packed = fragment ?? undefined;
    return html`<div class="ways">${this.#lesson()} ${this.#link(packed)} ${this.#file()} ${embedding.render(this.#shared, packed)}</div>
      ${embedding.preview.render(this.#scene, embedding.options, embedding.widths(packed), this.#previewHead())}`;
  }

  #share(scene: Scene): void {
    this.#shared = scene;
    void sceneToFragment(scene)
      .catch(() => null)
      .then((fragment) => scene === this.#shared && this.#set({ fragment }));
  }

  #previewHead(): TemplateResult {
    const { t } = this.#shell;
    const { scene } = this.#workspace;
    if (this.#shared === scene) return html`<span class="help" aria-hidden="true">${t("share.preview")}</span>`;
    const reset = () => {
      const { element } = this.#embedding.preview;
      if (element) element.scene = scene;
      this.#share(scene);
    };
    return html`<span class="help">${t("share.changed")} <button class="link" @click=${reset}>${t("share.unchange")}</button></span>`;
  }

  #set(changes: Partial<State>): void {
    Object.assign(this.#state, changes);
    this.#shell.update();
  }

  #lesson(): unknown {
    const { t } = this.#shell;
    const run = this.#workspace.lesson;
    if (!run || run.trial) return nothing;
    const share = () => this.#shell.set({ dialog: "sendLesson", dialogInput: run });
    return html`<div class="note"><p>${t("share.sceneOnly")}</p><button @click=${share}>${t("open.sendLesson")}</button></div>`;
  }

  #link(fragment: string | undefined): TemplateResult {
    const { t } = this.#shell;
    const link = Object.assign(new URL(this.#address.site), { hash: fragment }).href;
    return html`<section>
      <h3>${t("share.link")}</h3>
      ${
        fragment
          ? html`${this.#copier.field(t("share.link"), link, true)}
            <p class="help">${link.length > SAFE_LENGTH ? t("share.long", { count: link.length }) : t("share.linkHelp")}</p>
            ${this.#workspace.work.isPrivate ? html`<div class="note"><p>${t("share.private")}</p></div>` : nothing}`
          : html`<div class="note"><p>${t("link.tooLarge")}</p></div>`
      }
      ${this.#address.field()}
    </section>`;
  }

  #file(): TemplateResult {
    const { t, say } = this.#shell;
    const { refusal } = this.#state;
    const save = () =>
      download(
        SCENE_FILE,
        new Blob([JSON.stringify(plain(this.#shared ?? this.#workspace.scene))], { type: "application/json" }),
      );
    const pick = ({ currentTarget }: Event) => ((currentTarget as Element).nextElementSibling as HTMLElement).click();
    return html`<section>
      <h3>${t("share.file")}</h3>
      <div class="row">
        <button @click=${save}>${t("share.save")}</button>
        <button @click=${pick}>${t("share.open")}</button>
        <input type="file" accept=".json,application/json" hidden @change=${({ target }: Event) => this.#open(target as HTMLInputElement)} />
      </div>
      ${refusal ? html`<div class="note refusal" role="alert"><p>${say(refusal)}</p></div>` : html`<p class="help">${t("share.fileHelp")}</p>`}
    </section>`;
  }

  async #open(input: HTMLInputElement): Promise<void> {
    const shell = this.#shell;
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    try {
      await openSceneFile(shell, file);
    } catch (refusal) {
      if (!isMessage(refusal)) throw refusal;
      this.#set({ refusal });
      shell.report(refusal);
    }
  }
}

export const create = (shell: Shell): Feature => new Sharing(shell);

export const words = ["share", "embedding"];

const dialogStyles = css`
  dialog.share { width: min(82em, 100vw - 16px); }
  .share .ways, .share section, .share .preview { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 7px; }
  .share .ways { gap: 12px; }
  .share section + section { padding-top: 10px; border-top: 1px solid var(--lab-line); }
  .share .preview { padding: 8px 10px 10px; border-radius: 10px; background: var(--lab-ground); }
  .share .preview > .help { min-height: 24px; line-height: 24px; }
  .share label.note { font-size: 0.92em; }
  .share label.note input { flex: 1 1 100%; }
  .share .unready { min-height: calc(var(--target) + 1.5em); }
  /* They are in the window, where an element starts, but take no room and cannot be seen. */
  .share .gauges, .share .gauges > * { position: fixed; top: 0; left: 0; max-width: none; visibility: hidden; }
  @media (width >= 860px) {
    .share .dialog-body { grid-template: minmax(0, 1fr) / 27em minmax(0, 1fr); gap: 0; padding: 0; overflow: hidden; }
    .share .ways { padding: 12px 16px 16px; overflow-y: auto; scrollbar-width: thin; }
    .share .preview { padding: 8px 14px 14px; border-left: 1px solid var(--lab-line); border-radius: 0; overflow-y: auto; scrollbar-width: thin; }
  }
`;

export const styles = [dialogStyles, copierStyles];

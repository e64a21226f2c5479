/** Ties a panel to the plot: whatever in it has `data-part` or `data-row` shows there when pointed at. */
import { html, type TemplateResult } from "lit";
import type { Holder, Target } from "../../views/model/targets.ts";
import { Probe } from "../../views/probe/probe.ts";
import type { Shell } from "../feature.ts";

function targetOf(event: Event): Target | undefined {
  const { part, row } = (event.target as Element).closest<HTMLElement>("[data-part], [data-row]")?.dataset ?? {};
  return part || row ? { part: part ? Number(part) : undefined, row: row ? Number(row) : undefined } : undefined;
}

/** Hovering or focusing shows a target for the moment. A click or a tap holds it, until the next one. */
export class Pointing implements Holder {
  readonly #shell: Shell;
  #held: Target | undefined;
  /** Rows are told by index, which holds for as long as no row comes or goes. */
  #seen: { ids: readonly number[]; algorithm: string } | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  isHeld({ part, row }: Target): boolean {
    return this.#held !== undefined && this.#held.part === part && this.#held.row === row;
  }

  /** Lets go of a part that the viewer has dropped, as it does for another model or step, and of a row that is no longer a term. */
  update(): void {
    const probe = Probe.of(this.#shell, this.#shell.plot);
    const { ids } = this.#shell.workspace.scene.data;
    const { algorithm } = this.#shell.workspace.scene.model;
    const isAlike = ids === this.#seen?.ids && algorithm === this.#seen.algorithm;
    const isTerm = (row?: number) => isAlike && probe.reading?.explanation?.terms.some((term) => term.row === row);
    this.#seen = { ids, algorithm };
    if (this.#held?.row !== undefined && !isTerm(this.#held.row)) this.#held = undefined;
    if (!isTerm(probe.pointedRow)) probe.pointedRow = undefined;
    if (this.#held?.part !== undefined && this.#shell.ui.part === undefined) this.#held = undefined;
  }

  hold(target: Target | undefined): void {
    this.#held = target;
    this.#show(target);
    this.#shell.update();
  }

  around(content: unknown): TemplateResult {
    // A row is seen with the part that is held, since that may be why the row is listed.
    const enter = (event: Event) => {
      const target = targetOf(event);
      this.#show(target ? { ...target, part: target.part ?? this.#held?.part } : this.#held);
    };
    const leave = () => this.#show(this.#held);
    const click = (event: Event) => {
      const target = targetOf(event);
      if (target) this.hold(this.isHeld(target) ? undefined : target);
    };
    const key = (event: KeyboardEvent) => event.key === "Escape" && this.hold(undefined);
    return html`<div class="explaining" @pointerover=${enter} @pointerleave=${leave} @focusin=${enter} @focusout=${leave}
      @click=${click} @keydown=${key}>${content}</div>`;
  }

  #show({ part, row }: Target = {}): void {
    const probe = Probe.of(this.#shell, this.#shell.plot);
    if (part === this.#shell.ui.part && row === probe.pointedRow) return;
    probe.pointedRow = row;
    // Removing a focused button fires `focusout` in the middle of a render, which would miss this change.
    this.#shell.set({ part });
    queueMicrotask(this.#shell.update);
  }
}

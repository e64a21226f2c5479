/** A tree as a diagram. Its keys are those of any tree widget. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { TreeNode } from "../../engine/shown.ts";
import { classSwatch } from "../marks.ts";
import type { Viewer } from "../viewer.ts";
import type { Holder } from "./targets.ts";
import { shortLabels } from "./tree-labels.ts";
import { type Layout, layOut, type Placed } from "./tree-layout.ts";
import { valueColour } from "./verdict.ts";

/** Sizes in em: a node's share of the width, and the least before scrolling; its height; the gap for its label. */
const SLOT = 4.6;
const TIGHT_SLOT = 3.5;
/** A slot widens, up to a point, so that no number in a label is cut short. */
const [LETTER, LABEL_MARGIN, WIDEST_SLOT] = [0.46, 0.6, 6];
const BOX = 2.75;
const GAP = 2.3;
/** A label with more letters than the first is set smaller, and with more than the second takes two lines. */
const NARROW_LABEL = 7;
const SHORT_LABEL = 10;

const winnerOf = ({ scores }: TreeNode) => scores.indexOf(Math.max(...scores));

export class TreeDiagram {
  readonly #viewer: Viewer;
  readonly #pointing: Holder;
  /** The parts that the visitor opened (true) or folded (false). */
  readonly #chosen = new Map<number, boolean>();
  readonly #resizes: ResizeObserver;
  #width = 6;
  #laidOut: [readonly TreeNode[], Layout] | undefined;
  #focused: number | undefined;

  constructor(viewer: Viewer, pointing: Holder) {
    this.#viewer = viewer;
    this.#pointing = pointing;
    this.#resizes = new ResizeObserver(([{ target, contentRect }]) => {
      const em = Number.parseFloat(getComputedStyle(target).fontSize);
      this.#width = Math.max(2, Math.floor(contentRect.width / em / SLOT) || this.#width);
      this.#layOutAgain();
    });
  }

  /** Forgets what was opened and folded: another tree numbers its nodes differently. */
  reset(): void {
    this.#chosen.clear();
  }

  /** The nodes whose branches the engine is to send, since of a large tree it sends only some. */
  get opened(): number[] {
    return [...this.#chosen].flatMap(([part, isOpen]) => (isOpen ? part : []));
  }

  render(title: string, nodes: readonly TreeNode[]): TemplateResult {
    const { t } = this.#viewer;
    if (this.#laidOut?.[0] !== nodes) this.#laidOut = [nodes, layOut(nodes, this.#width, this.#chosen)];
    const { placed, slots, levels } = this.#laidOut[1];
    const labels = shortLabels(this.#viewer.wording, placed);
    const longest = Math.max(...labels.map(({ length }) => length));
    const gap = longest > SHORT_LABEL ? GAP + 1.2 : GAP;
    const pieces = [
      ...labels.flatMap((label) => label.split(" ")),
      ...placed.map(({ node }) => `n = ${this.#viewer.say(node.rows)}`),
    ];
    const needed = LETTER * Math.max(...pieces.map(({ length }) => length)) + LABEL_MARGIN;
    const tight = Math.max(TIGHT_SLOT, Math.min(needed, WIDEST_SLOT));
    const height = levels * (BOX + gap) - gap + 1;
    const stop = placed.find(({ node }) => node.part === this.#focused) ?? placed[0];
    const edge = ({ parent, x, depth, node }: Placed) => {
      if (!parent) return nothing;
      const [from, to] = [depth * (BOX + gap) - gap, depth * (BOX + gap)];
      return svg`<path class=${node.onPath ? "on-path" : ""} stroke-width=${1.2 + 6 * (node.rows / (nodes[0].rows || 1))}
        d="M${parent.x} ${from}C${parent.x} ${from + 0.9} ${x} ${from + 0.2} ${x} ${from + 1.3}V${to}" />`;
    };
    return html`<div class="scroll tree-room" ${ref(this.#watch)}>
        <div class="tree ${slots > this.#width ? "crowded" : ""} ${longest > NARROW_LABEL ? "wordy" : ""}" role="tree" aria-label=${title} .style=${`min-width:${slots * tight}em;height:${height}em;--box:${BOX}em`}>
          <svg viewBox="0 0 ${slots} ${height}" preserveAspectRatio="none" aria-hidden="true">${placed.map(edge)}</svg>
          ${repeat(
            placed,
            ({ node }) => node.part,
            (entry, i) => this.#node(entry, labels[i], slots, gap, entry === stop),
          )}
        </div>
      </div>
      <p class="help how-to">${t("inside.tree.help")} ${placed.some(({ hidden }) => hidden) ? t("inside.tree.folded") : nothing}</p>`;
  }

  readonly #watch = (element?: Element): void => {
    if (element) this.#resizes.observe(element);
    else this.#resizes.disconnect();
  };

  #layOutAgain(): void {
    this.#laidOut = undefined;
    this.#viewer.update();
  }

  #node(entry: Placed, label: string, slots: number, gap: number, isTabStop: boolean): TemplateResult {
    const viewer = this.#viewer;
    const { t, say, palette, ui } = viewer;
    const { node, parent, children, hidden, depth, x, room } = entry;
    const [isLeaf, isValue, winner] = [node.column === null, viewer.workspace.valueRange !== null, winnerOf(node)];
    const tone = isValue ? valueColour(viewer, node.scores[0]) : palette.classColour(winner);
    const answer = isValue ? say(node.scores[0]) : say(winner, "class");
    const outcome = isValue ? answer : `${answer} ${say(node.scores[winner], "percent")}`;
    const description = [
      parent && `${say(parent.node.column)} ${say(node.branch)}`,
      t("inside.node", { rows: node.rows, outcome }),
      !isLeaf && t("inside.node.tests", { column: node.column }),
      hidden && t("inside.node.hidden", { count: hidden }),
      node.onPath && t("inside.node.onPath"),
    ]
      .filter(Boolean)
      .join(" · ");
    const flags = { leaf: isLeaf, "on-path": node.onPath, changed: node.changed, pointed: ui.part === node.part };
    const classes = Object.entries(flags).flatMap(([name, on]) => (on ? name : []));
    const share = (score: number, i: number) =>
      html`<i .style=${isValue ? `flex:1;background:${tone}` : `flex:${score};background:${palette.classColour(i)}`}></i>`;
    const siblings = parent?.children ?? [entry];
    return html`<div class="node ${classes.join(" ")}" .style=${`left:${(100 * x) / slots}%;top:${depth * (BOX + gap)}em;width:${(100 * room) / slots}%;--tone:${tone}`}>
      ${label ? html`<span class="branch" aria-hidden="true">${label}</span>` : nothing}
      <div class="box" role="treeitem" data-part=${node.part} tabindex=${isTabStop ? 0 : -1} title=${description}
        aria-level=${depth + 1} aria-setsize=${siblings.length} aria-posinset=${siblings.indexOf(entry) + 1}
        aria-expanded=${isLeaf ? nothing : children.length > 0} aria-selected=${this.#pointing.isHeld({ part: node.part })}
        @focus=${() => this.#remember(entry)} @click=${() => this.#click(entry)} @keydown=${(event: KeyboardEvent) => this.#key(event, entry)}>
        <b>${isLeaf && !isValue ? classSwatch(palette, winner) : nothing}${isLeaf ? answer : say(node.column)}</b>
        <small>n = ${say(node.rows)}</small>
        <span class="shares">${node.scores.map(share)}</span>
        <span class="unseen">${description}</span>
        ${hidden ? html`<span class="more">+${say(hidden)}</span>` : nothing}
      </div>
    </div>`;
  }

  #remember({ node }: Placed): void {
    this.#focused = node.part;
  }

  #setOpen(entry: Placed, isOpen: boolean): void {
    this.#chosen.set(entry.node.part, isOpen);
    for (let above = entry.parent; above; above = above.parent) this.#chosen.set(above.node.part, true);
    this.#layOutAgain();
  }

  /** The first click on a node holds it, and opens it if it was folded. The second folds it. */
  #click(entry: Placed): void {
    if (entry.node.column === null) return;
    if (entry.children.length === 0) this.#setOpen(entry, true);
    else if (entry.parent && this.#pointing.isHeld({ part: entry.node.part })) this.#setOpen(entry, false);
  }

  #key(event: KeyboardEvent, entry: Placed): void {
    const box = event.currentTarget as HTMLElement;
    const placed = this.#laidOut?.[1].placed ?? [];
    const index = placed.findIndex(({ node }) => node.part === entry.node.part);
    const go = (to: Placed | undefined) =>
      box.closest(".tree")?.querySelector<HTMLElement>(`[data-part="${to?.node.part}"]`)?.focus();
    const isOpen = entry.children.length > 0;
    const actions: Record<string, () => void> = {
      ArrowDown: () => go(placed[index + 1]),
      ArrowUp: () => go(placed[index - 1]),
      ArrowRight: () => (isOpen || !entry.hidden ? go(entry.children[0]) : this.#setOpen(entry, true)),
      ArrowLeft: () => (isOpen ? this.#setOpen(entry, false) : go(entry.parent)),
      Home: () => go(placed[0]),
      End: () => go(placed.at(-1)),
      Enter: () => box.click(),
      " ": () => box.click(),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }
}

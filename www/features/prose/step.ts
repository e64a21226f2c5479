/** `<boundary-step>`: a passage that sets the scene while the reader is at it, whichever way they came. */
import { css } from "lit";
import { carriedOver } from "../../scene/annotation.ts";
import { changedFields } from "../../scene/changes.ts";
import { isSameJson, type Scene } from "../../scene/scene.ts";
import { settled } from "../../scene/settle.ts";
import type { Group } from "../../views/group.ts";
import { Driver } from "./driver.ts";

const styles = css`
  :host { display: block; }
  :host([hidden]) { display: none; }
`;

/** A figure whose top is above this share of the window may be pinned there, over the prose. */
const PINNED_ABOVE = 0.25;

const steps = new Set<Step>();

/** For each group: the step that scrolling last reached, the one that is showing, and the author's scene under both. */
const progress = new WeakMap<Group, { reached?: Step; entered?: Step; authored: Scene }>();

/** How far down the window a step begins to count: halfway through what the figures leave free. */
function readingLine({ members }: Group, step: DOMRect): number {
  const { scrollTop, scrollHeight } = document.scrollingElement ?? document.documentElement;
  // The last steps of a page may never rise any higher.
  if (scrollTop > 0 && scrollTop + innerHeight >= scrollHeight - 1) return innerHeight;
  const covered = [...members]
    .map(({ host }) => host.getBoundingClientRect())
    .filter(({ top, left, right }) => top < PINNED_ABOVE * innerHeight && left < step.right && right > step.left);
  return (Math.min(innerHeight, Math.max(0, ...covered.map(({ bottom }) => bottom))) + innerHeight) / 2;
}

/** The last step in the page's order that has risen past the reading line. */
function reachedIn(group: Group): Step | undefined {
  const passed = [...steps].filter((step) => {
    const [box] = step.group === group ? step.element.getClientRects() : [];
    return box && box.top < readingLine(group, box);
  });
  const follows = (a: Step, b: Step) => a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_PRECEDING;
  return passed.sort((a, b) => (follows(a, b) ? 1 : -1)).at(-1);
}

/** The author's scene with these changes. The reader's own points stay in it, unless the step brings others. */
function withChanges(group: Group, fields: Partial<Scene>): { baseline: Scene; scene: Scene } {
  const { workspace, baseline: before, authoredOrFirst: authored } = group;
  const changed = { ...settled(authored, { ...authored, ...fields }), ...fields };
  if (changed.data !== before.data && !isSameJson(changed.data, before.data))
    return { baseline: changed, scene: changed };
  const { data, source } = workspace.scene;
  return {
    baseline: { ...changed, data: before.data },
    scene: { ...changed, data, source, annotation: carriedOver(changed.annotation, before.data, data) },
  };
}

function showChanged(group: Group, fields: Partial<Scene>): void {
  group.workspace.release();
  const { baseline, scene } = withChanges(group, fields);
  group.baseline = baseline;
  group.workspace.look(scene);
}

function followGroup(group: Group): void {
  if (!group.speaker || group.awaited.length > 0) return;
  const [before, reached, authored] = [progress.get(group), reachedIn(group), group.authoredOrFirst];
  const isSameScene = before?.authored === authored;
  if (isSameScene && before.reached === reached) return;
  const entered = isSameScene ? before.entered : undefined;
  progress.set(group, { reached, entered, authored });
  if (reached) reached.enter(group);
  else {
    progress.set(group, { authored });
    if (entered) showChanged(group, {});
    else group.notify();
  }
}

export function followScroll(): void {
  for (const group of new Set([...steps].flatMap((step) => step.group ?? []))) followGroup(group);
}

export class Step extends Driver {
  /** The author's scene that this step was last placed among the others for. */
  #placedFor: Scene | undefined;
  #own: { scene: Scene; from: unknown[] } | undefined;

  constructor(element: HTMLElement) {
    super(element, styles);
    steps.add(this);
  }

  static around(element: Element, group: Group): Step | undefined {
    return [...steps].findLast((step) => step.group === group && step.element.contains(element));
  }

  /** Each step changes the author's scene and not the step before, so the way that the reader came makes no difference. */
  enter(group: Group): void {
    const now = progress.get(group) ?? { authored: group.authoredOrFirst };
    if (now.entered === this) return;
    progress.set(group, { ...now, entered: this });
    this.attempt(() => showChanged(group, changedFields(group.authoredOrFirst, this.changesIn(group))));
  }

  /** The scene that it would show if the reader came to it now; undefined if they are at it. */
  sceneAhead(group: Group): Scene | undefined {
    if (progress.get(group)?.entered === this) return undefined;
    const from = [group.authoredOrFirst, group.baseline.data, group.workspace.scene.data];
    if (!this.#own?.from.every((part, i) => part === from[i])) {
      const { scene } = withChanges(group, changedFields(group.authoredOrFirst, this.changesIn(group)));
      this.#own = { scene, from };
    }
    return this.#own.scene;
  }

  /** Whether its own attributes are in order. If not, it says so itself. */
  isSound(group: Group): boolean {
    return this.tried(group).changes !== undefined;
  }

  override dispose(): void {
    steps.delete(this);
    queueMicrotask(followScroll);
  }

  protected show(group: Group): void {
    // This is called in the midst of a change, which must end before another begins.
    if (this.#placedFor !== group.authoredOrFirst) queueMicrotask(() => followGroup(group));
    this.#placedFor = group.authoredOrFirst;
    if (progress.get(group)?.entered !== this) this.element.removeAttribute("aria-current");
    else if (!this.element.hasAttribute("aria-current")) this.element.setAttribute("aria-current", "step");
    this.changesIn(group);
  }
}

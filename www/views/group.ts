/** What linked elements share: one workspace, and the scene that their author gave it. An unlinked element is a group of one. */
import type { Scene } from "../scene/scene.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Viewer } from "./viewer.ts";

export interface Member extends Viewer {
  readonly isRunning: boolean;
  /** Starts it, though it may be far from the screen. */
  wake(): void;
  /** Its scenes that are on their way. */
  readonly awaited: ReadonlySet<Promise<void>>;
}

/** The groups that have a member in the page, by name. */
export const groups = new Map<string, Group>();
/** Each is called when anything about the group of this name may have changed. */
export const groupWatchers = new Set<(name: string) => void>();

export class Group {
  readonly workspace: Workspace;
  /** The elements that are in the page, in the order in which they came. */
  readonly members = new Set<Member>();
  name: string | undefined;
  authored: Scene | undefined;
  /** What Reset returns to: the author's scene, as changed by the paragraph that the reader has reached. */
  baseline: Scene;
  readonly #first: Scene;

  constructor(scene: Scene) {
    this.workspace = new Workspace(scene);
    this.baseline = this.#first = scene;
  }

  get authoredOrFirst(): Scene {
    return this.authored ?? this.#first;
  }

  get awaited(): Promise<void>[] {
    return [...this.members].flatMap(({ awaited }) => [...awaited]);
  }

  /** The one that speaks for all, to screen readers and in the prose. */
  get speaker(): Viewer | undefined {
    return [...this.members].find(({ isRunning }) => isRunning);
  }

  join(member: Member, name: string | undefined): void {
    this.members.add(member);
    this.name = name;
    if (name) groups.set(name, this);
    this.notify();
  }

  leave(member: Member): void {
    if (!this.members.delete(member)) return;
    if (this.members.size === 0) {
      this.workspace.stop();
      groups.delete(this.name ?? "");
    }
    this.notify();
  }

  notify(): void {
    if (this.name) for (const watcher of groupWatchers) watcher(this.name);
  }
}

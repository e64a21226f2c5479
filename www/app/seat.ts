/** An element's place in a group: the lab that it has there, and the scenes that its page gives it. */
import { isMessage } from "../engine/error.ts";
import type { Language } from "../engine/wording.ts";
import type { Host } from "../features/feature.ts";
import { completeScene } from "../scene/complete.ts";
import type { Work } from "../scene/history.ts";
import type { Scene } from "../scene/scene.ts";
import { Group, groups } from "../views/group.ts";
import { freshDesk, succeed } from "../workspace/desk.ts";
import { Lab } from "./lab.ts";

/** What a seat needs of its element. */
interface Sitter {
  update(): void;
  start(): void;
  stop(): void;
  /** Whether a picture has been shown, to which Undo could lead back. */
  hasShown(): boolean;
}

const seats = new WeakMap<Element, Seat>();

export class Seat {
  /** A new one for each group and each figure. */
  lab: Lab;
  readonly #host: Host;
  readonly #sitter: Sitter;
  readonly #awaited = new Set<Promise<void>>();
  /** Counts the scenes that the page has given, so that one which is slow to open never replaces a newer one. */
  #given = 0;

  constructor(host: Host, sitter: Sitter) {
    this.#host = host;
    this.#sitter = sitter;
    this.lab = this.#labIn(new Group(completeScene({})));
    seats.set(host, this);
  }

  /** The scenes that are on their way, to this element or to one that it is linked to. */
  get awaited(): Promise<void>[] {
    return [...this.#awaited, ...this.lab.group.awaited];
  }

  /** The first element with a name founds that group on its own workspace. */
  join(name: string | undefined): void {
    const [own, linked] = [this.lab.group, groups.get(name ?? "")];
    if (linked) this.renew(linked);
    this.lab.group.join(this.lab, name);
    this.#inherit(own);
  }

  /** The others keep the workspace, and this element takes a copy of the scene with it. */
  leave(): void {
    const { group, workspace } = this.lab;
    group.leave(this.lab);
    const [other] = group.members;
    if (!other) return;
    const { authored, baseline } = group;
    this.renew(Object.assign(new Group(workspace.scene), { authored, baseline }));
    // A scene that is still on its way was meant for them too.
    const heir = seats.get(other.host) as Seat;
    if (this.#awaited.size > 0) heir.await(Promise.all(this.#awaited).then(() => heir.#inherit(this.lab.group)));
  }

  /** Goes on with a new lab. */
  renew(group = this.lab.group): void {
    const before = this.lab;
    const { isRunning } = before;
    this.#sitter.stop();
    before.detach();
    this.lab = this.#labIn(group);
    this.lab.set({ notice: before.ui.notice });
    if (group.members.delete(before)) group.members.add(this.lab);
    if (isRunning) this.#sitter.start();
  }

  /** Shows the author's scene, in place of any that is on its way. */
  give(scene: Scene): void {
    this.#given++;
    this.#show(scene);
  }

  #show(scene: Scene): void {
    const { workspace, group } = this.lab;
    workspace.release();
    // The new scene may have been made from the present one, and so is as private.
    const work: Work = { kind: "own", isPrivate: workspace.work.isPrivate };
    const desk = workspace.lesson?.before ?? workspace.desk;
    group.authored = group.baseline = scene;
    workspace.sitAt(this.#sitter.hasShown() ? succeed(desk, scene, work) : freshDesk(scene, work));
  }

  /** Opens the scene that the attributes name. Of `state` and `src`, `latest` was set last. */
  declare(latest: string, language: () => Language): void {
    const turn = ++this.#given;
    const open = async () => {
      const { declaredScene } = await import("../features/share/open.ts");
      if (turn !== this.#given) return;
      const scene = await declaredScene(this.lab, latest, !this.#sitter.hasShown(), language());
      if (scene && turn === this.#given) this.#show(scene);
    };
    this.await(open());
  }

  declareLesson(address: string): void {
    const turn = ++this.#given;
    const open = async () => {
      const { declaredLesson } = await import("../features/lessons/arrive.ts");
      const { desk, run } = await declaredLesson(this.lab, address);
      if (turn === this.#given) this.lab.workspace.sitAt(desk, run);
    };
    this.await(open());
  }

  /** Keeps the group's first picture waiting for this. */
  await(opening: Promise<void>): void {
    const settled = opening
      .catch((error) => this.lab.refuse(isMessage(error) ? error : { code: "page.noPart", params: {} }))
      .then(() => {
        this.#awaited.delete(settled);
        this.lab.workspace.update();
      });
    this.#awaited.add(settled);
  }

  /** A group that has no scene from its author takes that of an element which joins or leaves it. */
  #inherit({ authored }: Group): void {
    if (authored && !this.lab.group.authored) this.#show(authored);
  }

  #labIn(group: Group): Lab {
    const update = () => {
      this.#sitter.update();
      group.notify();
    };
    return new Lab(group, this.#host, { update, wake: this.#sitter.start, awaited: this.#awaited });
  }
}

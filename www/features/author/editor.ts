/** The draft that is being written: its edits, and its saving. */
import { isMessage } from "../../engine/error.ts";
import { replaced } from "../../engine/lists.ts";
import type { Message } from "../../engine/types.ts";
import type { Work } from "../../scene/history.ts";
import { inLanguage, type Lesson, type Step } from "../../scene/lesson.ts";
import { MAX_ITEMS } from "../../scene/lesson-fields.ts";
import type { Scene } from "../../scene/scene.ts";
import { newId } from "../../workspace/saved/shelf.ts";
import type { Shell } from "../feature.ts";
import { DRAFTS, type Draft, mayStore } from "../lessons/teachers.ts";
import { BLANK, draftOf, lessonOf, revived, taken } from "./draft.ts";

export class Editor {
  readonly shell: Shell;
  /** Undefined while it is being read. */
  draft: Draft | undefined;
  /** The index of the step whose form is open. */
  open: number | undefined;
  /** The step that was deleted last, and where it stood. */
  deleted: [step: Step, index: number] | undefined;
  refusal: Message | undefined;
  hasFailed = false;
  #id: string;
  /** Counts the draft's saved versions, so that this tab never writes over another's. */
  #revision = 0;
  #isUnsaved = false;
  #saving: Promise<void> | undefined;
  /** The piece of work that steps' scenes are shown in, so that they replace none of the teacher's own. */
  #work: Work | undefined;

  constructor(shell: Shell, id: string, from?: Lesson) {
    this.shell = shell;
    this.#id = id;
    if (from) this.#put(draftOf(from));
    else shell.attempt(() => this.#read());
  }

  get isSaving(): boolean {
    return this.#saving !== undefined;
  }

  change(changes: Partial<Draft>): void {
    if (this.draft) this.#put({ ...this.draft, ...changes });
  }

  changeStep(index: number, changes: Partial<Step>): void {
    const steps = this.draft?.steps ?? [];
    this.change({ steps: replaced(steps, index, { ...steps[index], ...changes }) });
  }

  show(open: number | undefined): void {
    this.open = open;
    this.shell.update();
  }

  /** The scene on screen, for a step to hold. */
  takeScene(): Scene {
    const { scene, work } = this.shell.workspace;
    if (work.isPrivate) this.change({ isPrivate: true });
    return taken(scene);
  }

  /** Puts a step's scene on screen, as an edit that can be undone. */
  visit(scene: Scene): void {
    const { workspace, wording } = this.shell;
    const { title, isPrivate } = this.draft ?? BLANK;
    if (!this.#work || this.#work.isPrivate !== isPrivate)
      this.#work = { kind: "own", name: inLanguage(title, wording.language) || undefined, isPrivate };
    workspace.edit({ ...scene, panel: "lessons", layers: { ...scene.layers, regions: true } }, this.#work);
  }

  /** Adds the scene on screen as the last step. */
  add(): void {
    this.insert({ scene: this.takeScene(), question: "", goal: [], keep: [] }, MAX_ITEMS);
    this.shell.workspace.look({ panel: "lessons" });
  }

  insert(step: Step, index: number): void {
    const steps = this.draft?.steps ?? [];
    if (steps.length >= MAX_ITEMS) {
      this.#refuse({ code: "author.full", params: { most: MAX_ITEMS } });
      return;
    }
    this.open = Math.min(index, steps.length);
    this.deleted = undefined;
    this.change({ steps: [...steps.slice(0, index), step, ...steps.slice(index)] });
  }

  remove(index: number): void {
    const steps = this.draft?.steps ?? [];
    this.deleted = [steps[index], index];
    this.open = undefined;
    this.change({ steps: steps.filter((_, i) => i !== index) });
  }

  move(from: number, to: number): void {
    const steps = this.draft?.steps ?? [];
    this.open = to;
    this.change({ steps: replaced(replaced(steps, from, steps[to]), to, steps[from]) });
  }

  /** The draft as a lesson. If it lacks something, that is said and its step is opened. */
  async lesson(): Promise<Lesson | undefined> {
    try {
      return await lessonOf(this.draft ?? BLANK);
    } catch (error) {
      if (!isMessage(error)) throw error;
      if (typeof error.params.step === "number") this.open = error.params.step - 1;
      this.#refuse(error);
      return undefined;
    }
  }

  /** Resolves once every edit has been written. */
  async flush(): Promise<void> {
    await this.#saving;
  }

  async discard(): Promise<void> {
    await this.#saving;
    await DRAFTS.remove(this.#id).catch(() => undefined);
  }

  #refuse(refusal: Message): void {
    this.refusal = refusal;
    this.shell.update();
  }

  async #read(): Promise<void> {
    const stored = await DRAFTS.read(this.#id).catch(() => undefined);
    this.#revision = stored?.revision ?? 0;
    this.draft = stored ? revived(stored) : BLANK;
    this.shell.update();
  }

  #put(draft: Draft): void {
    this.draft = draft;
    this.refusal = undefined;
    this.#isUnsaved = mayStore(draft.isPrivate);
    if (this.#isUnsaved) this.#saving ??= this.#save();
    this.shell.update();
  }

  async #save(): Promise<void> {
    while (this.#isUnsaved) {
      this.#isUnsaved = false;
      this.hasFailed = await this.#write(this.draft ?? BLANK).then(
        () => false,
        () => true,
      );
    }
    this.#saving = undefined;
    this.shell.update();
  }

  async #write(draft: Draft): Promise<void> {
    const revision = this.#revision + 1;
    let isOvertaken = false;
    await DRAFTS.write(this.#id, (stored) => {
      isOvertaken = stored !== undefined && stored.revision !== this.#revision;
      return stored && isOvertaken ? stored : { ...draft, revision };
    });
    this.#revision = revision;
    if (!isOvertaken) return;
    // Another tab has changed it, so this tab's version goes on as a draft of its own.
    this.#id = newId();
    await this.#write(draft);
  }
}

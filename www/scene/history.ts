import { isSameJson, type Scene } from "./scene.ts";

const MAX_STEPS = 200;
/** Scenes share their rows but not their lists of rows, so large data gets fewer steps. */
const MAX_ROWS_HELD = 2_000_000;

/** A piece of work. Each is saved apart from every other, and only by its own edits. */
export interface Work {
  /** A link's scene becomes the visitor's own if they say so. */
  kind: "own" | "link" | "lesson" | "example";
  /** The name of the file, table or lesson that it came from. */
  readonly name?: string;
  /** Whether it holds a table that the visitor brought, which is kept out of the address. */
  readonly isPrivate?: boolean;
}

/** What takes an edit back: the fields that it set, as they were, and the work that they belonged to. */
export interface Reversal {
  fields: Partial<Scene>;
  work: Work;
}

/** How the scene is looked at. An edit may set these, but undo leaves them. */
const NEVER_UNDONE = ["layers", "panel"];

/** The named fields that can be undone. */
export const fieldsOf = (scene: Scene, names: Iterable<string>): Partial<Scene> =>
  Object.fromEntries(
    [...names].flatMap((name) => (NEVER_UNDONE.includes(name) ? [] : [[name, scene[name as keyof Scene]]])),
  );

/** Whether the scene already has these fields. Rows are too many to compare, and are equal only if they are the same. */
export const isAsIn = (scene: Scene, { data = scene.data, ...rest }: Partial<Scene>): boolean =>
  data === scene.data && isSameJson(rest, fieldsOf(scene, Object.keys(rest)));

/** Undo and redo. */
export class History {
  #past: Reversal[] = [];
  #future: Reversal[] = [];

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  remember(reversal: Reversal): void {
    this.#future = [];
    this.#past.push(reversal);
    const rowsHeld = () => this.#past.reduce((sum, { fields }) => sum + (fields.data?.x.length ?? 0), 0);
    while (this.#past.length > MAX_STEPS || rowsHeld() > MAX_ROWS_HELD) this.#past.shift();
  }

  /** The reversal to apply to `scene`, if there is one. Applying it can be reversed in turn. */
  step(direction: "undo" | "redo", scene: Scene, work: Work): Reversal | undefined {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const reversal = from.pop();
    if (reversal) to.push({ fields: fieldsOf(scene, Object.keys(reversal.fields)), work });
    return reversal;
  }
}

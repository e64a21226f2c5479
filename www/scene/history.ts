import type { Scene } from "./scene.ts";

const MAX_STEPS = 200;
/** Scenes share their rows but not their lists of rows, so large data gets fewer steps. */
const MAX_ROWS_HELD = 2_000_000;

/** Undo and redo. */
export class History {
  #past: Scene[] = [];
  #future: Scene[] = [];

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Call with the scene that an edit is about to replace. */
  remember(scene: Scene): void {
    this.#future = [];
    this.#past.push(scene);
    const rowsHeld = () => [...new Set(this.#past.map(({ data }) => data))].reduce((sum, { x }) => sum + x.length, 0);
    while (this.#past.length > MAX_STEPS || rowsHeld() > MAX_ROWS_HELD) this.#past.shift();
  }

  clear(): void {
    this.#past = [];
    this.#future = [];
  }

  undo(current: Scene): Scene {
    return move(this.#past, this.#future, current);
  }

  redo(current: Scene): Scene {
    return move(this.#future, this.#past, current);
  }
}

/** The open panel is not something to undo. */
function move(from: Scene[], to: Scene[], current: Scene): Scene {
  const scene = from.pop();
  if (!scene) return current;
  to.push(current);
  return { ...scene, panel: current.panel };
}

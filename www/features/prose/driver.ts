/** Prose with a `set` attribute. */
import type { Catalogue } from "../../engine/types.ts";
import { type Change, changedFields, readChanges } from "../../scene/changes.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Group } from "../../views/group.ts";
import { Piece } from "./piece.ts";
import { checkModels } from "./settings.ts";

interface Trial {
  scene: Scene;
  catalogue: Catalogue | undefined;
  changes?: Change[];
  error?: unknown;
}

export abstract class Driver extends Piece {
  #trial: Trial | undefined;

  /** Its changes are tried once on the author's scene, so that a mistake shows before a reader meets it. */
  protected tried({ authoredOrFirst: scene, workspace: { catalogue } }: Group): Trial {
    if (this.#trial?.scene === scene && this.#trial.catalogue === catalogue) return this.#trial;
    try {
      const changes = readChanges(this.required("set"));
      checkModels(catalogue, changes);
      changedFields(scene, changes);
      this.#trial = { scene, catalogue, changes };
    } catch (error) {
      this.#trial = { scene, catalogue, error };
    }
    return this.#trial;
  }

  protected changesIn(group: Group): Change[] {
    const { changes, error } = this.tried(group);
    if (!changes) throw error;
    return changes;
  }
}

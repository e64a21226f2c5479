/** The Working panel, alone. */
import { Aim } from "../../views/probe/aim.ts";
import type { Feature, Shell } from "../feature.ts";
import { create as createPanel } from "../working/index.ts";

export { styles, words } from "../working/index.ts";

export function create(shell: Shell): Feature {
  const { panel, ...working } = createPanel(shell);
  return {
    ...working,
    update() {
      Aim.of(shell).update(shell.plot.scale);
      working.update?.();
    },
    stage: panel,
  };
}

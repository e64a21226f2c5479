/** Either chart of the Losses page, alone. */
import type { Feature, Shell } from "../feature.ts";
import { MarginsView } from "../losses/margins.ts";
import { SolversView } from "../losses/solvers.ts";
import { absent } from "./absent.ts";
import { laneOfFit } from "./lane.ts";
import { figureOf } from "./name.ts";

export { styles, words } from "../losses/index.ts";

export function create(shell: Shell): Feature {
  const View = figureOf(shell.host).name === "solvers" ? SolversView : MarginsView;
  const view = new View(shell, laneOfFit(shell.workspace));
  return {
    update: () => view.update(),
    stage: () => view.render(absent),
    isCurrent: () => view.current,
    dispose: () => view.dispose(),
  };
}

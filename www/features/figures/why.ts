/** The Why panel, alone. With no plot of its own, it keeps the probe's reading up to date itself. */
import { Aim } from "../../views/probe/aim.ts";
import { Probe } from "../../views/probe/probe.ts";
import { expectKind } from "../../worker/engines.ts";
import { create as createPanel } from "../explain/why.ts";
import type { Feature, Shell } from "../feature.ts";

export { styles, words } from "../explain/why.ts";

export function create(shell: Shell): Feature {
  expectKind("figure");
  const [why, probe] = [createPanel(shell), Probe.of(shell, shell.plot)];
  return {
    update() {
      Aim.of(shell).update(shell.plot.scale);
      probe.update();
      why.update?.();
    },
    stage: why.panel,
    isCurrent: () => probe.current && (why.isCurrent?.() ?? true),
    dispose() {
      why.dispose?.();
      probe.stop();
    },
  };
}

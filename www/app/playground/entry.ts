/** When an element needs the playground's parts. */
import type { Shell } from "../../features/feature.ts";
import type { Entry } from "../registry.ts";

/** The controls that do without them. */
const PLAIN = /^(edit|probe|timeline|threshold|param:.*|)$/;

function isPlain({ host, ui, workspace: { lesson, scene } }: Shell): boolean {
  const controls = host.getAttribute("controls")?.split(/[\s,]+/);
  const hasPlainControls = controls?.every((word) => PLAIN.test(word)) ?? host.hasAttribute("figure");
  return hasPlainControls && !(lesson || scene.drawing || ui.dialog || ui.projector || ui.draft);
}

export const PLAYGROUND: Entry = {
  name: "playground",
  kind: "extra",
  when: (shell) => !isPlain(shell),
  load: async (shell) => (await Promise.all([import("./index.ts"), shell.needWords(["playground", "refusals"])]))[0],
};

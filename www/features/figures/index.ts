/** The `figure` attribute: one view alone, in a template of its own. */
import { html, nothing } from "lit";
import { isSameJson } from "../../scene/scene.ts";
import type { Feature, FeatureModule, Shell } from "../feature.ts";
import { absent } from "./absent.ts";
import { kindOf } from "./kinds.ts";
import { mistakeIn } from "./mistakes.ts";
import { figureOf } from "./name.ts";
import { figureStyles } from "./styles.ts";
import { figureTemplate } from "./template.ts";

const linkedFigures = ({ group }: Shell): string[] => [...group.members].map(({ host }) => figureOf(host).name);

function createFigure(shell: Shell, view: Feature): Feature {
  const { workspace } = shell;
  const { name } = figureOf(shell.host);
  const kind = kindOf(name);
  const isShut = () => kind?.tells && !workspace.scene.layers.regions;
  /** With a panel or the header, the view takes the plot's place in the playground's own layout. */
  const isAlone = () => !shell.features.panel && !shell.shows("header");
  let mistake: ReturnType<typeof mistakeIn>;
  let keepsProbe = false;

  /** A linked plot shows the probe wherever Why or the working is explaining it. */
  function followWhy(): void {
    if (keepsProbe === linkedFigures(shell).some((other) => other === "why" || other === "working")) return;
    keepsProbe = !keepsProbe;
    void import("../../views/probe/aim.ts").then(({ Aim }) => Aim.of(shell)[keepsProbe ? "begin" : "end"]());
  }

  function stage(): unknown {
    if (!kind) return nothing;
    return isShut() ? absent(shell.t("reveal.shut")) : view.stage?.();
  }

  return {
    ...view,
    stage: name === "plot" ? undefined : stage,
    banner: () =>
      mistake ? html`<div class="note refusal" role="alert"><p>${shell.say(mistake)}</p></div>` : undefined,
    update() {
      const before = mistake;
      mistake = mistakeIn(shell);
      if (mistake && !isSameJson(mistake, before)) shell.report(mistake);
      if (name === "plot") followWhy();
      if (!isShut()) view.update?.();
    },
    wants(extra) {
      // A paragraph that pauses the training must not push a timeline into every figure.
      if (extra === "timeline") return shell.asksFor("timeline");
      if (extra === "playground") return kind?.isPlain ? undefined : true;
      if (extra !== "probe" && extra !== "truth") return undefined;
      if (name !== "plot") return name === "compare" || shell.features.panel ? undefined : false;
      return (extra === "probe" && linkedFigures(shell).some((other) => kindOf(other)?.probes)) || undefined;
    },
    classes() {
      const shape = shell.shows("params") ? ["has-many"] : kind?.isNarrow ? ["narrow"] : [];
      const own = ["solo", `solo-${kind ? name : "unknown"}`, ...shape];
      return isAlone() ? own : [];
    },
    whole: () => (isAlone() ? figureTemplate(shell, name) : undefined),
  };
}

export async function loadFigure({ host }: Shell): Promise<FeatureModule> {
  const view = await kindOf(figureOf(host).name)?.load?.();
  return {
    words: ["figures", ...(view?.words ?? [])],
    styles: [view?.styles ?? [], figureStyles].flat(),
    create: (shell) => createFigure(shell, view?.create(shell) ?? {}),
  };
}

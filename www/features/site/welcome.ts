/** What a newcomer sees: the opening scene, and an invitation that goes with their first edit. */
import { css, html, type TemplateResult } from "lit";
import { completeScene } from "../../scene/complete.ts";
import { cleared } from "../../scene/edits.ts";
import { isSameJson, type Scene } from "../../scene/scene.ts";
import type { Shell } from "../feature.ts";

/** With one neighbour, every new point of the other class makes an island, and the test score shows what that costs. */
export const openingScene = (): Scene =>
  completeScene({
    source: { shape: "moons", size: 120, noise: 0.65, seed: 6 },
    testShare: 0.4,
    model: { algorithm: "knn", k: 1 },
  });

export const welcomeStyles = css`
  .invitation { display: flex; align-items: center; gap: 0 14px; min-height: 30px; padding-left: 6px; }
  .invitation p { flex: auto; font-size: 1.15em; line-height: 1.2; }
  .invitation button { flex: none; font-weight: 600; }
  /* It keeps its room, so that the plot does not move under the click that ends it. */
  .invitation.taken { visibility: hidden; }
  @container lab (width >= 1040px) {
    .invitation .blank { display: none; }
  }
  @container lab (620px <= width < 1040px) {
    .invitation { flex-wrap: wrap; }
    .invitation p { width: 100%; }
  }
  @container lab (width < 620px) {
    :host([page]) .lab > .stage > .invitation { order: 9; position: sticky; bottom: 0; z-index: 4; flex-wrap: wrap; justify-content: center; gap: 0 24px; margin: 0; padding: 5px 4px 0; background: var(--lab-accent); color: var(--lab-surface); text-align: center; }
    .invitation p { width: 100%; font-size: 1em; }
    .invitation button.link { min-height: 32px; color: inherit; outline-color: currentColor; outline-offset: -2px; }
    .invitation.taken { display: none; }
  }
`;

async function beginFirstLesson(shell: Shell): Promise<void> {
  const { startFirstLesson } = await import("../lessons/first.ts");
  await shell.needWords(["teaching"]);
  startFirstLesson(shell);
}

function isOpening({ data, model }: Scene): boolean {
  const opening = openingScene();
  return isSameJson(model, opening.model) && isSameJson(data.x, opening.data.x);
}

/** Returns what renders the invitation, if the visit begins on the opening scene. */
export function invitation(shell: Shell): () => TemplateResult | undefined {
  const { t, workspace } = shell;
  const first = workspace.scene;
  let hasRoom = !workspace.lesson && isOpening(first);
  if (hasRoom) shell.set({ brushClass: undefined });
  const begin = () => beginFirstLesson(shell).catch(() => shell.refuse({ code: "page.noPart", params: {} }));
  const blank = () => {
    shell.plot.element.focus({ preventScroll: true });
    workspace.startOver(cleared(workspace.scene));
  };
  return () => {
    const { data, panel } = workspace.scene;
    const isTaken = workspace.edits > 0 || data !== first.data;
    // The page is laid out afresh at these moments anyway.
    if (workspace.lesson || shell.ui.projector || panel !== first.panel) hasRoom = false;
    if (!hasRoom) return undefined;
    return html`<div class="invitation ${isTaken ? "taken" : ""}">
      <p><b>${t("welcome.what")}</b> ${t(matchMedia("(pointer: coarse)").matches ? "welcome.tap" : "welcome.click")}</p>
      <button class="link blank" @click=${blank}>${t("source.blank")}</button>
      <button class="link" @click=${begin}>${t("welcome.lesson")}</button>
    </div>`;
  };
}

/** The generator's settings, and the split into training and test rows. */
import { html, type TemplateResult } from "lit";
import { SOURCE_LIMITS, type Source } from "../../data/generate.ts";
import { redrawn } from "../../scene/draws.ts";
import { slider, stopsIn } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import { ask, PLOT_LANE } from "../../worker/pool.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { holdOut } from "../scores/index.ts";

const STOPS = {
  size: stopsIn([10, SOURCE_LIMITS.size[1]], { log: true, whole: true }),
  noise: stopsIn(SOURCE_LIMITS.noise),
  classes: stopsIn(SOURCE_LIMITS.classes, { whole: true }),
  noiseColumns: [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, SOURCE_LIMITS.noiseColumns[1]],
};

/** The seed of the last new split, so that the slider goes on with that one. */
const splitSeeds = new WeakMap<Workspace, number>();

/** Runs an edit with a seed that has not been used before. */
function withFreshSeed(viewer: Viewer, edit: (seed: number) => void): void {
  viewer.attempt(async () => {
    const seed = await ask("freshSeed", {}, { lane: PLOT_LANE, signal: viewer.workspace.signal });
    if (seed !== undefined) edit(seed % 1e6);
  });
}

export function drawAgain(viewer: Viewer): void {
  const { workspace } = viewer;
  withFreshSeed(
    viewer,
    (seed) => workspace.scene.source && workspace.edit(redrawn(workspace.scene, { ...workspace.scene.source, seed })),
  );
}

export function sourceSlider(
  { t, say, workspace }: Viewer,
  source: Source,
  name: keyof typeof STOPS,
  beside?: unknown,
): TemplateResult {
  return slider({
    label: t(`source.${name}`),
    stops: STOPS[name],
    value: source[name] ?? 0,
    text: say(source[name] ?? 0),
    beside,
    onInput: (value) => workspace.drag(redrawn(workspace.scene, { ...source, [name]: value })),
    onRelease: () => workspace.release(),
  });
}

export function splitSlider(viewer: Viewer): TemplateResult {
  const { t, say, workspace } = viewer;
  const reshuffle = (seed: number) => {
    splitSeeds.set(workspace, seed);
    workspace.edit(holdOut(workspace, workspace.scene.testShare, seed));
  };
  const { data, testShare } = workspace.scene;
  const held = data.test.reduce((count, isTest) => count + Number(isTest), 0);
  const due = testShare * data.test.length;
  // Points added since the split are not shared out, and each class's share is rounded.
  const isAsSet = held > 0 ? Math.abs(held - due) <= Math.max(1, data.classes.length) : due === 0;
  return slider({
    label: t("split.share"),
    stops: Array.from({ length: 17 }, (_, i) => i / 20),
    value: testShare,
    text: isAsSet ? say(testShare, "percent") : t("split.held", { held, rows: data.test.length }),
    beside: html`<button class="link" @click=${() => withFreshSeed(viewer, reshuffle)}>${t("split.again")}</button>`,
    onInput: (share) =>
      workspace.drag(holdOut(workspace, share, splitSeeds.get(workspace) ?? workspace.scene.source?.seed ?? 1)),
    onRelease: () => workspace.release(),
  });
}

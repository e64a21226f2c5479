/** What follows from a change: state that was chosen for one model or one data set does not outlive it. */
import { replaced } from "../engine/lists.ts";
import { carriedOver } from "./annotation.ts";
import { isSamePlane } from "./drawing.ts";
import { isSameJson, MAX_COMPARED, type Scene } from "./scene.ts";
import { fitRanges } from "./view.ts";

/** Which of the compared models is the scene's own, or −1. Of equal ones, it is the very one that was chosen. */
export const chosenTile = ({ compare, model }: Pick<Scene, "compare" | "model">): number =>
  compare.includes(model) ? compare.indexOf(model) : compare.findIndex((spec) => isSameJson(spec, model));

/** The scene's model is one of the tiles: its tile takes each edit, and it is given one when Compare opens. */
function followed(previous: Scene, next: Scene): Scene["compare"] {
  const { compare, model, panel } = next;
  if (compare.length === 0 || compare.includes(model)) return compare;
  const edited = model === previous.model ? -1 : chosenTile(previous);
  if (edited >= 0 && (panel === "compare" || model.algorithm === previous.model.algorithm))
    return replaced(compare, edited, model);
  if (panel !== "compare" || panel === previous.panel || chosenTile(next) >= 0) return compare;
  const kin = compare.findIndex(({ algorithm }) => algorithm === model.algorithm);
  return kin < 0 ? [...compare.slice(0, MAX_COMPARED - 1), model] : replaced(compare, kin, model);
}

/** `next`, less whatever has lapsed. A field that the change itself sets is left as it is. */
export function settled(previous: Scene, next: Scene): Scene {
  const keeps = (field: keyof Scene) => previous[field] === next[field];
  const scene = { ...next };
  const { thin, ...onAllRows } = next.model;
  // A sample was a way to cope with many rows.
  if (thin && keeps("model") && next.data.x.length < previous.data.x.length / 2) scene.model = onAllRows;

  const keepsColumns = keeps("trainOn") && (next.trainOn === "all" || next.view.axes === previous.view.axes);
  const keepsFit = keeps("data") && keepsColumns && isSameJson(scene.model, previous.model);
  // These panels judge fully trained models.
  const opensJudge = !keeps("panel") && (next.panel === "tune" || next.panel === "compare");
  if (keeps("step") && (!keepsFit || opensJudge)) scene.step = null;

  // A curve's vertical axis is the target, and classes have another scale than values.
  const { view, data } = next;
  if (keeps("view") && view.axes.length === 1 && (data.classes.length === 0) !== (previous.data.classes.length === 0))
    scene.view = { ...view, yRange: fitRanges(data, view.axes).yRange };

  // Each algorithm's scores have a scale of their own.
  const keepsScores = next.model.algorithm === previous.model.algorithm && next.data.classes.length === 2;
  if (keeps("threshold") && !(keepsScores && next.data.x.length > 0)) scene.threshold = 0.5;

  if (keeps("annotation")) scene.annotation = carriedOver(next.annotation, previous.data, next.data);
  if (keeps("drawing") && next.drawing && !isSamePlane(previous, next)) scene.drawing = null;
  if (keeps("compare")) scene.compare = followed(previous, scene);
  return scene;
}

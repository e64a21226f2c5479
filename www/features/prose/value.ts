/** `<boundary-value>`: a score or a setting, quoted in a sentence. */
import { css } from "lit";
import { EngineError } from "../../engine/error.ts";
import { formatScore } from "../../engine/numbers.ts";
import type { Json } from "../../engine/types.ts";
import { factAt, isFact, isShare } from "../../scene/lesson.ts";
import { Projection } from "../../scene/projection.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Group } from "../../views/group.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Findings } from "../../worker/jobs/findings.ts";
import type { Outcome, ScoresRequest } from "../../worker/jobs/scores.ts";
import { Latest } from "../../worker/latest.ts";
import { PLOT_LANE } from "../../worker/pool.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { valueIn } from "../lessons/goal.ts";
import { settingInWords } from "../model/specs.ts";
import { Piece } from "./piece.ts";
import { checkSetting, settingAt } from "./settings.ts";
import { Step } from "./step.ts";

const styles = css`
  :host { display: inline-block; text-align: center; text-indent: 0; font-variant-numeric: tabular-nums; }
`;

const [PENDING, NONE] = ["…", "–"];

function inWords(viewer: Viewer, fact: string, value: Json | undefined): string {
  if (value === undefined || value === null) return NONE;
  if (typeof value === "boolean") return viewer.t(value ? "model.on" : "model.off");
  if (fact.endsWith(".algorithm")) return viewer.say(value, "algorithm");
  if (fact.endsWith(".r2")) return formatScore(Number(value));
  if (isShare(fact) || fact === "scene.testShare") return viewer.say(value, "percent");
  return viewer.say(value, /^(model|scene)\./.test(fact) ? "exact" : undefined);
}

/** During a drag the newest answer keeps pace with the picture, for as long as the picture is not marked as old. */
const keepsPace = ({ isDragging, fit }: Workspace): boolean => isDragging && !fit.stale;

export class Value extends Piece {
  #isLive = false;
  #ahead: { scene: Scene; request: ScoresRequest } | undefined;
  #outcome: Outcome | undefined;
  #findings: Findings | undefined;
  /** For a step that the reader is not at. The plot's worker keeps the model, which is then ready when they come. */
  readonly #scores = new Latest("scores", {
    lane: PLOT_LANE,
    onUpdate: (update) => {
      if (update.kind === "outcome") this.#outcome = update.outcome;
    },
    onChange: () => this.refresh(),
  });
  readonly #summary = new Latest("findings", {
    onUpdate: (findings) => {
      this.#findings = findings;
    },
    onChange: () => this.refresh(),
  });

  constructor(element: HTMLElement) {
    super(element, styles);
  }

  override dispose(): void {
    this.#scores.stop();
    this.#summary.stop();
  }

  protected show(group: Group, viewer: Viewer): void {
    const { workspace } = group;
    const fact = this.required("fact");
    try {
      if (fact === "notes" || !isFact(fact, workspace.scene)) throw new EngineError("prose.fact", { fact });
      checkSetting(workspace.catalogue, fact);
    } catch (error) {
      this.#write(NONE);
      throw error;
    }
    // A number in a step is about that step's scene, even while the figure shows another.
    const step = Step.around(this.element, group);
    if (step && !step.isSound(group)) this.#write(NONE);
    else this.#write(this.#read(viewer, fact, step?.sceneAhead(group)));
  }

  /** The author's own text stands until the figure has run, but a number that has lost its figure does not. */
  protected override rest(): void {
    this.dispose();
    if (this.#isLive) this.#write(this.group ? PENDING : NONE);
  }

  #read(viewer: Viewer, fact: string, ahead: Scene | undefined): string {
    const { workspace } = viewer;
    const { fit, catalogue } = workspace;
    const scene = ahead ?? workspace.scene;
    if (/^(scene|drawing)\./.test(fact)) return inWords(viewer, fact, valueIn({ scene }, fact));
    if (fact.startsWith("model.")) {
      const setting = settingAt({ catalogue, scene }, fact);
      if (setting) return settingInWords(viewer, setting.algorithm, setting.param, setting.value);
      return catalogue || fit.error ? inWords(viewer, fact, factAt(scene, fact)) : PENDING;
    }
    const facts = !scene.data.test.includes(false) ? null : this.#facts(workspace, fact, ahead);
    return facts === undefined ? PENDING : inWords(viewer, fact, factAt(facts ?? {}, fact));
  }

  /** Undefined while they are on their way, and null if the model was refused. */
  #facts(workspace: Workspace, fact: string, ahead: Scene | undefined): object | null | undefined {
    const { fit, isDragging } = workspace;
    const isSummary = fact.startsWith("summary.");
    if (!ahead && fit.error) return null;
    if (!ahead && !isSummary) return workspace.outcome ?? (keepsPace(workspace) ? fit.outcome : undefined);
    // Other steps' models wait for the reader to come near, and for the figure's own.
    if (ahead && (!this.isNear || isDragging || !fit.subject)) return undefined;
    if (ahead && ahead !== this.#ahead?.scene) {
      const { model: spec, step, threshold } = ahead;
      const { data } = Projection.of(ahead, workspace.projection);
      this.#ahead = { scene: ahead, request: { data, spec, step, threshold } };
    }
    const { request } = (ahead && this.#ahead) ?? workspace;
    if (isSummary) this.#summary.want({ ...request, summarises: true });
    else this.#scores.want(request);
    const { error, current } = isSummary ? this.#summary : this.#scores;
    if (error) return null;
    return current || keepsPace(workspace) ? (isSummary ? this.#findings : this.#outcome) : undefined;
  }

  #write(text: string): void {
    const { element } = this;
    this.#isLive = true;
    if (element.textContent === text) return;
    // The sentence does not reflow for the moment that a number is missing.
    element.style.minWidth = text === PENDING ? `${element.getBoundingClientRect().width}px` : "";
    element.textContent = text;
  }
}

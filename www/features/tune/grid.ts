/** The values that a sweep tries: across a parameter's slider, moved to suit the data and widened on request. */
import type { Param, Range, Spec } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { span } from "../../scene/view.ts";
import { stopsIn } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import { Latest } from "../../worker/latest.ts";
import { sliderRange } from "../model/specs.ts";
import { isChoice, type Knob, type Setting } from "./knobs.ts";

/** The values within a decade, from the densest set to the sparsest. */
const LEADS = [[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

function roundValues([low, high]: Range, { log, kind }: Param, most: number): number[] {
  const whole = kind === "integer";
  if (!log) {
    const stops = stopsIn([low, high], { whole });
    const stride = [1, 2, 5, 10, 20].find((each) => stops.length <= each * (most - 1) + 1) ?? stops.length;
    // Counting from 0 keeps the values round when the range starts at 1 or 2.
    const offset = stops.length > 2 ? Math.round(stops[1] / (stops[2] - stops[1])) - 1 : 0;
    return stops.filter((_, i) => i === 0 || (i + offset) % stride === 0);
  }
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.floor(Math.log10(high)) - first + 1 }, (_, i) => first + i);
  const choices = LEADS.map((leads) => {
    const round = decades.flatMap((decade) => leads.map((lead) => Number(`${lead}e${decade}`)));
    const inside = round.filter((value) => value > low && value < high && (!whole || Number.isInteger(value)));
    return [low, ...inside, high];
  });
  const sparsest = choices[choices.length - 1];
  const stride = Math.ceil((sparsest.length - 1) / (most - 1));
  return (
    choices.find(({ length }) => length <= most) ?? sparsest.filter((value, i) => i % stride === 0 || value === high)
  );
}

/** Whether the model can work this parameter out from the data, as it does gamma. Its summary then has the value. */
const isAdaptive = ({ param }: Knob) => param.kind === "positive" && param.words.length > 0;

/** Moves the decimal point, and leaves a round number round. */
const shifted = (value: number, decades: number) => Number((value * 10 ** decades).toPrecision(12));

export class Grid {
  readonly #viewer: Viewer;
  /** By knob. A range only grows while its start stays the same, so that a chart keeps still under a drag. */
  readonly #ranges = new Map<string, { start: string; range: Range }>();
  readonly #job: Latest<"findings">;
  /** What the data makes of the adaptive knob; null if the model is refused. */
  #adapted: number | null | undefined;
  #adaptiveName = "";

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#job = new Latest("findings", {
      onUpdate: ({ summary }) => {
        const value = summary?.[this.#adaptiveName];
        this.#adapted = typeof value === "number" ? value : null;
      },
      onChange: () => {
        if (this.#job.error) this.#adapted = null;
        viewer.update();
      },
    });
  }

  get current(): boolean {
    return this.#job.current;
  }

  /** Asks what the data makes of these knobs. Returns whether their values can be told yet. */
  prepare(knobs: readonly Knob[]): boolean {
    const knob = knobs.find(isAdaptive);
    if (!knob) {
      this.stop();
      return true;
    }
    const { scene, projection } = this.#viewer.workspace;
    const { name, words } = knob.param;
    const { scale = "none" } = scene.model;
    // Only the columns' units matter, so moving any other setting asks nothing anew.
    const spec: Spec = { algorithm: knob.owner.algorithm, task: taskOf(scene), scale, [name]: words[0] };
    this.#adaptiveName = name;
    this.#job.want({ data: projection.data, spec, step: null, threshold: 0.5, summarises: true });
    return this.#adapted !== undefined;
  }

  /** The number that a knob is at, unless it is at no limit, at a word with no known value, or off its log axis. */
  numberOf(knob: Knob): number | undefined {
    const { value, param } = knob;
    if (typeof value === "string" && isAdaptive(knob)) return this.#adapted ?? undefined;
    return typeof value === "number" && (value > 0 || !param.log) ? value : undefined;
  }

  /** At most `most` round values, which reach as far as the present one. */
  values(knob: Knob, most: number): Setting[] {
    if (isChoice(knob)) return knob.param.words;
    const present = this.numberOf(knob);
    const [low, high] = this.#range(knob);
    if (present !== undefined && (present < low || present > high)) {
      const round = present < low ? Math.floor : Math.ceil;
      const isDecade = knob.param.log && knob.param.kind !== "integer";
      this.#reach(knob, isDecade ? shifted(1, round(Math.log10(present))) : present);
    }
    return roundValues(this.#range(knob), knob.param, most);
  }

  /** Whether there are values below (−1) or above (1) those that are tried. */
  goesOn(knob: Knob, way: number): boolean {
    const end = way < 0 ? 0 : 1;
    return !isChoice(knob) && this.#range(knob)[end] !== this.#limits(knob)[end];
  }

  widen(knob: Knob, way: number): void {
    const range = this.#range(knob);
    const end = range[way < 0 ? 0 : 1];
    const { log, kind } = knob.param;
    this.#reach(knob, log ? shifted(end, way * (kind === "integer" ? 1 : 2)) : shifted(end + way * span(range), 0));
    this.#viewer.update();
  }

  stop(): void {
    this.#job.stop();
    this.#adapted = undefined;
  }

  #limits({ param }: Knob): Range {
    return param.upToRows ? sliderRange(this.#viewer.workspace, param) : param.range;
  }

  #range(knob: Knob): Range {
    // A slider is laid out for columns whose spread is about 1.
    const decades = isAdaptive(knob) && this.#adapted ? Math.trunc(Math.log10(this.#adapted)) : 0;
    const [low, high] = sliderRange(this.#viewer.workspace, knob.param).map((end) => shifted(end, decades));
    const start = `${knob.owner.algorithm} ${low} ${high}`;
    const known = this.#ranges.get(knob.key);
    if (known?.start === start) return known.range;
    this.#ranges.set(knob.key, { start, range: [low, high] });
    return [low, high];
  }

  #reach(knob: Knob, wanted: number): void {
    const [[low, high], [least, most]] = [this.#range(knob), this.#limits(knob)];
    const value = Math.max(least, Math.min(most, wanted));
    Object.assign(this.#ranges.get(knob.key) ?? {}, { range: [Math.min(low, value), Math.max(high, value)] });
  }
}

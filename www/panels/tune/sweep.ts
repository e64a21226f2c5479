/** Errors over a row or a grid of settings, filled in by a side worker. */
import type { Spec } from "../../engine/types.ts";
import type { Lab } from "../../lab/lab.ts";
import type { SweepRequest, Trial } from "../../worker/jobs/evaluate.ts";
import { Latest } from "../../worker/latest.ts";
import type { Knob } from "./knobs.ts";

export const FOLDS = 5;
const CURVE_VALUES = 28;
const MAP_VALUES = 11;
const REST_MS = 200;
/** Errors this close differ only by the order in which they were summed. */
const TIE = 1e-12;

/** Fields in one order, so that the same settings make the same request however they were reached. */
const inOrder = (spec: Spec): Spec =>
  Object.fromEntries(
    Object.entries(spec)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, value]) => [name, (value as Spec | null)?.algorithm ? inOrder(value as Spec) : value]),
  ) as Spec;

/** The ends come first, then the middle, then the quarters, so that the shape shows early. */
const coarseness = (index: number, count: number) => (index === 0 || index === count - 1 ? count : index & -index);

export class Sweep {
  /** One, or two for a grid. */
  knobs: readonly Knob[] = [];
  /** Each knob's values. Places run along the first knob, row by row. */
  values: number[][] = [];
  readonly #lab: Lab;
  readonly #job: Latest<"sweep">;
  #name = "";
  /** Trials of an earlier scene stay until they are replaced, so that the chart does not blink. */
  #trials = new Map<number, { trial: Trial; request: SweepRequest }>();
  #request: SweepRequest | undefined;

  constructor(lab: Lab) {
    this.#lab = lab;
    this.#job = new Latest("sweep", {
      restMs: REST_MS,
      onChange: lab.update,
      onUpdate: (trial, request) => {
        if (request.name !== this.#name) return;
        this.#trials.set(trial.place, { trial, request });
        this.#request = request;
        lab.update();
      },
    });
  }

  get places(): number[] {
    return Array.from({ length: this.values.reduce((count, { length }) => count * length, 1) }, (_, place) => place);
  }

  get isDone(): boolean {
    return this.#job.current;
  }

  get trials(): (Trial | undefined)[] {
    return this.places.map((place) => this.#trials.get(place)?.trial);
  }

  /** How many trials the run under way has made. */
  get made(): number {
    const count = [...this.#trials.values()].filter(({ request }) => request === this.#request).length;
    return count === this.places.length && !this.isDone ? 0 : count;
  }

  get isStale(): boolean {
    return this.made < this.#trials.size;
  }

  get refusal() {
    return this.#job.error ?? (this.isDone ? this.trials.find((trial) => trial?.refusal)?.refusal : undefined);
  }

  /** The place with the lowest cross-validated error; of several, the middle one, as the safest. */
  get best(): number | undefined {
    const errors = this.trials.map((trial) => trial?.crossValidated ?? Number.POSITIVE_INFINITY);
    const lowest = Math.min(...errors);
    const tied = this.places.filter((place) => errors[place] <= lowest * (1 + TIE));
    return this.isDone && Number.isFinite(lowest) ? tied[tied.length >> 1] : undefined;
  }

  indices(place: number): number[] {
    return [place % this.values[0].length, Math.floor(place / this.values[0].length)].slice(0, this.knobs.length);
  }

  settings(place: number): number[] {
    return this.indices(place).map((index, knob) => this.values[knob][index]);
  }

  /** Whether the scene's own settings are those of a place. */
  isInUse(place: number): boolean {
    return this.settings(place).every((value, i) => value === this.knobs[i].value);
  }

  specAt(place: number): Spec {
    return this.settings(place).reduce((spec, value, knob) => this.knobs[knob].set(spec, value), this.#lab.scene.model);
  }

  /** The swept parameters' own values are no part of the request, so moving them restarts nothing. */
  want(knobs: readonly Knob[]): void {
    const { scene, projection } = this.#lab;
    this.knobs = knobs;
    this.values = knobs.map((knob) => knob.values(knobs.length > 1 ? MAP_VALUES : CURVE_VALUES));
    const name = JSON.stringify([scene.model.algorithm, scene.model.task, knobs.map(({ key }) => key), this.values]);
    if (name !== this.#name) this.#trials.clear();
    this.#name = name;
    const rank = (place: number) =>
      Math.min(...this.indices(place).map((at, i) => coarseness(at, this.values[i].length)));
    const specs = this.places.sort((a, b) => rank(b) - rank(a)).map((at) => [at, inOrder(this.specAt(at))] as const);
    const { threshold } = scene;
    this.#job.want({ data: projection.data, name, specs, folds: FOLDS, threshold, whole: knobs.length === 1 });
  }

  stop(): void {
    this.#job.stop();
    this.#trials.clear();
    this.knobs = [];
  }
}

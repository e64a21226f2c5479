/** Errors over a row or a grid of settings, filled in by a side worker. */
import type { Spec } from "../../engine/types.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { SweepRequest, Trial } from "../../worker/jobs/sweep.ts";
import { Latest } from "../../worker/latest.ts";
import { Grid } from "./grid.ts";
import type { Knob, Setting } from "./knobs.ts";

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

/** The low (−1) or high (1) end of a knob's values. */
interface Edge {
  knob: Knob;
  way: number;
}

export class Sweep {
  /** One, or two for a grid. */
  knobs: readonly Knob[] = [];
  /** Each knob's values. Places run along the first knob, row by row. */
  values: Setting[][] = [];
  readonly grid: Grid;
  readonly #viewer: Viewer;
  readonly #job: Latest<"sweep">;
  /** Tries the scene's own settings, when they are not among the places. */
  readonly #presentJob: Latest<"sweep">;
  #offGrid: Trial | undefined;
  #name = "";
  /** Trials of an earlier scene stay until they are replaced, so that the chart does not blink. */
  #trials = new Map<number, { trial: Trial; request: SweepRequest }>();
  #request: SweepRequest | undefined;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.grid = new Grid(viewer);
    this.#presentJob = new Latest("sweep", {
      restMs: REST_MS,
      onChange: viewer.update,
      onUpdate: (trial) => {
        this.#offGrid = trial;
      },
    });
    this.#job = new Latest("sweep", {
      restMs: REST_MS,
      onChange: viewer.update,
      onUpdate: (trial, request) => {
        if (request.name !== this.#name) return;
        this.#trials.set(trial.place, { trial, request });
        this.#request = request;
        viewer.update();
      },
    });
  }

  get places(): number[] {
    return Array.from({ length: this.values.reduce((count, { length }) => count * length, 1) }, (_, place) => place);
  }

  get isDone(): boolean {
    return this.#job.current && this.grid.current;
  }

  /** Whether the scene's own settings have been tried too. */
  get isJudged(): boolean {
    return this.isDone && this.#presentJob.current;
  }

  /** The place of the scene's own settings, if the sweep tries exactly those. */
  get placeInUse(): number | undefined {
    return this.places.find((place) => this.settings(place).every((value, i) => value === this.knobs[i].value));
  }

  /** How the scene's own settings do. */
  get present(): Trial | undefined {
    const { placeInUse } = this;
    return placeInUse === undefined ? this.#offGrid : this.#trials.get(placeInUse)?.trial;
  }

  /** Whether no place does better than the scene's own settings. */
  get isUnbeaten(): boolean {
    const lowest = this.trials[this.best ?? -1]?.crossValidated ?? Number.POSITIVE_INFINITY;
    return (this.present?.crossValidated ?? Number.NaN) <= lowest * (1 + TIE);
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

  /** The place with the lowest cross-validated error; of several, the one in use, or else the middle one, as the safest. */
  get best(): number | undefined {
    const errors = this.trials.map((trial) => trial?.crossValidated ?? Number.POSITIVE_INFINITY);
    const lowest = Math.min(...errors);
    const tied = this.places.filter((place) => errors[place] <= lowest * (1 + TIE));
    if (!this.isDone || !Number.isFinite(lowest)) return undefined;
    const inner = tied.filter((place) => this.#edgesAt(place).length === 0);
    const { placeInUse } = this;
    return tied.find((place) => place === placeInUse) ?? inner[inner.length >> 1] ?? tied[tied.length >> 1];
  }

  /** The edges that the best place lies on, if no inner place does as well. Better values may lie beyond them. */
  get edges(): Edge[] {
    const { best, trials } = this;
    if (best === undefined) return [];
    const error = (place: number) => trials[place]?.crossValidated ?? Number.POSITIVE_INFINITY;
    const isMatched = this.places.some(
      (place) => error(place) <= error(best) * (1 + TIE) && this.#edgesAt(place).length === 0,
    );
    return isMatched ? [] : this.#edgesAt(best);
  }

  indices(place: number): number[] {
    return [place % this.values[0].length, Math.floor(place / this.values[0].length)].slice(0, this.knobs.length);
  }

  settings(place: number): Setting[] {
    return this.indices(place).map((index, knob) => this.values[knob][index]);
  }

  specAt(place: number): Spec {
    return this.settings(place).reduce<Spec>(
      (spec, value, knob) => this.knobs[knob].set(spec, value),
      this.#viewer.workspace.scene.model,
    );
  }

  /** The swept parameters' own values are no part of the request, so moving them restarts nothing. */
  want(knobs: readonly Knob[]): void {
    const { scene, projection } = this.#viewer.workspace;
    if (!this.grid.prepare(knobs)) {
      this.#halt();
      return;
    }
    this.knobs = knobs;
    this.values = knobs.map((knob) => this.grid.values(knob, knobs.length > 1 ? MAP_VALUES : CURVE_VALUES));
    const name = JSON.stringify([scene.model.algorithm, scene.model.task, knobs.map(({ key }) => key), this.values]);
    if (name !== this.#name) {
      this.#trials.clear();
      this.#forgetPresent();
    }
    this.#name = name;
    const rank = (place: number) =>
      Math.min(...this.indices(place).map((at, i) => coarseness(at, this.values[i].length)));
    const specs = this.places.sort((a, b) => rank(b) - rank(a)).map((at) => [at, inOrder(this.specAt(at))] as const);
    const shared = { data: projection.data, name, folds: FOLDS, threshold: scene.threshold, whole: knobs.length === 1 };
    if (this.placeInUse === undefined) this.#presentJob.want({ ...shared, specs: [[-1, inOrder(scene.model)]] });
    else this.#forgetPresent();
    this.#job.want({ ...shared, specs });
  }

  stop(): void {
    this.grid.stop();
    this.#halt();
  }

  #edgesAt(place: number): Edge[] {
    return this.indices(place).flatMap((index, i) => {
      const way = index === 0 ? -1 : Number(index === this.values[i].length - 1);
      return way !== 0 && this.grid.goesOn(this.knobs[i], way) ? { knob: this.knobs[i], way } : [];
    });
  }

  #forgetPresent(): void {
    this.#presentJob.stop();
    this.#offGrid = undefined;
  }

  #halt(): void {
    this.#job.stop();
    this.#forgetPresent();
    this.#trials.clear();
    this.knobs = [];
  }
}

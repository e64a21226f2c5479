/**
 * Chooses the wasm for a job. A page begins with a starter, which has a few of the models and only paints a plane or only
 * traces a curve. It moves up for good as it needs more: to the same models' starter for figures, or to the whole engine.
 */
import type { Encoded } from "../engine/encode.ts";
import type { JOBS } from "./jobs/index.ts";
import { loadModule } from "./load.ts";

interface Starter {
  name: string;
  algorithms: string[];
}

declare global {
  interface ImportMeta {
    /** Written by the build, from what the algorithms declare. */
    readonly starters?: Starter[];
  }
}

export type Kind = "plane" | "curve" | "figure" | "whole";

export interface Engine {
  module: WebAssembly.Module;
  /** The script that runs it. */
  worker: string;
  /** It can do whatever an engine of lower rank can. */
  rank: number;
}

/** A job on the plot's lane. */
export interface Need {
  name: keyof typeof JOBS;
  input: object;
}

/** The jobs that starters can run, with the kind that each needs, if it matters. */
const KIND_FOR: Partial<Record<Need["name"], Kind | "any">> = {
  catalogue: "any",
  checkSpecs: "any",
  freshSeed: "any",
  scores: "any",
  picture: "plane",
  curve: "curve",
  probe: "figure",
  views: "figure",
  thumbnails: "figure",
  assess: "figure",
};
const RANKS = { plane: 0, curve: 0, figure: 1, whole: 2 };
const STARTER_CELLS = 20_000;

/** The one starter that this page uses, and the kind of it that serves every job so far. */
let starter: Starter | undefined;
let kind: Kind | undefined;
const loaded = new Map<Kind, Engine>();

/** Says ahead of a job what it will need, so that no lesser starter is downloaded first. */
export function expectKind(needed: Kind): void {
  if (!kind || RANKS[needed] > RANKS[kind]) kind = needed;
  else if (needed !== kind && RANKS[needed] === RANKS[kind]) kind = "figure";
}

export const usesWholeEngine = (): boolean => loaded.has("whole");

/** The algorithms of every spec in a job's input, base models included. */
function algorithmsIn(value: unknown): unknown[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    key === "algorithm" ? [field] : key === "data" ? [] : algorithmsIn(field),
  );
}

/** A starter lacks the code that only such a table needs. A text column counts once for each category. */
function isWide({ data }: { data?: Encoded }): boolean {
  const width = data?.columns.reduce((sum, { categories }) => sum + (categories?.length ?? 1), 0) ?? 0;
  return width > 3 && width * (data?.targets.length ?? 0) > STARTER_CELLS;
}

function kindFor(need?: Need): Kind {
  const needed = need && KIND_FOR[need.name];
  if (!needed || usesWholeEngine() || isWide(need.input)) return "whole";
  const algorithms = algorithmsIn(need.input);
  const serves = (other: Starter) => algorithms.every((name) => other.algorithms.includes(name as string));
  starter ??= import.meta.starters?.find(serves);
  if (!starter || !serves(starter)) return "whole";
  expectKind(needed === "any" ? (kind ?? "plane") : needed);
  return kind as Kind;
}

const fileOf = (chosen: Kind) => (chosen === "whole" ? "engine.wasm" : `engine-${starter?.name}-${chosen}.wasm`);

/** With no `need`, the whole engine. */
export async function loadEngine(need?: Need): Promise<Engine> {
  const chosen = kindFor(need);
  const engine = {
    module: await loadModule(fileOf(chosen)),
    worker: chosen === "whole" ? "worker.js" : `worker-${chosen === "figure" ? chosen : "plot"}.js`,
    rank: RANKS[chosen],
  };
  loaded.set(chosen, engine);
  return engine;
}

/** An engine that is here already and can run the job. A plot goes on with its own starter until a greater one has come. */
export function loadedEngine(need?: Need): Engine | undefined {
  const chosen = kindFor(need);
  if (chosen === "whole") return loaded.get(chosen);
  const needed = KIND_FOR[(need as Need).name];
  return (
    loaded.get(chosen) ?? (needed === "any" ? (loaded.get("plane") ?? loaded.get("curve")) : loaded.get(needed as Kind))
  );
}

/** Downloads what the probe needs ahead of the need, which is left to report a failure. */
export function prefetchProbe(): void {
  if (starter && !usesWholeEngine()) loadModule(fileOf("figure")).catch(() => {});
}

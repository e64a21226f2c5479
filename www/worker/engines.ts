/**
 * Chooses the wasm for a job. A page begins with a starter, which has only a few of the models, and
 * moves to the whole engine for good as soon as it needs any other.
 */
import { loadModule } from "./load.ts";

interface Starter {
  file: string;
  algorithms: string[];
}

declare global {
  interface ImportMeta {
    /** Written by the build, from what the algorithms declare. */
    readonly starters?: Starter[];
  }
}

export interface Engine {
  module: WebAssembly.Module;
  isWhole: boolean;
}

const WHOLE = "engine.wasm";
/** The one starter that this page uses; null once it has no use for any. */
let starter: Starter | null | undefined;

/** For what no starter can do on the plot's lane, such as tracing a curve. */
export function skipStarters(): void {
  starter = null;
}

export const usesWholeEngine = (): boolean => starter === null;

/** The algorithms of every spec in a job's input, base models included. */
function algorithmsIn(value: unknown): unknown[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    key === "algorithm" ? [field] : key === "data" ? [] : algorithmsIn(field),
  );
}

function fileFor(input?: object): string {
  if (starter === null) return WHOLE;
  const needed = algorithmsIn(input);
  const serves = ({ algorithms }: Starter) => needed.every((name) => algorithms.includes(name as string));
  if (starter === undefined && input) starter = import.meta.starters?.find(serves);
  return input && starter && serves(starter) ? starter.file : WHOLE;
}

const loaded = new Map<string, Engine>();

/** With no `input`, the whole engine. */
export async function loadEngine(input?: object): Promise<Engine> {
  const file = fileFor(input);
  const engine = { module: await loadModule(file), isWhole: file === WHOLE };
  if (engine.isWhole) starter = null;
  loaded.set(file, engine);
  return engine;
}

/** What `loadEngine` would give, if it is here already. */
export const loadedEngine = (input?: object): Engine | undefined => loaded.get(fileFor(input));

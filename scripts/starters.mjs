// A starter is the engine linked with only a few models, so that a first picture downloads less.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./run.mjs";

export const STARTER_WORKER = "worker-starter.js";
export const isStarter = (file) => /^engine-.+\.wasm$/.test(file);

const defaultBases = ({ params }) =>
  params.flatMap(({ kind, defaults }) => (kind === "model" ? defaults.map(({ algorithm }) => algorithm) : []));

/** Asks the built engine. A starter trains the algorithms that name it, and then the bases that those have by default. */
export async function readStarters() {
  const engine = await import(pathToFileURL(join(root, "build/wasm/engine.js")).href);
  engine.initSync({ module: readFileSync(join(root, "build/wasm/engine.wasm")) });
  const [all] = engine.catalogue();
  return [...new Set(all.map(({ starter }) => starter))].map((starter) => {
    const members = all.filter((algorithm) => algorithm.starter === starter);
    const algorithms = new Set([...members.map(({ name }) => name), ...members.flatMap(defaultBases)]);
    return { file: `engine-${starter}.wasm`, algorithms: [...algorithms] };
  });
}

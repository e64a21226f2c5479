// A starter is the engine linked with only a few models, so that a first picture downloads less.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./run.mjs";

/** Whether a file is a starter, or the worker of one. */
export const isStarter = (file) => /^(engine|worker)-.+\.(wasm|js)$/.test(file);

/** Less copying of code: browsers unroll a hot loop themselves. `npm run bench starters` shows what this costs. */
export const SMALL_CODE = ["-unroll-runtime=false", "-unroll-allow-partial=false", "-inline-threshold=75"]
  .map((option) => `-Cllvm-args=${option}`)
  .concat("-Copt-level=2");

/** Linked, but never run: the engine writes no text, and hands no closure to JavaScript. */
const IDLE = "^<?core\\S*::fmt::|^js_sys::futures::|^wasm_bindgen::convert::closures::";

/**
 * The library's builds, by Cargo features, and the kinds of starter that are cut from each. A kind goes without the
 * exports and the functions whose names match, and so without whatever only they call.
 */
export const BUILDS = [
  {
    features: "starter",
    kinds: {
      plane: { exports: "^rawmodel_curve$", functions: `${IDLE}|Model>::traces::` },
      curve: {
        exports: "rawsheet_|^rawmodel_regions$",
        functions: `${IDLE}|Predictor>::paint::|::paint\\w*::\\{\\{closure`,
      },
    },
  },
  { features: "starter,shows", kinds: { figure: { functions: IDLE } } },
];

export const fileOf = (name, kind) => `engine-${name}-${kind}.wasm`;
export const filesOf = ({ name }) =>
  BUILDS.flatMap(({ kinds }) => Object.keys(kinds).map((kind) => fileOf(name, kind)));

const defaultBases = ({ params }) =>
  params.flatMap(({ kind, defaults }) => (kind === "model" ? defaults.map(({ algorithm }) => algorithm) : []));

/** `[algorithms, shared parameters]`, from the engine as it left the compiler. */
export async function readCatalogue() {
  const engine = await import(pathToFileURL(join(root, "build/wasm/engine.js")).href);
  engine.initSync({ module: readFileSync(join(root, "build/wasm/engine_bg.wasm")) });
  return engine.catalogue();
}

/** A starter trains the algorithms that name it, and then the bases that those have by default. */
export async function readStarters() {
  const [all] = await readCatalogue();
  return [...new Set(all.map(({ starter }) => starter))].map((starter) => {
    const members = all.filter((algorithm) => algorithm.starter === starter);
    const algorithms = new Set([...members.map(({ name }) => name), ...members.flatMap(defaultBases)]);
    return { name: starter, algorithms: [...algorithms] };
  });
}

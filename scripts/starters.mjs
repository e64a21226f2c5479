// Starters are copies of the engine with most models cut out, so that a first picture downloads less.
// What is left is the same code, and runs with the same glue.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

export const STARTERS = JSON.parse(readFileSync(join(root, "www/worker/starters.json"), "utf8"));
export const STARTER_WORKER = "worker-starter.js";

/** The linker merges identical small functions under one name, so a small one may serve any model. */
const SMALL_TEXT = 3000;
/** Only the plot's worker runs a starter, and it is never asked for these. */
const ELSEWHERE = /(::|rawmodel_)(views|nodes|summary)\b|wasm::evaluate|^(folds|ranking|importance)\b/;

/** Makes each function that `isUnwanted(name, body)` accepts trap at once. */
export function emptyFunctions(binaryen, module, isUnwanted) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const code = module.getFunctionByIndex(index);
    const { name, body } = binaryen.getFunctionInfo(code);
    if (body && isUnwanted(name, body)) binaryen.Function.setBody(code, module.unreachable());
  }
}

/** Empties the functions that a starter can do without. The optimiser drops what only they used. */
export function cutDown(binaryen, module, { folders }) {
  const others = STARTERS.flatMap((starter) => starter.folders).filter((folder) => !folders.includes(folder));
  const mentions = (names) => new RegExp(`(models|regions)::(${names.join("|")})\\b`);
  const [own, foreign] = [mentions(folders), mentions(others)];
  const isUnwanted = (name) => ELSEWHERE.test(name) || (foreign.test(name) && !own.test(name));
  emptyFunctions(binaryen, module, (name, body) => isUnwanted(name) && binaryen.emitText(body).length > SMALL_TEXT);
}

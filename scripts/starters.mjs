// Starters are copies of the engine with most models cut out, so that a first picture downloads less.
// What is left is the same code, and runs with the same glue.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

export const STARTERS = JSON.parse(readFileSync(join(root, "www/worker/starters.json"), "utf8"));

/** The linker merges identical small functions under one name, so a small one may serve any model. */
const SMALL_TEXT = 3000;

/** Empties the functions of the other models. The optimiser drops what only they used. */
export function cutDown(binaryen, module, { folders }) {
  const others = STARTERS.flatMap((starter) => starter.folders).filter((folder) => !folders.includes(folder));
  const mentions = (names) => new RegExp(`models::(${names.join("|")})\\b`);
  const [own, foreign] = [mentions(folders), mentions(others)];
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const code = module.getFunctionByIndex(index);
    const { name, body } = binaryen.getFunctionInfo(code);
    if (body && foreign.test(name) && !own.test(name) && binaryen.emitText(body).length > SMALL_TEXT) {
      binaryen.Function.setBody(code, module.unreachable());
    }
  }
}

// Builds the WebAssembly modules and their glue into build/wasm.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { PANICS, withoutPanicLocations } from "./panics.mjs";
import { root, run } from "./run.mjs";
import { WASM_TARGET } from "./setup.mjs";
import { cutDown, emptyFunctions, STARTERS } from "./starters.mjs";

/** Each is a Cargo feature, but for "workbooks", which is a crate of its own. */
export const MODULES = ["engine", "tables", "analysis", "charts", "workbooks"];
export const wasmFolder = join(root, "build/wasm");

/** Dependencies' source paths end up in the module, and should not name the builder's home folder. */
const HIDE_HOME = [
  "--config",
  `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${homedir()}=~`])}`,
];

/** Writes `files` from wasm-bindgen's output: the whole module first, then any starters. */
async function optimise(bytes, files) {
  const { default: binaryen } = await import("binaryen");
  const write = (file, module) => {
    binaryen.setDebugInfo(false);
    module.runPasses(["remove-unused-module-elements", "strip-debug", "strip-producers"]);
    writeFileSync(join(wasmFolder, file), module.emitBinary());
    module.dispose();
  };
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(1);
  // The first kilobyte is the far end of Rust's stack. Knowing that lets additions become a load's offset.
  binaryen.setLowMemoryUnused(true);
  binaryen.setDebugInfo(true);
  const whole = binaryen.readBinary(withoutPanicLocations(binaryen, bytes));
  emptyFunctions(binaryen, whole, (name) => PANICS.test(name));
  whole.optimize();
  const named = whole.emitBinary();
  write(files[0], whole);
  for (const starter of STARTERS.filter(({ file }) => files.includes(file))) {
    const module = binaryen.readBinary(named);
    cutDown(binaryen, module, starter);
    module.optimize();
    write(starter.file, module);
  }
}

/** Returns the files to publish. A `quick` build skips the optimiser, so they are larger and hardly slower. */
export async function buildWasm(name, { quick }) {
  const files = [`${name}.wasm`, ...(name === "engine" ? STARTERS.map(({ file }) => file) : [])];
  const [pick, crate] = name === "workbooks" ? ["--package", name] : ["--features", "boundary_lab"];
  run("cargo", [
    "build",
    "--locked",
    "--quiet",
    "--profile",
    "wasm",
    "--target",
    WASM_TARGET,
    pick,
    name,
    ...HIDE_HOME,
  ]);
  const compiled = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", WASM_TARGET, `wasm/${crate}.wasm`);
  const stamp = createHash("sha256")
    .update(readFileSync(compiled))
    .update(JSON.stringify([quick, STARTERS, `${optimise}${cutDown}${withoutPanicLocations}`]))
    .digest("hex");
  const stampFile = join(wasmFolder, `${name}.stamp`);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return files;

  mkdirSync(wasmFolder, { recursive: true });
  run("cargo", ["run", "--locked", "--quiet", "--package", "bindgen", "--", compiled, wasmFolder, name]);
  const bytes = readFileSync(join(wasmFolder, `${name}_bg.wasm`));
  if (quick) for (const file of files) writeFileSync(join(wasmFolder, file), bytes);
  else await optimise(bytes, files);
  writeFileSync(stampFile, stamp);
  return files;
}

// Builds the WebAssembly modules and their glue into build/wasm.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run } from "./run.mjs";
import { WASM_TARGET } from "./setup.mjs";

/** Each is a Cargo feature. */
export const MODULES = ["engine", "tables", "charts"];
export const wasmFolder = join(root, "build/wasm");

const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

/** A `quick` build skips wasm-opt, which makes the module smaller and hardly faster. */
export function buildWasm(name, { quick }) {
  run("cargo", ["build", "--locked", "--quiet", "--profile", "wasm", "--target", WASM_TARGET, "--features", name]);
  const compiled = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", WASM_TARGET, "wasm/boundary_lab.wasm");
  const stamp = createHash("sha256").update(readFileSync(compiled)).update(String(quick)).digest("hex");
  const stampFile = join(wasmFolder, `${name}.stamp`);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  mkdirSync(wasmFolder, { recursive: true });
  run("cargo", ["run", "--locked", "--quiet", "--package", "bindgen", "--", compiled, wasmFolder, name]);
  if (!quick) {
    const module = join(wasmFolder, `${name}_bg.wasm`);
    const flags = ["-Os", "--strip-debug", "--strip-producers", ...FEATURES.map((feature) => `--enable-${feature}`)];
    run(process.execPath, [join(root, "node_modules/binaryen/bin/wasm-opt"), ...flags, module, "-o", module]);
  }
  writeFileSync(stampFile, stamp);
}

// Sets up what a fresh clone lacks: the npm packages, and a Rust that can build for WebAssembly.
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { announce, fail, output, root, run, succeeds } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

export function ensurePackages() {
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") <= changed("package-lock.json") - 1000 || !changed("node_modules")) {
    announce("Installing the npm packages");
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

function hasWasmTarget() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

/** Leaves a suitable cargo on this process's PATH. */
export function ensureRust() {
  if (hasWasmTarget()) return;
  const prefix = join(root, ".toolchain");
  if (!existsSync(prefix)) {
    announce("Installing Rust's WebAssembly target");
    if (succeeds("rustup", ["target", "add", WASM_TARGET]) && hasWasmTarget()) return;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    succeeds("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "-c", "conda-forge", ...packages]);
  }
  process.env.PATH = [join(prefix, "bin"), join(prefix, "Library", "bin"), process.env.PATH].join(delimiter);
  if (!hasWasmTarget()) {
    fail(`Rust cannot build for WebAssembly here. Install Rust from https://rustup.rs, then run:
  rustup target add ${WASM_TARGET}`);
  }
}

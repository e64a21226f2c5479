// Builds the WebAssembly modules and their glue into build/wasm.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { optimise, RECIPE } from "./optimisers.mjs";
import { announce, root, run } from "./run.mjs";
import { WASM_TARGET } from "./setup.mjs";
import { BUILDS, fileOf, filesOf, readStarters, SMALL_CODE } from "./starters.mjs";

/** The modules that `crates/module` makes, each by the Cargo feature of its name. */
export const FEATURES = ["engine", "tables", "analysis", "charts"];
export const MODULES = [...FEATURES, "workbooks"];
export const wasmFolder = join(root, "build/wasm");

const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const inFolder = (file) => join(wasmFolder, file);

/** Dependencies' source paths end up in the module, and should not name the builder's home folder. */
const HIDE_HOME = [`--remap-path-prefix=${homedir()}=~`];

/** `starter` lists the only algorithms to link. For another list, Cargo compiles only `crates/module` again. */
function compile(choices, starter) {
  // Cargo keeps the results of different flags apart only if they remap no path, so the optimiser blanks a starter's.
  const flags = `target.${WASM_TARGET}.rustflags=${JSON.stringify(starter ? SMALL_CODE : HIDE_HOME)}`;
  const options = ["--locked", "--profile", "wasm", "--target", WASM_TARGET, "--config", flags];
  run("cargo", ["build", ...options, ...choices], { env: { ...process.env, STARTER: starter?.join() } });
}

function buildBindgen() {
  announce("Compiling wasm-bindgen, which writes the JavaScript for a module");
  run("cargo", ["build", "--locked", "--profile", "tool", "--package", "bindgen"]);
}

const compiled = (crate) => join(target, WASM_TARGET, "wasm", `${crate}.wasm`);

/** Writes a crate's glue as `name`, and returns the module that goes with it. */
function bind(crate, name, folder = wasmFolder) {
  mkdirSync(folder, { recursive: true });
  run(join(target, "tool/bindgen"), [compiled(crate), folder, name]);
  return readFileSync(join(folder, `${name}_bg.wasm`));
}

/** A starter has some of the engine's bindings and no others, so it runs with the engine's glue, and its own is unused. */
const bindStarter = (crate) => bind(crate, "engine", inFolder("starter"));

/** Whether `name` was last made from this compiled crate in this way. Otherwise `done` records that it now is. */
function stampOf(name, crate, recipe) {
  const hash = createHash("sha256")
    .update(readFileSync(compiled(crate)))
    .update(recipe)
    .digest("hex");
  const file = inFolder(`${name}.stamp`);
  return { isFresh: existsSync(file) && readFileSync(file, "utf8") === hash, done: () => writeFileSync(file, hash) };
}

/** Binds the crate as it was last compiled, and optimises it in the background. Resolves to the file to publish. */
async function release(name, crate, binder = bind, cuts = {}) {
  const stamp = stampOf(name, crate, `${binder}${RECIPE}${JSON.stringify(cuts)}`);
  if (!stamp.isFresh) {
    writeFileSync(inFolder(`${name}.wasm`), await optimise(binder(crate, name), cuts));
    stamp.done();
  }
  return `${name}.wasm`;
}

/** Links each kind of these starters. Returns a promise of each file. */
export function releaseStarters(starters) {
  return BUILDS.flatMap(({ features, kinds }) =>
    starters.flatMap(({ name, algorithms }) => {
      announce(`Linking the starter ${name} for a ${Object.keys(kinds).join(" and a ")}`);
      compile(["--package", "module", "--features", features], algorithms);
      return Object.entries(kinds).map(([kind, cuts]) =>
        release(basename(fileOf(name, kind), ".wasm"), "module", bindStarter, cuts),
      );
    }),
  );
}

/** Builds these modules for release, and with the engine its starters. Returns the files to publish. */
export async function buildWasm(names) {
  const files = [];
  for (const name of names) {
    const crate = FEATURES.includes(name) ? "module" : name;
    buildBindgen();
    announce(`Compiling ${name}.wasm`);
    compile(["--package", crate, ...(crate === "module" ? ["--features", name] : [])]);
    files.push(release(name, crate));
    if (name === "engine") files.push(...releaseStarters(await readStarters()));
  }
  if (names.length > 0) announce("Optimising the modules");
  return Promise.all(files);
}

/** Gives one module, as it left the compiler, each of these names. */
function copyAs(names, crate) {
  const stamps = names.map((name) => stampOf(name, crate, "quick"));
  if (stamps.every(({ isFresh }) => isFresh)) return;
  const bytes = bind(crate, names[0]);
  for (const name of names) writeFileSync(inFolder(`${name}.wasm`), bytes);
  for (const name of names.slice(1))
    for (const ending of [".js", ".d.ts"]) copyFileSync(inFolder(names[0] + ending), inFolder(name + ending));
  for (const { done } of stamps) done();
}

/**
 * Compiles the library once, with every feature, and lets that module stand for all of the library's.
 * Returns the same files as a release has, but larger.
 */
export async function buildQuickly() {
  announce("Compiling the classifiers to WebAssembly. The first time, this takes a few minutes");
  const onEveryCore = ["--config", "profile.wasm.package.boundary-lab.codegen-units=16"];
  compile(["--package", "module", "--package", "workbooks", "--all-features", ...onEveryCore]);
  buildBindgen();
  copyAs(FEATURES, "module");
  copyAs(["workbooks"], "workbooks");
  const starters = (await readStarters()).flatMap(filesOf);
  for (const file of starters) {
    copyFileSync(inFolder("engine.wasm"), inFolder(file));
    rmSync(inFolder(`${basename(file, ".wasm")}.stamp`), { force: true });
  }
  return [...MODULES.map((name) => `${name}.wasm`), ...starters];
}

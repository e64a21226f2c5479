// Checks formatting, lints, types and browser support. The types of the wasm glue come from a build.
import { join } from "node:path";
import { fail, root, run } from "./run.mjs";
import { ensurePackages, ensureRust, WASM_TARGET } from "./setup.mjs";

ensurePackages();
ensureRust();
run("cargo", ["fmt", "--all", "--check"]);
run("cargo", [
  "clippy",
  "--locked",
  "--quiet",
  "--workspace",
  "--all-targets",
  "--all-features",
  "--",
  "-D",
  "warnings",
]);
run("cargo", ["clippy", "--locked", "--quiet", "--target", WASM_TARGET, "--all-features", "--", "-D", "warnings"]);
run("npm", ["exec", "--", "biome", "ci", "--error-on-warnings", "."]);
run("npm", ["exec", "--", "tsc"]);

// Imported only now, because it needs the packages.
const unsupported = (await import("./compat/index.mjs")).unsupportedUses(join(root, "tsconfig.json"));
if (unsupported.length > 0) fail(unsupported.join("\n"));

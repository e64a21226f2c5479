// Sets up, builds and runs every test: Rust, the engine in Node, and the page in a browser.
import { join } from "node:path";
import { root, run } from "./run.mjs";
import { ensurePackages, ensureRust } from "./setup.mjs";

ensurePackages();
ensureRust();
// Imported only now, because it needs the packages.
(await import("./browser.mjs")).ensureChromium();

run(process.execPath, ["scripts/build.mjs"]);
run("cargo", ["test", "--locked", "--quiet"]);
run(process.execPath, [join(root, "node_modules/vitest/vitest.mjs"), "run"]);

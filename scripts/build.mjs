// Writes dist/. Usage: build.mjs [--quick] [PART...], where a part is a wasm module, "web", "offline" or "types".
// A quick build makes a page that works, and leaves out what only a release needs: small modules, the offline file and types.
import { copyFileSync, cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildQuickly, buildWasm, MODULES, wasmFolder } from "./build-wasm.mjs";
import { licenceNotices, NOTICES } from "./licences.mjs";
import { announce, root } from "./run.mjs";
import { ensurePackages, ensureRust } from "./setup.mjs";
import { writeTypes } from "./types.mjs";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
const wantedExtra = (part) => (values.quick ? positionals.includes(part) : wanted(part));
const dist = join(root, "dist");

ensurePackages();
ensureRust();
if (positionals.length === 0) rmSync(dist, { recursive: true, force: true });
mkdirSync(dist, { recursive: true });
// The bundles import every module, so one that was never built is built whether named or not.
const modules = MODULES.filter((name) => wanted(name) || !existsSync(join(dist, `${name}.wasm`)));
const files = [];
if (!values.quick) files.push(...(await buildWasm(modules)));
else if (modules.length > 0) files.push(...(await buildQuickly()));
for (const file of files) copyFileSync(join(wasmFolder, file), join(dist, file));

announce("Bundling the page");
// Imported only now, because it needs the packages.
const { bundleElement, bundleEngine, bundleServer, bundleWorkers } = await import("./bundle.mjs");
rmSync(join(dist, "parts"), { recursive: true, force: true });
const others = [await bundleEngine(), await bundleServer(), ...(await bundleWorkers())];
const element = await bundleElement();
writeFileSync(join(dist, NOTICES), licenceNotices([element, ...others]));
copyFileSync(join(root, "index.html"), join(dist, "index.html"));
cpSync(join(root, "article"), join(dist, "article"), { recursive: true });
if (wantedExtra("offline")) await (await import("./offline.mjs")).writeOffline(dist);
if (wantedExtra("types")) writeTypes(dist);
if (values.quick) console.log("This build is for trying the page. `npm run build` makes the small files to publish.");

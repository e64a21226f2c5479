// Bundles the TypeScript into dist/. Every URL in the result is relative to the script that holds it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { MODULES } from "./build-wasm.mjs";
import { BUILD_TARGET } from "./compat/targets.mjs";
import { root } from "./run.mjs";
import { filesOf, readCatalogue, readStarters } from "./starters.mjs";

/** The space after `}` stays, since that may end a `${…}` in a selector. */
const tightCss = (styles) =>
  styles
    .replace(/\/\*.*?\*\//g, "")
    .replace(/([:;,{])\s+/g, "$1")
    .replace(/;?\s+([{}])|;(\})/g, "$1$2")
    .replace(/\s+/g, " ");

/** Minifiers leave the indentation and comments of Lit's templates alone. */
const tightenTemplates = {
  name: "tighten-templates",
  transform: (code, id) => (id.endsWith(".ts") ? code.replace(/(?<=\bcss`)[^`]*/g, tightCss) : undefined),
  renderChunk: (code) => code.replace(/^\s+/gm, " "),
};

/** Each of d3-random's distributions is made by a call, which the bundler would otherwise keep, used or not. */
const shakeDistributions = {
  name: "shake-distributions",
  transform: (code, id) =>
    id.includes("d3-random") ? code.replace(/\(function sourceRandom/g, "/* @__PURE__ */ $&") : undefined,
};

/** Names each file in the one form that a user's bundler recognises. */
const listFiles = (files) => ({
  name: "list-files",
  renderChunk(code) {
    const urls = files.map((file) => `"${file}":new URL("./${file}",import.meta.url)`);
    return code.replace("import.meta.files", `{${urls}}`);
  },
});

/** The workers and the wasm, which are built before the scripts that load them. */
export const elementFiles = () =>
  readdirSync(join(root, "dist")).filter(
    (file) => /\.(js|wasm)$/.test(file) && !/^(boundary-lab|engine|server)\.js$/.test(file),
  );

/** `files` are those that the script loads, and `starters` those among them that it may begin with. `write` is false to keep the result in memory. */
async function bundle(name, entry, { files, starters = [], write = true, format = "es", ...output } = {}) {
  const [algorithms, shared] = await readCatalogue();
  const [result] = await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    base: "./",
    define: {
      "import.meta.starters": JSON.stringify(starters),
      "import.meta.catalogue": JSON.stringify({ algorithms, shared }),
    },
    plugins: [tightenTemplates, shakeDistributions, files && listFiles(files)],
    build: {
      write,
      emptyOutDir: false,
      target: BUILD_TARGET,
      // A library gets none of the code that preloads a page's chunks.
      lib: { entry, name: "boundaryLab", formats: [format] },
      rolldownOptions: {
        input: { [name]: entry },
        external: [/^node:/],
        preserveEntrySignatures: "allow-extension",
        output: {
          entryFileNames: "[name].js",
          chunkFileNames: "parts/[name]-[hash].js",
          minify: true,
          comments: false,
          ...output,
        },
      },
    },
  });
  return result;
}

const WORKERS = {
  worker: "www/worker/worker.ts",
  "worker-plot": "www/worker/worker-plot.ts",
  "worker-figure": "www/worker/worker-figure.ts",
  tables: "www/worker/tables/worker.ts",
};

const engineFiles = MODULES.filter((name) => !["charts", "workbooks"].includes(name)).map((name) => `${name}.wasm`);

export const bundleEngine = () => bundle("engine", "www/engine/index.ts", { codeSplitting: false, files: engineFiles });
export const bundleServer = () => bundle("server", "www/server.ts");
export const bundleWorkers = () =>
  Promise.all(Object.entries(WORKERS).map(([name, entry]) => bundle(name, entry, { format: "iife" })));

export async function bundleElement() {
  const files = elementFiles();
  const starters = (await readStarters()).filter((starter) => filesOf(starter).every((file) => files.includes(file)));
  return bundle("boundary-lab", "www/boundary-lab.ts", { files, starters });
}

/** The offline file carries the whole engine, and so needs no starter. */
export const bundleOffline = () => bundle("offline", "www/boundary-lab.ts", { codeSplitting: false, write: false });

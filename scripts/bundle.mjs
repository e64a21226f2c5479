// Bundles the TypeScript into dist/. Every URL in the result is relative to the script that holds it.
import { build } from "vite";
import { root } from "./run.mjs";

/** Minifiers leave the indentation and comments of Lit's templates alone. */
const tightenTemplates = {
  name: "tighten-templates",
  renderChunk: (code) => code.replace(/^\s+/gm, " ").replace(/^ \/\* .*\*\/$/gm, ""),
};

function bundle(name, entry, output = {}) {
  return build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    base: "./",
    plugins: [tightenTemplates],
    build: {
      emptyOutDir: false,
      target: "es2022",
      modulePreload: false,
      rolldownOptions: {
        input: { [name]: entry },
        external: [/^node:/],
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames: "[name].js", chunkFileNames: "parts/[name]-[hash].js", ...output },
      },
    },
  });
}

export const bundleEngine = () => bundle("engine", "www/engine/index.ts", { codeSplitting: false });
export const bundleWorker = () => bundle("worker", "www/worker/worker.ts", { format: "iife" });
export const bundleTableWorker = () => bundle("tables", "www/worker/tables/worker.ts", { format: "iife" });
export const bundleElement = () => bundle("boundary-lab", "www/boundary-lab.ts");

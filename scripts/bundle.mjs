// Bundles the TypeScript into dist/. Every URL in the result is relative to the script that holds it.
import { build } from "vite";
import { root } from "./run.mjs";

function bundle(name, entry, output = {}) {
  return build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    base: "./",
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

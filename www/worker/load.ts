/** Gets the wasm modules and starts workers, from whatever origin the files are on. */
import { assetUrl } from "../engine/assets.ts";
import { EngineError } from "../engine/error.ts";

/** A module whose one function declares a 128-bit local. */
const USES_SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11);

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function compile(name: string): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly?.validate(USES_SIMD)) throw new EngineError("page.noSimd");
  try {
    // Not compileStreaming, which fails on the many hosts that give .wasm the wrong type.
    return await WebAssembly.compile(await (await fetch(assetUrl(name))).arrayBuffer());
  } catch {
    modules.delete(name);
    throw new EngineError("page.noEngine");
  }
}

/** Compiled once for the whole page. */
export function loadModule(name: string): Promise<WebAssembly.Module> {
  const module = modules.get(name) ?? compile(name);
  modules.set(name, module);
  return module;
}

const loaders = new Map<string, string>();

/** Browsers refuse a worker script from another origin, but a blob of our own may import it. */
export function startWorker(name: string): Worker {
  const source = `importScripts(${JSON.stringify(assetUrl(name).href)})`;
  const loader = loaders.get(name) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  loaders.set(name, loader);
  return new Worker(loader);
}

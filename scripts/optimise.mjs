// A thread that makes each wasm module that it is sent smaller, with Binaryen.
import { parentPort } from "node:worker_threads";
import binaryen from "binaryen";
import { PANICS, withoutPanicLocations } from "./panics.mjs";

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(1);
// The first kilobyte is the far end of Rust's stack. Knowing that lets additions become a load's offset.
binaryen.setLowMemoryUnused(true);

/** Binaryen writes a name's spaces and brackets as escapes. */
const unescaped = (name) =>
  name.replace(/\\([\da-f]{2})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** Makes each function whose name matches one of `patterns` trap at once. */
function emptyFunctions(module, patterns) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const handle = module.getFunctionByIndex(index);
    const { name, body } = binaryen.getFunctionInfo(handle);
    if (body && patterns.some((pattern) => unescaped(name).match(pattern)))
      binaryen.Function.setBody(handle, module.unreachable());
  }
}

function removeExports(module, pattern) {
  const nameAt = (_, index) => binaryen.getExportInfo(module.getExportByIndex(index)).name;
  for (const name of Array.from({ length: module.getNumExports() }, nameAt))
    if (name.match(pattern)) module.removeExport(name);
}

parentPort.on("message", ({ id, bytes, cuts: { functions, exports } }) => {
  const module = binaryen.readBinary(withoutPanicLocations(binaryen, bytes));
  emptyFunctions(module, functions ? [PANICS, functions] : [PANICS]);
  if (exports) removeExports(module, exports);
  // Functions that are kept apart compress better, but the whole engine is there to be fast.
  binaryen.setOneCallerInlineMaxSize(functions ? 30 : -1);
  module.optimize();
  module.runPasses(["remove-unused-module-elements", "strip-debug", "strip-producers", "strip-target-features"]);
  parentPort.postMessage({ id, optimised: module.emitBinary() });
  module.dispose();
});

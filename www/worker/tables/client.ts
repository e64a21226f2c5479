import { EngineError } from "../../engine/error.ts";
import { loadModule, startWorker } from "../load.ts";
import type { Reply, Tasks } from "./worker.ts";

type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Reads or writes a table off the main thread. Undefined if it was aborted. */
export async function askTables<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  signal: AbortSignal,
): Promise<ResultOf<Name> | undefined> {
  const module = await loadModule(name === "unpack" ? "workbooks.wasm" : "tables.wasm").catch(() =>
    Promise.reject(new EngineError("page.noPart")),
  );
  if (signal.aborted) return undefined;
  const worker = startWorker("tables.js");
  const ended = new AbortController();
  const reply = await new Promise<Reply<ResultOf<Name>> | undefined>((resolve) => {
    signal.addEventListener("abort", () => resolve(undefined), { signal: ended.signal });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ refusal: { code: "page.noPart", params: {} } });
    };
    worker.postMessage({ module, name, input });
  });
  ended.abort();
  worker.terminate();
  if (reply && "refusal" in reply) throw new EngineError(reply.refusal.code, reply.refusal.params);
  return reply?.result;
}

// A worker's code, run in this process.
import { readFileSync } from "node:fs";
import { vi } from "vitest";
import { initSync } from "#wasm/engine";
import { JOBS } from "../../www/worker/jobs/index.ts";
import { TOGETHER } from "../../www/worker/jobs/together.ts";
import { serve } from "../../www/worker/serve.ts";

export const { memory } = initSync({ module: readFileSync("build/wasm/engine.wasm") });

export let send;
const listeners = [];
vi.stubGlobal("addEventListener", (_, listener) => {
  send = (data) => listener({ data });
});
vi.stubGlobal("postMessage", (message) => listeners[message.id](message));
serve(JOBS, TOGETHER);

/** A job's last update. */
export const ask = (name, input, key = 0) =>
  new Promise((resolve, reject) => {
    let last;
    const listen = ({ type, update, message }) => {
      last = update ?? last;
      if (type === "done") resolve(last);
      if (type === "refused") reject(new Error(message.code));
    };
    send({ type: "run", id: listeners.push(listen) - 1, name, input, key });
  });

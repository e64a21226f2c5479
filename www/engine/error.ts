import type { Message } from "./types.ts";

let word = (message: Message) => message.code;

/** The worker has no use for words, so whoever does hands them in. */
export function wordErrorsWith(wording: (message: Message) => string): void {
  word = wording;
}

/** Input that was refused. `code` is stable, and `params` name the cause. */
export class EngineError extends Error implements Message {
  override name = "EngineError";
  readonly code: string;
  readonly params: Message["params"];

  constructor(code: string, params: Message["params"] = {}) {
    super(word({ code, params }));
    this.code = code;
    this.params = params;
  }
}

export const isMessage = (value: unknown): value is Message =>
  typeof value === "object" && value !== null && "code" in value && "params" in value;

let namesTraps = false;

/** Gives a trap a code. The worker leaves traps as they are, so that it is replaced after one. */
export function nameTraps(): void {
  namesTraps = true;
}

/** Calls into a wasm module, which throws its refusals as plain messages. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (namesTraps && thrown instanceof WebAssembly.RuntimeError) throw new EngineError("engine.trap");
    throw isMessage(thrown) && !(thrown instanceof Error) ? new EngineError(thrown.code, thrown.params) : thrown;
  }
}

// A starter is the engine linked with only a few models, so that a first picture downloads less.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

export const STARTERS = JSON.parse(readFileSync(join(root, "www/worker/starters.json"), "utf8"));
export const STARTER_WORKER = "worker-starter.js";

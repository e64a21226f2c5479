#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./serve.mjs";

const USAGE =
  "Usage: boundary-lab [--port N]\nServes the playground on this computer only, on port 8300 or the next free one.";
const DEFAULT_PORT = 8300;
const dist = fileURLToPath(new URL("../dist", import.meta.url));

async function serveOnFreePort(port) {
  try {
    return await serve(dist, port);
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
    return serveOnFreePort(port + 1);
  }
}

try {
  const { values } = parseArgs({
    options: { port: { type: "string", short: "p" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) {
    console.log(USAGE);
  } else {
    const { url } = await (values.port === undefined
      ? serveOnFreePort(DEFAULT_PORT)
      : serve(dist, Number(values.port)));
    console.log(`Boundary Lab is at ${url}`);
  }
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 1;
}

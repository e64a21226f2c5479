// Drives WebKit through WebDriver: Debian's webkit2gtk-driver, on a screen of Xvfb's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { vi } from "vitest";
import { onPath } from "../../scripts/browser.mjs";

export const hasWebKit = ["WebKitWebDriver", "Xvfb"].every((name) => onPath([name]).some(existsSync));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** One browser window. */
export class Session {
  constructor(url) {
    this.url = url;
  }

  post(command, body = {}) {
    return send("POST", `${this.url}/${command}`, body);
  }

  /** Calls a function in the page, with the page's `<boundary-lab>` before the other arguments. */
  evaluate(action, ...args) {
    const script = `return (${action})(document.querySelector("boundary-lab"), ...arguments)`;
    return this.post("execute/sync", { script, args });
  }

  /** Presses the mouse at the first of these page coordinates, and lets go at the last. */
  stroke(...places) {
    const [first, ...rest] = places.map(([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
    const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
    return this.post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
}

/** `stops` is given the functions that end what was started, to be called last first. */
export async function startWebKit(stops) {
  const start = (program, args, options) => {
    const child = spawn(program, args, options);
    stops.push(() => child.kill() && once(child, "exit"));
    return child;
  };
  // Xvfb takes a free display, and prints its number once it is ready.
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11", LANGUAGE: "en", LC_ALL: "C.UTF-8" };
  start("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  const driver = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => send("GET", `${driver}/status`), { timeout: 60_000 });
  const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
  const { sessionId } = await send("POST", `${driver}/session`, { capabilities });
  const session = new Session(`${driver}/session/${sessionId}`);
  stops.push(() => send("DELETE", session.url));
  await session.post("window/rect", { width: 1300, height: 850 });
  return session;
}

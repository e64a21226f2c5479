// Somebody else's site: a second origin, whose pages the tests write.
import { createServer } from "node:http";
import { afterAll, beforeAll } from "vitest";
import { serve } from "../../bin/serve.mjs";

/** `host.lab` is the built site under a sub-path of one origin, and `host.publish` puts a file on another. */
export function useHost() {
  const files = new Map();
  const blog = createServer(({ url }, response) => {
    const [body, headers] = files.get(url) ?? [];
    response.writeHead(body || url === "/favicon.ico" ? 200 : 404, headers).end(body);
  });
  let labServer;
  const host = {
    publish(path, body, headers) {
      files.set(path, [body, { "content-type": "text/html; charset=utf-8", ...headers }]);
      return `http://127.0.0.1:${blog.address().port}${path}`;
    },
  };
  beforeAll(async () => {
    const { server, url } = await serve(".", 0);
    labServer = server;
    host.lab = `${url}dist/`;
    host.script = `<script type="module" src="${host.lab}boundary-lab.js"></script>`;
    await new Promise((listening) => blog.listen(0, "127.0.0.1", listening));
  });
  afterAll(() => {
    labServer.close();
    blog.close();
  });
  return host;
}

/** Run in a page before its scripts: counts workers, compiled modules and history writes. */
export function watchResources() {
  Object.assign(window, { workers: new Set(), compiles: 0, historyWrites: 0 });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      window.workers.add(this);
    }
    terminate() {
      super.terminate();
      window.workers.delete(this);
    }
  };
  const count = (owner, name, counter) => {
    const original = owner[name].bind(owner);
    owner[name] = (...given) => {
      window[counter]++;
      return original(...given);
    };
  };
  count(WebAssembly, "compile", "compiles");
  count(history, "pushState", "historyWrites");
  count(history, "replaceState", "historyWrites");
}

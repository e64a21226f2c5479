// Somebody else's site: a second origin, whose pages the tests write.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, beforeAll } from "vitest";
import { serve } from "../../bin/serve.mjs";
import { Driver } from "./harness.js";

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
    /** The documented content security policy. */
    get policy() {
      const [, policy] = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/embedding.md", "utf8"));
      return policy.replaceAll("https://example.org", new URL(host.lab).origin);
    },
    /** Opens a post with no margins and no styles, which loads the element under that policy. */
    async post(page, body, lang = "en") {
      const html = `<!doctype html><html lang="${lang}">${host.script}<body marginwidth="0" marginheight="0">${body}`;
      await page.goto(host.publish("/post", html, { "content-security-policy": host.policy }));
      return page;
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

/** Room to scroll through, which needs no style. */
export const gap = (height) => `<div><svg width="1" height="${height}"></svg></div>`;

/** Scrolls to one of a page's elements, and waits for its picture. */
export async function settled(page, index) {
  const lab = new Driver(page, index);
  await lab.element.scrollIntoViewIfNeeded();
  await lab.settle();
  return lab;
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

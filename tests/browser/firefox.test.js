// Playwright drives only its own builds of Firefox, so here the page tests itself and reports back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../bin/serve.mjs";
import { catalogue, init } from "../../dist/engine.js";
import { onPath } from "../../scripts/browser.mjs";

const firefox = onPath(["firefox-esr", "firefox"]).find(existsSync);

/** Runs in Firefox. */
async function smoke(lab, algorithms) {
  const problems = [];
  addEventListener("error", (event) => problems.push(event.detail?.message ?? event.message));
  addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
  const frame = () => new Promise((resolve) => lab.addEventListener("frame", resolve, { once: true }));
  const find = (selector) => lab.shadowRoot.querySelector(selector);
  const classAt = (left, top) => {
    const canvas = find(".regions");
    const [red, , blue] = canvas.getContext("2d").getImageData(left * canvas.width, top * canvas.height, 1, 1).data;
    return blue > red ? "A" : "B";
  };
  await frame();
  const pictures = [];
  const shown = async (selector) => {
    while (!find(selector)) await new Promise(requestAnimationFrame);
    return find(selector);
  };
  for (const algorithm of algorithms) {
    find(".picker").click();
    (await shown(`[data-algorithm=${algorithm}]`)).click();
    await frame();
    while (find("dialog")) await new Promise(requestAnimationFrame);
    pictures.push(classAt(0.3, 0.28) + classAt(0.7, 0.72));
  }
  for (const key of ["ArrowUp", "Enter"]) find(".plot").dispatchEvent(new KeyboardEvent("keydown", { key }));
  await frame();
  for (const panel of ["why", "inside", "working", "losses", "lift", "metrics", "table", "compare"]) {
    lab.scene = { ...lab.scene, panel };
    await frame();
  }
  const svg = new DOMParser().parseFromString(await lab.svg(), "image/svg+xml");
  if (
    ![".fills path", ".points use", "text"].every((part) => svg.querySelector(part)) ||
    /NaN|undefined/.test(svg.documentElement.outerHTML)
  )
    problems.push("svg");
  return { problems, pictures, rows: lab.scene.data.x.length, hasLink: (await lab.link()).includes("#") };
}

const QUIET = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "app.normandy.enabled": false,
  // No name resolves, so nothing but the test's own two servers can be reached.
  "network.dns.disabled": true,
};

test.skipIf(!firefox && !process.env.CI)("Firefox draws every model in an embed from another origin", async () => {
  await init();
  const algorithms = catalogue().algorithms.map(({ name }) => name);
  const files = await serve("dist", 0);
  const blog = createServer(async (request, response) => {
    if (request.method === "POST") blog.emit("report", JSON.parse(Buffer.concat(await request.toArray())));
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.end(`<boundary-lab></boundary-lab><script type="module" src="${files.url}boundary-lab.js"></script>
      <script>(${smoke})(document.querySelector("boundary-lab"), ${JSON.stringify(algorithms)}).catch(String).then((result) => fetch("/", { method: "POST", body: JSON.stringify(result) }))</script>`);
  }).listen(0, "127.0.0.1");
  await once(blog, "listening");

  const profile = mkdtempSync(join(tmpdir(), "firefox-"));
  writeFileSync(
    join(profile, "user.js"),
    Object.entries(QUIET)
      .map(([name, value]) => `user_pref("${name}", ${value});`)
      .join("\n"),
  );
  const browser = spawn(
    firefox,
    ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${blog.address().port}/`],
    { stdio: "ignore" },
  );
  onTestFinished(async () => {
    if (browser.kill()) await once(browser, "exit");
    for (const server of [blog, files.server]) server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });

  const [report] = await once(blog, "report");
  expect(report).toEqual({ problems: [], pictures: algorithms.map(() => "AB"), rows: 201, hasLink: true });
});

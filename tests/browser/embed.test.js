import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { iframeSnippet, scriptSnippet } from "../../www/features/share/snippets.ts";
import { completeScene } from "../../www/scene/complete.ts";
import { sceneFromFragment } from "../../www/scene/link.ts";
import { Driver, useSite } from "./harness.js";
import { settled, useHost, watchResources } from "./host.js";

const site = useSite();
const host = useHost();
const { generator } = JSON.parse(readFileSync("tests/scene/v1/links.json", "utf8"));

async function blog(body, { headers, options } = {}) {
  const page = await site.newPage(options);
  await page.addInitScript(watchResources);
  await page.goto(host.publish("/post", `<!doctype html><html lang="en">${body}`, headers));
  return page;
}

const oneSlider = `<boundary-lab controls="edit param:k" state="${generator}"></boundary-lab>`;

test("ten embeds from another origin start in view, share one module, and leave the host alone", async () => {
  const page = await blog(`${host.script}${`<p>Some words.</p>${oneSlider}`.repeat(10)}`);
  const first = await settled(page, 0);
  expect(await new Driver(page, 9).element.locator("canvas").count()).toBe(0);
  const picture = await first.picture();
  for (let index = 1; index < 10; index++) expect(await (await settled(page, index)).picture()).toEqual(picture);
  expect(await page.evaluate(() => [window.compiles, window.workers.size])).toEqual([1, 1]);

  await settled(page, 0);
  await first.slider("Neighbours (K)").press("End");
  await first.click([2.6, 2.6]);
  expect(await first.picture()).not.toEqual(picture);
  expect(await new Driver(page, 1).picture()).toEqual(picture);

  await page.getByText("Some words.").first().click();
  await page.keyboard.press("Control+z");
  expect((await first.scene()).data.x).toHaveLength(301);
  await first.plot.hover();
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY >= 300);
  const traces = () => [location.hash, window.historyWrites, localStorage.length, sessionStorage.length];
  expect(await page.evaluate(traces)).toEqual(["", 0, 0, 0]);

  await page.evaluate(() => {
    document.body.replaceChildren();
  });
  await page.waitForFunction(() => window.workers.size === 0);
});

test("a removed element can be collected, and a moved one carries on", async () => {
  const page = await blog(host.script);
  await page.evaluate(async (state) => {
    const framed = (lab) => new Promise((drawn) => lab.addEventListener("frame", drawn, { once: true }));
    window.removed = [];
    for (let i = 0; i < 5; i++) {
      const lab = document.createElement("boundary-lab");
      lab.setAttribute("state", state);
      await framed(document.body.appendChild(lab));
      await framed(document.body.appendChild(lab));
      lab.remove();
      window.removed.push(new WeakRef(lab));
    }
  }, generator);
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => window.removed.filter((lab) => lab.deref()).length);
  };
  // Lit keeps the latest element that it rendered.
  await expect.poll(alive).toBeLessThanOrEqual(1);
});

test("in a page with no doctype, tables keep the dark theme's text", async () => {
  const page = await site.newPage();
  await page.goto(host.publish("/old", `${host.script}<boundary-lab theme="dark"></boundary-lab>`));
  const lab = await settled(page);
  const ink = (part) =>
    lab.element
      .locator(part)
      .first()
      .evaluate((box) => getComputedStyle(box).color);
  expect(await page.evaluate(() => document.compatMode)).toBe("BackCompat");
  expect(await ink(".confusion .hit")).toBe(await ink(".score strong"));
});

test("hostile page styles change nothing inside, and nothing overflows at 320 px", async () => {
  const hostile = `<style>
    html { font-size: 40px; } body { direction: rtl; }
    * { font: italic 30px/3 serif !important; color: red !important; letter-spacing: 9px !important;
        text-transform: uppercase; text-align: right; box-sizing: content-box; white-space: pre; }
    div, canvas, button, input, p { display: none !important; }
  </style>`;
  const options = { viewport: { width: 320, height: 2400 } };
  const shots = [];
  for (const style of ["", hostile]) {
    const body = `<body style="margin:0"><main style="display:flex"><boundary-lab></boundary-lab></main>`;
    const page = await blog(`${style}${host.script}${body}`, { options });
    const lab = await settled(page);
    await lab.slider("Penalty C").waitFor();
    expect((await lab.plot.boundingBox()).width).toBeGreaterThan(240);
    expect(await lab.element.locator(".lab").evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(320);
    shots.push(await lab.element.screenshot());
  }
  expect(shots[1].equals(shots[0])).toBe(true);
});

test("`src` names a file, `site` the links' page, and a bad `state` replaces nothing", async () => {
  const file = readFileSync("tests/scene/v1/table.json", "utf8");
  host.publish("/scene.json", file);
  const lab = await settled(await blog(`${host.script}<boundary-lab src="scene.json"></boundary-lab>`));
  expect(await lab.scene()).toMatchObject(JSON.parse(file));
  const link = () => lab.element.evaluate((element) => element.link());
  const set = (...attribute) => lab.element.evaluate((element, given) => element.setAttribute(...given), attribute);
  expect((await link()).split("#")[0]).toBe(host.lab);
  await set("site", "https://example.org/lab/");
  expect(await link()).toMatch(/^https:\/\/example\.org\/lab\/#v1\./);

  await set("state", generator.slice(0, 50));
  await lab.element.getByText(/cut off/).waitFor();
  await set("src", "missing.json");
  await lab.element.getByText(/missing\.json could not be fetched/).waitFor();
  expect(site.problems.splice(0)).toEqual([expect.stringContaining("404")]);
  expect(await lab.page.evaluate(() => window.refusals)).toHaveLength(2);
  expect(await lab.scene()).toMatchObject(JSON.parse(file));
});

test("the documented content security policy is enough for every panel", async () => {
  const headers = { "content-security-policy": host.policy };
  const lab = await settled(
    await blog(`${host.script}<boundary-lab state="${generator}"></boundary-lab>`, { headers }),
  );
  for (const tab of await lab.element.locator(".tabs button").all()) {
    await tab.click();
    await lab.settle();
  }
  await lab.press("Share");
  await lab.element.locator(".preview .regions").waitFor();
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("both of the dialog's snippets show the scene with one slider, even in a sandbox without storage", async () => {
  const author = await settled(
    await site.newPage().then((page) => page.goto(`${host.lab}#${generator}`).then(() => page)),
  );
  await author.press("Share");
  await author.element.locator(".preview").getByRole("slider").waitFor();
  await author.settle();
  const snippet = (name) => author.element.getByRole("textbox", { name, exact: true }).inputValue();
  const [iframe, script] = [await snippet("Iframe snippet"), await snippet("Script snippet")];
  const sandboxed = iframe.replace("<iframe", '<iframe sandbox="allow-scripts"');

  for (const [html, width] of [
    [script, 800],
    [iframe, 800],
    [sandboxed, 800],
    [iframe, 320],
  ]) {
    const page = await blog(html, { options: { viewport: { width, height: 800 } } });
    const frame = html === script ? page : await (await page.locator("iframe").elementHandle()).contentFrame();
    const lab = await settled(frame);
    expect(completeScene(await lab.scene())).toEqual(await sceneFromFragment(generator));
    const before = await lab.picture();
    await lab.element.getByRole("slider").press("Home");
    await lab.settle();
    expect(await lab.picture()).not.toEqual(before);
    expect(await lab.element.locator(".note").allInnerTexts()).toEqual([]);
    expect(await frame.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  }
});

test("the site in a low frame fits it, and keeps off storage, history and keys", async () => {
  const page = await blog(`<iframe src="${host.lab}" width="1100" height="480"></iframe>`);
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  const lab = await settled(frame);
  expect(await frame.evaluate(() => document.documentElement.scrollHeight)).toBe(480);
  await lab.plot.click({ position: { x: 9, y: 9 } });
  await lab.choose("Dark theme");
  const traces = () => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
    dispatchEvent(new Event("pagehide"));
    return [localStorage.length, window.historyWrites, document.querySelector("boundary-lab").scene.data.x.length];
  };
  expect(await frame.evaluate(traces)).toEqual([0, 0, 201]);
});

test("text in a snippet stays text", async () => {
  const text = `"'><b>&amp;`;
  const embed = { site: new URL(host.lab), fragment: generator, options: { controls: text, lang: "en" } };
  const page = await blog(scriptSnippet(embed) + iframeSnippet(embed, text, 300, "100%"));
  expect(await page.locator("boundary-lab").getAttribute("controls")).toBe(text);
  expect(await page.locator("iframe").getAttribute("title")).toBe(text);
  expect(new URL(await page.locator("iframe").getAttribute("src")).searchParams.get("controls")).toBe(text);
});

test("a frame too low for its panel still has a plot", async () => {
  const page = await blog(`<iframe src="${host.lab}?controls=picker,data" width="700" height="400"></iframe>`);
  const lab = await settled(await (await page.locator("iframe").elementHandle()).contentFrame());
  expect((await lab.plot.boundingBox()).width).toBeGreaterThan(200);
});

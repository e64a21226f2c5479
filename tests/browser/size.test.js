import { expect, test } from "vitest";
import { EMBEDS, firstDownload } from "../../scripts/size.mjs";
import { readCatalogue } from "../../scripts/starters.mjs";
import { Driver, useSite } from "./harness.js";

const site = useSite();
const [algorithms] = await readCatalogue();
const modulesIn = (sizes) => Object.keys(sizes).filter((file) => file.endsWith(".wasm"));

const embeds = algorithms.flatMap((algorithm) =>
  Object.entries(EMBEDS).flatMap(([kind, { attributes, budget }]) =>
    ["en", "zh"].map((lang) => [kind, algorithm.name, lang, attributes(algorithm), budget(algorithm)]),
  ),
);

test.each(embeds)("the %s of %s in %s gets its first picture within its budget", async (...embed) => {
  const [, , lang, attributes, budget] = embed;
  const page = await site.newPage();
  const { sizes, total } = await firstDownload(page, site.url, `lang="${lang}" ${attributes}`);
  expect(await page.evaluate(() => window.refusals)).toEqual([]);
  expect(modulesIn(sizes)).toHaveLength(1);
  expect(Object.keys(sizes)).toContain("worker-plot.js");
  expect(total, JSON.stringify(sizes)).toBeLessThanOrEqual(budget);
});

test.each(["svm", "logistic"])("the figure of %s with a slider for C keeps to 150 KB too", async (algorithm) => {
  const attributes = `lang="zh" figure="plot" controls="edit param:c" set="model.algorithm: ${algorithm}"`;
  expect((await firstDownload(await site.newPage(), site.url, attributes)).total).toBeLessThanOrEqual(150_000);
});

test("a plain plot words its first refusal, though it began without those words", async () => {
  const page = await site.newPage();
  const { sizes } = await firstDownload(page, site.url, 'lang="zh" controls="param:c"');
  expect(Object.keys(sizes).join()).not.toMatch(/refusals|playground/);
  const lab = new Driver(page);
  await lab.element.evaluate((lab) => {
    lab.scene = { colour: "red" };
  });
  await page.waitForFunction(() => window.refusals.length > 0);
  const [message, ...others] = await page.evaluate(() => window.refusals);
  expect([message, others]).toEqual([expect.stringMatching(/^场景.*colour/), []]);
  await lab.element.getByText(message).waitFor();
});

test.each(['controls="probe"', 'controls="param:c" set="layers.overlay: true"', 'set="probe: [0, 0]"'])(
  "a plot with %s begins with the starter that can explain",
  async (attributes) => {
    const { sizes } = await firstDownload(await site.newPage(), site.url, attributes);
    expect(modulesIn(sizes)).toEqual(["engine-svm-figure.wasm"]);
  },
);

test("a plot of a wide table begins with the whole engine, which has the code that is quick on one", async () => {
  const attributes = 'controls="edit" set="source.noiseColumns: 100; source.size: 400"';
  const { sizes } = await firstDownload(await site.newPage(), site.url, attributes);
  expect(modulesIn(sizes)).toContain("engine.wasm");
});

test("a playground gets ready for the probe when the reader reaches for it, and needs no whole engine", async () => {
  const page = await site.newPage();
  await firstDownload(page, site.url, "");
  const lab = new Driver(page);
  const modules = [];
  page.on(
    "request",
    (request) => request.url().endsWith(".wasm") && modules.push(request.url().slice(site.url.length)),
  );
  await Promise.all([page.waitForRequest(/figure\.wasm$/), lab.plot.hover()]);
  await lab.press("Probe a prediction");
  await lab.click([0, 0]);
  await lab.element.locator(".probe-label").waitFor();
  expect(modules).toEqual(["engine-svm-figure.wasm"]);
});

test("a plain plot keeps its picture while the playground that it is then given loads", async () => {
  const page = await site.newPage();
  await firstDownload(page, site.url, 'controls="edit param:c"');
  const lab = new Driver(page);
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/parts\/playground-/, (route) => held.then(() => route.continue()));
  await Promise.all([
    page.waitForRequest(/parts\/playground-/),
    lab.element.evaluate((lab) => lab.removeAttribute("controls")),
  ]);
  expect(await lab.element.locator("canvas.regions").isVisible()).toBe(true);
  release();
  await lab.press("Circles");
  expect((await lab.scene()).source.shape).toBe("circles");
});

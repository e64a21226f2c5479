import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Driver, useSite } from "./harness.js";

const site = useSite();

async function open(prepare) {
  const page = await site.newPage();
  await prepare(page);
  await page.goto(site.url);
  return new Driver(page);
}

/** Shading may differ by one part in 255 with how the picture was cut into strips. Regions may not differ at all. */
const layers = { shading: false };

const refusals = (lab) => lab.page.evaluate(() => window.refusals);

test("a worker that dies in the middle of a job is replaced unnoticed", async () => {
  const scene = { model: { algorithm: "svm", c: 30, gamma: 3 }, layers };
  const expected = await (await site.open(scene)).picture();
  // A second family of models moves the page to the whole engine, after which its worker stays.
  const lab = await site.open({ model: { algorithm: "knn" } });
  const worker = lab.page.workers().at(-1);
  await worker.evaluate(() => {
    self.postMessage = () => {
      throw new Error("Out of order");
    };
  });
  await lab.setScene(scene);
  expect(await lab.picture()).toEqual(expected);
  expect(await refusals(lab)).toEqual([]);
  await expect.poll(() => lab.page.workers().includes(worker)).toBe(false);
  site.problems = site.problems.filter((problem) => !problem.includes("Out of order"));
});

test.each([
  ["the wasm", "**/*.wasm", /could not be loaded/],
  ["the worker's script", "**/worker*.js", /could not/],
])("if %s fails to load there is a plain message, and the next edit tries again", async (_, files, message) => {
  const lab = await open((page) => page.context().route(files, (route) => route.fulfill({ status: 503 })));
  await lab.element.locator(".refusal").getByText(message).first().waitFor();
  await lab.page.context().unroute(files);
  await lab.click([2.4, 2.4]);
  expect((await lab.picture()).colours).toBeGreaterThan(20);
  await lab.slider("Neighbours (K)").waitFor();
  expect(await lab.element.locator(".refusal").count()).toBe(0);
  site.problems = site.problems.filter((problem) => !/503|importScripts/.test(problem));
});

test.each([
  ["the wasm", "**/*.wasm", ""],
  ["the worker's script", "**/worker*.js", ""],
  [
    "the wasm for a link",
    "**/*.wasm",
    `#${JSON.parse(readFileSync("tests/scene/v1/links.json")).generator.split("#").at(-1)}`,
  ],
])("if the download of %s hangs the page says so, until it arrives", async (_, files, fragment) => {
  const page = await site.newPage();
  let arrive;
  const arrival = new Promise((resolve) => {
    arrive = resolve;
  });
  await page.context().route(files, (route) => arrival.then(() => route.continue()));
  await page.goto(site.url + fragment);
  const lab = new Driver(page);
  const message = lab.element.getByText("still downloading");
  await message.waitFor();
  arrive();
  await lab.settle();
  await message.waitFor({ state: "detached" });
  expect((await lab.picture()).colours).toBeGreaterThan(2);
});

test.each([
  ["en", /too old .* Chrome or Edge 109, Firefox 115, Safari 17/],
  ["zh-CN", /版本太旧.*Firefox 115/],
])("a browser that is too old is told so, in %s", async (locale, message) => {
  const page = await site.newPage({ locale });
  await page.addInitScript(() => delete window.CompressionStream);
  await page.goto(site.url);
  await page.getByText(message).waitFor();
  expect(await page.locator("canvas").count()).toBe(0);
});

test("a browser without SIMD is told so", async () => {
  const lab = await open((page) =>
    page.addInitScript(() => {
      WebAssembly.validate = () => false;
    }),
  );
  await lab.element.getByText(/lacks WebAssembly SIMD/).waitFor();
});

test("pictures are the same after the wasm's memory has grown", async () => {
  const small = { model: { algorithm: "svm", gamma: 2 }, layers };
  const watchMemory = `const Plain = WebAssembly.Instance;
    WebAssembly.Instance = function (...given) { return (self.instance = new Plain(...given)); };`;
  const lab = await open((page) =>
    page.context().route("**/worker.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: watchMemory + (await response.text()) });
    }),
  );
  await lab.settle();
  await lab.setScene({ model: { algorithm: "forest" } });
  await lab.setScene(small);
  const memory = () =>
    lab.page
      .workers()
      .at(-1)
      .evaluate(() => self.instance.exports.memory.buffer.byteLength);
  const [before, size] = [await lab.picture(), await memory()];
  await lab.setScene({ source: { size: 50_000 }, model: { algorithm: "forest", trees: 5 } });
  expect(await memory()).toBeGreaterThan(size);
  await lab.setScene(small);
  expect(await lab.picture()).toEqual(before);
});

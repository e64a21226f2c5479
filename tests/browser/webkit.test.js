// The main job in Safari's engine, by real clicks.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../../bin/serve.mjs";
import { catalogue, init } from "../../dist/engine.js";
import { hasWebKit, startWebKit } from "./webdriver.js";

await init();
const stops = [];
let browser;
let site;

const find = (selector) => browser.evaluate((lab, selector) => !!lab.shadowRoot?.querySelector(selector), selector);
const scene = () => browser.evaluate((lab) => lab.scene);
const textOf = (selector) =>
  browser.evaluate((lab, selector) => lab.shadowRoot.querySelector(selector).textContent, selector);

const show = (scene) =>
  browser.evaluate((lab, scene) => {
    lab.scene = scene;
    return new Promise((drawn) => lab.addEventListener("frame", () => drawn(), { once: true }));
  }, scene);

/** The page coordinates of a share of the way across and down an element. */
async function within(selector, across = 0.5, down = 0.5) {
  await expect.poll(() => find(selector)).toBe(true);
  const boxOf = (lab, selector) => lab.shadowRoot.querySelector(selector).getBoundingClientRect().toJSON();
  const { x, y, width, height } = await browser.evaluate(boxOf, selector);
  return [x + across * width, y + down * height];
}

const press = async (selector, across) => browser.stroke(await within(selector, across));

/** The regions' class at nine places along the middle of the plot: A is blue and B orange. */
const regions = () =>
  browser.evaluate((lab) => {
    const canvas = lab.shadowRoot?.querySelector(".regions:not([hidden])");
    if (!canvas) return "";
    const classAt = (tenths) => {
      const [left, top] = [(canvas.width * tenths) / 10, canvas.height / 2];
      const [red, , blue] = canvas.getContext("2d").getImageData(left, top, 1, 1).data;
      return blue > red ? "A" : "B";
    };
    return [1, 2, 3, 4, 5, 6, 7, 8, 9].map(classAt).join("");
  });

async function visit() {
  await browser.post("url", { url: site });
  await expect.poll(regions).not.toBe("");
}

describe.skipIf(!hasWebKit && !process.env.CI)("WebKit", () => {
  beforeAll(async () => {
    const { server, url } = await serve("dist", 0);
    stops.push(() => server.close());
    site = url;
    browser = await startWebKit(stops);
  });
  afterAll(async () => {
    for (const stop of stops.reverse()) await stop();
  });

  test("points, a model and a setting give the right regions, and survive a reload", async () => {
    await visit();
    await press(".sources button");
    for (const [label, places] of Object.entries({ A: [0.1, 0.2, 0.3], B: [0.6, 0.9] })) {
      await press(`[aria-label='Class ${label}']`);
      for (const across of places) await press(".plot", across);
    }
    await expect.poll(async () => (await scene()).data.y.join("")).toBe("AAABB");

    // All five points vote, and A has three.
    await press(".picker");
    await expect.poll(() => textOf("[data-algorithm=bayes]")).toMatch(/Bayes/);
    await press("[data-algorithm=bayes]");
    await expect.poll(async () => (await scene()).model.algorithm).toBe("bayes");
    await press("[aria-label='Undo']");
    await press("input[type=range][aria-label='Neighbours (K)']", 0.99);
    await expect.poll(regions).toBe("AAAAAAAAA");
    // The nearest point decides, so the boundary is midway between 0.3 and 0.6.
    await press("input[type=range][aria-label='Neighbours (K)']", 0.01);
    await expect.poll(regions).toBe("AAAABBBBB");
    await browser.stroke(await within(".plot", 0.6), await within(".plot", 0.7), await within(".plot", 0.8));
    await expect.poll(regions).toBe("AAAAABBBB");

    const { data, model } = await scene();
    expect(model).toMatchObject({ algorithm: "knn", k: 1 });
    await browser.post("refresh");
    await expect.poll(regions).toBe("AAAAABBBB");
    expect(await scene()).toMatchObject({ data, model });

    await browser.post("url", { url: "about:blank" });
    await visit();
    expect(await scene()).toMatchObject({ data, model });
  });

  test("every model and every panel works", async () => {
    await visit();
    await browser.evaluate(() => {
      window.problems = [];
      addEventListener("error", (event) => problems.push(event.detail?.message ?? event.message));
      addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    });
    await show({});
    for (const { name: algorithm } of catalogue().algorithms) {
      await show({ model: { algorithm } });
      expect(Number.parseFloat(await textOf(".score.train strong")), algorithm).toBeGreaterThan(80);
    }
    for (const panel of [
      "why",
      "inside",
      "working",
      "losses",
      "lift",
      "metrics",
      "tune",
      "forest",
      "compare",
      "table",
      "lessons",
    ]) {
      await show({ panel });
      await expect.poll(() => textOf(`.panel.${panel}`)).toMatch(/\w/);
    }
    expect(await browser.evaluate(() => problems)).toEqual([]);
  });

  test("a long sum wraps within its panel", async () => {
    await visit();
    await show({ model: { algorithm: "svm" }, probe: [0.3, 0.2], panel: "working" });
    await expect.poll(() => find(".equation munder")).toBe(true);
    const overflow = (lab) => {
      const { scrollWidth, clientWidth } = lab.shadowRoot.querySelector("[data-section=prediction] .equations");
      return scrollWidth - clientWidth;
    };
    expect(await browser.evaluate(overflow)).toBe(0);
  });

  test("a worker goes on training while the page's thread is busy", async () => {
    await visit();
    const whileBusy = await browser.evaluate(async (_, site) => {
      const stamp = "const post = postMessage; self.postMessage = ({ type }) => post({ type, at: Date.now() });";
      const source = `${stamp} importScripts("${site}worker.js")`;
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      const next = (wanted) =>
        new Promise((resolve) => worker.addEventListener("message", ({ data }) => wanted(data) && resolve()));
      const rows = Array.from({ length: 2000 }, (_, row) => row);
      const data = {
        columns: ["x", "y"].map((name) => ({ name, categories: null })),
        cells: Float64Array.from(rows.flatMap((row) => [Math.sin(row), Math.cos(3 * row)])),
        targets: Float64Array.from(rows, (row) => row % 2),
        classes: [0, 1],
        test: new Uint8Array(rows.length),
      };
      const spec = { algorithm: "mlp", hidden: [32, 32], epochs: 5000 };
      worker.postMessage({ type: "start", module: await WebAssembly.compileStreaming(fetch("engine.wasm")) });
      worker.postMessage({ type: "data", key: 0, data });
      worker.postMessage({ type: "run", id: 0, name: "picture", key: 0, input: { spec } });
      await next(({ type }) => type === "update");

      // Each turn of the fit reports its progress.
      const times = [];
      worker.addEventListener("message", ({ data }) => times.push(data.at));
      const [from, to] = [Date.now() + 500, Date.now() + 3000];
      while (Date.now() < to);
      await next(({ at }) => at > to);
      worker.terminate();
      return times.filter((at) => at > from && at < to).length;
    }, site);
    expect(whileBusy).toBeGreaterThan(2);
  });
});

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { DESK, PHONE, useSite } from "./harness.js";
import { watchResources } from "./host.js";
import { visit } from "./visitor.js";

const site = useSite();
const sample = (name) => readFileSync(`tests/scene/v1/${name}.json`, "utf8");
const links = JSON.parse(sample("links"));

function fragmentOf(json) {
  const payload = deflateSync(json).toString("base64url");
  return `v1.${payload.length}.${payload}`;
}

const rows = async (lab) => (await lab.scene()).data.x.length;
const link = (lab) => lab.element.evaluate((element) => element.link());

test("a link gives the same scene and picture, with its seed, step and probe, and nothing before it", async () => {
  const model = { algorithm: "forest", trees: 30, seed: 77 };
  const author = await site.open({ source: { shape: "spirals", seed: 5 }, model });
  await author.click([2.4, 2.4]);
  await author.setScene({ ...(await author.scene()), step: 4, probe: [0.5, -0.25] });
  const page = await site.newPage();
  await page.addInitScript(() => {
    window.shown = new Set();
    const look = () => {
      const lab = document.querySelector("boundary-lab");
      if (lab?.shadowRoot?.querySelector("canvas")) window.shown.add(lab.scene.model.algorithm);
      requestAnimationFrame(look);
    };
    look();
  });
  const reader = await visit(page, await link(author));
  expect(await reader.scene()).toEqual(await author.scene());
  expect(await reader.picture()).toEqual(await author.picture());
  expect(await page.evaluate(() => [...window.shown])).toEqual(["forest"]);
  await reader.setScene({ ...(await reader.scene()), model: { ...model, seed: 78 } });
  expect(await reader.picture()).not.toEqual(await author.picture());
});

test("a bad link says what is wrong with it, and what was on screen stays", async () => {
  const lab = await site.open();
  await lab.click([2.4, 2.4]);
  const before = await lab.scene();
  const cases = [
    [links.table.slice(0, -9), /cut off/],
    [links.table.replace(/.{8}$/, "AAAAAAAA"), /garbled/],
    [links.table.replace("v1", "v7"), /newer Boundary Lab \(format 7/],
    [fragmentOf(" ".repeat(40_000_000)), /more than a link may/],
    [fragmentOf('{"model":{"algorithm":"forest","trees":1000000}}'), /trees/i],
  ];
  for (const [fragment, message] of cases) {
    await lab.page.goto(`${site.url}#${fragment}`);
    await lab.element.locator(".refusal").getByText(message).waitFor();
    expect(await lab.scene()).toEqual(before);
  }
  await visit(lab.page, `${site.url}#${cases[0][0]}`);
  await lab.element.getByText(/cut off/).waitFor();
  expect(await lab.scene()).toEqual(before);
});

test("the language and theme are remembered, and the document takes the language", async () => {
  const lab = await site.open();
  await lab.choose("Dark theme");
  await lab.choose("中文");
  await visit(lab.page, site.url);
  await lab.button("菜单").waitFor();
  expect(await lab.element.getAttribute("theme")).toBe("dark");
  expect(await lab.page.locator("html").getAttribute("lang")).toBe("zh-CN");
});

test("a long drag of a slider writes history rarely", async () => {
  const page = await site.newPage();
  await page.addInitScript(watchResources);
  const lab = await visit(page, site.url);
  const { seconds, writes } = await lab.slider("Neighbours (K)").evaluate(async (slider) => {
    const began = performance.now();
    for (let move = 0; move < 300; move++) {
      slider.value = move % 30;
      slider.dispatchEvent(new Event("input"));
      await new Promise((resume) => setTimeout(resume, 5));
    }
    return { seconds: (performance.now() - began) / 1000, writes: window.historyWrites };
  });
  expect(writes).toBeLessThanOrEqual(2 * seconds);
  await page.waitForURL(/#v1/);
  expect(page.url()).toBe(await link(lab));
});

test("the dialog copies the link, and its preview is no edit", async () => {
  const lab = await site.open(undefined, { ...DESK, permissions: ["clipboard-read", "clipboard-write"] });
  await lab.element.evaluate((element) => element.addEventListener("change", () => window.refusals.push("change")));
  await lab.press("Share");
  await lab.button("Copy: Link").click();
  await lab.element.getByText("Copied.").waitFor();
  expect(await lab.page.evaluate(() => navigator.clipboard.readText())).toBe(await link(lab));
  await lab.element.getByRole("group", { name: "Preview" }).getByRole("slider").press("End");
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("a scene too large for a link goes by file, and a bad file replaces nothing", async () => {
  const lab = await site.open({ source: { size: 20_000 }, model: { algorithm: "bayes" } });
  await lab.element.evaluate((element) => {
    element.scene = { ...element.scene, source: null };
  });
  await lab.settle();
  const scene = JSON.stringify((await lab.scene()).data.x);
  await expect(link(lab)).rejects.toThrow(/too large for a link/);
  await lab.press("Share");
  await lab.element.getByText(/too large for a link/).waitFor();
  const saved = await lab.save("Save scene");

  const other = await site.open();
  await other.press("Share");
  const input = other.element.locator("dialog input[type=file]");
  await input.setInputFiles({ name: "notes.json", mimeType: "application/json", buffer: Buffer.from("{oops") });
  await other.element.getByText(/not a scene file/).waitFor();
  expect(await rows(other)).toBe(200);
  await input.setInputFiles({ name: "scene.json", mimeType: "application/json", buffer: saved });
  await other.element.locator("dialog").waitFor({ state: "detached" });
  expect(JSON.stringify((await other.scene()).data.x) === scene).toBe(true);
  await other.press("Undo");
  expect(await rows(other)).toBe(200);
});

test("a scene file that is dropped, or chosen in Import, is opened", async () => {
  const lab = await site.open();
  const file = (text) => ({ name: "saved.json", mimeType: "application/json", buffer: Buffer.from(text) });
  const input = lab.element.locator("dialog input[type=file]");
  await lab.press("Import");
  await input.setInputFiles(file('[{"height": 1, "kind": "a"}]'));
  await lab.element.locator("dialog .refusal").waitFor();
  expect(await rows(lab)).toBe(200);
  await lab.button("Choose another").click();
  await input.setInputFiles(file('{"source": {"size": 30}}'));
  await expect.poll(() => rows(lab), { timeout: 10_000 }).toBe(30);
  await lab.element.locator("dialog").waitFor({ state: "detached" });

  await lab.element.evaluate((element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{"source": {"size": 40}}'], "other.json"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect.poll(() => rows(lab), { timeout: 10_000 }).toBe(40);
  await lab.element.locator("dialog").waitFor({ state: "detached" });
  await lab.press("Undo");
  expect(await rows(lab)).toBe(30);
});

test("the header's buttons share one row on a phone", async () => {
  const lab = await site.open(undefined, PHONE);
  const middles = await lab.element
    .locator("header button:visible")
    .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().top + button.offsetHeight / 2));
  expect(middles).toHaveLength(2);
  expect(Math.max(...middles) - Math.min(...middles)).toBeLessThan(2);
});

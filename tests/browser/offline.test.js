import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { DESK, Driver, useSite } from "./harness.js";

const site = useSite();
const stick = mkdtempSync(join(tmpdir(), "课堂 stick "));
const file = join(stick, "lab.html");
const { href } = pathToFileURL(file);
copyFileSync("dist/offline.html", file);
afterAll(() => rmSync(stick, { recursive: true }));

async function open(url) {
  const page = await site.newPage({ ...DESK, offline: true });
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url() === href || site.problems.push(request.url()),
  );
  await page.goto(url);
  const lab = new Driver(page);
  await lab.settle();
  return lab;
}

test("the file alone draws what the site draws, autosaves, and opens its own links", async () => {
  const lab = await open(href);
  const scene = { model: { algorithm: "forest" } };
  await lab.setScene(scene);
  const online = await site.arrive();
  await online.setScene(scene);
  expect(await lab.picture()).toEqual(await online.picture());
  await lab.press("Scores");
  await lab.click([2.4, 2.4]);
  await lab.page.waitForURL(/#v1/);
  const link = await lab.element.evaluate((element) => element.link());
  expect(link.split("#")[0]).toBe(href);
  expect(await (await open(link)).picture()).toEqual(await lab.picture());
  await lab.page.goto(href);
  await lab.settle();
  expect((await lab.scene()).data.x).toHaveLength(201);
});

test("every panel and dialog works in it, in Chinese", async () => {
  const lab = await open(href);
  await lab.choose("中文");
  await lab.button("菜单").waitFor();
  let charts = 0;
  for (const tab of await lab.element.locator(".tabs button").all()) {
    await tab.click();
    await lab.settle();
    await expect.poll(() => lab.element.locator(".panel").innerText()).toMatch(/\p{Script=Han}/u);
    charts += await lab.element.locator(".panel canvas").count();
  }
  expect(charts).toBeGreaterThan(0);
  for (const button of await lab.element.locator("header [aria-haspopup=dialog]").all()) {
    await (await lab.reveal(button)).click();
    await lab.element
      .locator(".dialog-body")
      .getByText(/\p{Script=Han}/u)
      .first()
      .waitFor();
    await lab.page.keyboard.press("Escape");
    await lab.element.locator("dialog").waitFor({ state: "detached" });
  }
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("samples, forest analysis and lessons work in it", async () => {
  const lab = await open(href);
  await lab.press("Import");
  await lab.element.getByRole("button", { name: /^Iris/ }).click();
  await lab.element.locator("dialog button.primary").last().click();
  await expect.poll(async () => (await lab.scene()).data.x.length).toBe(150);
  await lab.element.locator(".tabs").getByText("Forest").click();
  await lab.element.locator(".panel canvas").first().waitFor();
  await lab.press("Lessons");
  await lab.element.locator(".lesson-list button").first().click();
  await expect.poll(async () => (await lab.scene()).model.algorithm).toBe("knn");
  await lab.settle();
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

test("a workbook opens in it", async () => {
  const lab = await open(href);
  await lab.press("Import");
  await lab.element.locator("dialog input[type=file]").setInputFiles("tests/tables/garden.ods");
  await lab.press("Use this table");
  expect((await lab.scene()).data.y).toHaveLength(3);
});

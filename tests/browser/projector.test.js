import { encode } from "uqr";
import { expect, test } from "vitest";
import { catalogue, init } from "../../dist/engine.js";
import { useSite } from "./harness.js";

await init();
const site = useSite();
const KNN = { model: { algorithm: "knn", k: 1 } };

async function project(scene, options) {
  const lab = await site.open(scene, options);
  await lab.press("Projector");
  await lab.element.locator(".shortcuts").waitFor();
  return lab;
}
async function hit(lab, ...keys) {
  for (const key of keys) {
    await lab.page.keyboard.press(key);
    await lab.settle();
  }
  return lab.scene();
}
const isFullScreen = (lab) => lab.element.evaluate((element) => element.matches(":fullscreen"));

test.each([
  [1280, 720],
  [1920, 1080],
  [1024, 768],
])("at %i × %i it is full screen, with a large plot and type, and nothing off the screen", async (width, height) => {
  const lab = await project(KNN, { viewport: { width, height } });
  await expect.poll(() => isFullScreen(lab)).toBe(true);
  expect((await lab.plot.boundingBox()).width).toBeGreaterThan(Math.min(0.9 * height, 0.54 * width));
  const { type, overflow } = await lab.element.evaluate((element) => ({
    type: Number.parseFloat(getComputedStyle(element.shadowRoot.querySelector(".lab")).fontSize),
    overflow: [element.scrollWidth - innerWidth, element.scrollHeight - innerHeight],
  }));
  expect(type).toBeGreaterThanOrEqual(width / 72);
  expect(overflow).toEqual([0, 0]);
});

test("regions and scores are hidden until revealed, and come back on leaving", async () => {
  const lab = await project(KNN);
  const score = () => lab.element.locator(".score.train strong").innerText();
  expect([await lab.picture(), await score()]).toEqual([null, "–"]);
  await lab.press("Reveal");
  expect([(await lab.picture()).colours > 1, await score()]).toEqual([true, "100%"]);
  await hit(lab, "r");
  expect(await lab.picture()).toBeNull();
  await lab.press("Leave");
  await expect.poll(() => isFullScreen(lab)).toBe(false);
  await expect.poll(() => lab.picture()).not.toBeNull();
  expect(await lab.button("Menu").evaluate((button) => button.matches(":focus"))).toBe(true);
});

test("a scene that arrives hidden can be revealed outside projector mode", async () => {
  const lab = await site.open({ layers: { regions: false, overlay: true } });
  const marks = () => lab.element.getByText(/^Margin/).count();
  expect([await lab.picture(), await marks()]).toEqual([null, 0]);
  await lab.press("Reveal");
  expect(await marks()).toBeGreaterThan(0);
  expect(await lab.picture()).not.toBeNull();
  expect(await lab.button("Reveal").count()).toBe(0);
});

test("a lesson's goal gives nothing away while the regions are hidden", async () => {
  const lab = await project({ panel: "lessons" });
  await lab.element.locator(".lesson-list button").first().click();
  const goal = () => lab.element.locator(".checklist").innerText();
  await lab.settle();
  expect([await lab.picture(), await goal()]).toEqual([null, expect.not.stringContaining("87%")]);
  await hit(lab, "r");
  await expect.poll(goal).toContain("now 87%");
  await hit(lab, "r");
  expect(await goal()).not.toContain("87%");
});

test("keys change the parameter, the model, the step and the draw", async () => {
  const lab = await project(KNN);
  expect((await hit(lab, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown")).model.k).toBe(3);
  expect((await hit(lab, "]")).model.algorithm).toBe("bayes");
  expect((await hit(lab, "[")).model).toEqual({ algorithm: "knn", k: 3 });
  expect((await hit(lab, "[")).model.algorithm).toBe(catalogue().algorithms.at(-1).name);
  expect((await hit(lab, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")).step).toBe(1);
  const { data } = await lab.scene();
  await hit(lab, "d");
  await expect.poll(async () => (await lab.scene()).data.x).not.toEqual(data.x);
});

test("after a click on the plot the arrows do what the legend says, until the cursor is asked for", async () => {
  const lab = await project(KNN);
  const dimmed = () => expect.poll(() => lab.element.locator("kbd.taken").count());
  await lab.click([2.5, 2.5]);
  expect((await hit(lab, "ArrowUp", "ArrowUp")).model.k).toBe(3);
  expect(await lab.element.locator(".key-help").isVisible()).toBe(false);
  await dimmed().toBe(0);
  expect((await hit(lab, "n", "ArrowUp")).model.k).toBe(3);
  await dimmed().toBe(4);
});

test("keys do nothing in a text field, or once the browser has left full screen", async () => {
  const lab = await project(KNN);
  await lab.element.getByLabel("Neighbours (K) =").focus();
  expect(await hit(lab, "ArrowUp", "r", "Backspace")).toMatchObject({ ...KNN, layers: { regions: false } });
  await lab.page.evaluate(() => document.exitFullscreen());
  await lab.button("Menu").waitFor();
  await lab.button("Menu").focus();
  const before = await lab.scene();
  expect(await hit(lab, "r", "]", "ArrowUp", "ArrowRight", "d", "q")).toEqual(before);
  expect(await lab.element.locator("dialog").count()).toBe(0);
});

test("where full screen is refused the mode still works, and Escape leaves it", async () => {
  const lab = await site.open(KNN);
  await lab.element.evaluate((element) => {
    element.requestFullscreen = () => Promise.reject(new TypeError("Denied"));
  });
  await lab.press("Projector");
  await lab.element.locator(".shortcuts").waitFor();
  expect((await lab.plot.boundingBox()).width).toBeGreaterThan(640);
  await hit(lab, "Escape");
  await lab.button("Menu").waitFor();
});

test("the QR code is of the scene's link", async () => {
  const lab = await project(KNN);
  await hit(lab, "q");
  const path = await lab.element.locator(".qr-code path").getAttribute("d");
  const { data } = encode(await lab.element.evaluate((element) => element.link()), { boostEcc: true, border: 4 });
  const drawn = data.map((row) => row.map(() => false));
  for (const [, x, y] of path.matchAll(/M(\d+) (\d+)\.5h1/g)) drawn[y][x] = true;
  expect(drawn).toEqual(data);
  const isClipped = (body) => body.scrollWidth > body.clientWidth || body.scrollHeight > body.clientHeight;
  expect(await lab.element.locator(".dialog-body").evaluate(isClipped)).toBe(false);
  expect(await lab.element.locator("dialog").innerText()).toContain("only on this computer");
  await hit(lab, "q");
  expect(await lab.element.locator("dialog").count()).toBe(0);
});

test("a link too long for a QR code gets a plain message", async () => {
  const x = Array.from({ length: 900 }, (_, i) => [Math.sin(i * i), Math.cos(i ** 3)].map((v) => Number(v.toFixed(4))));
  const lab = await project({ ...KNN, data: { x, y: x.map((_, i) => "AB"[i % 2]) } });
  await hit(lab, "q");
  expect(await lab.element.getByRole("alert").innerText()).toMatch(/has [\d,]+ characters, and a QR code holds 2,953/);
});

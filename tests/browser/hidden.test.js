// Hidden regions stay hidden everywhere until they are revealed.
import { expect, test } from "vitest";
import { PHONE, useSite } from "./harness.js";

const site = useSite();
const HIDDEN = { layers: { regions: false } };
const isFullScreen = (lab) => expect.poll(() => lab.element.evaluate((element) => element.matches(":fullscreen")));
const leaveFullScreen = (lab) => lab.page.evaluate(() => document.exitFullscreen());

async function project(scene) {
  const lab = await site.open(scene);
  await lab.press("Projector");
  await lab.element.locator(".shortcuts").waitFor();
  await isFullScreen(lab).toBe(true);
  return lab;
}

test.each([
  ["Why", "Predicts"],
  ["Inside", "support vectors"],
  ["Scores", "Precision"],
  ["Tune", "cross-validated error"],
])("%s says nothing until Reveal", async (tab, answer) => {
  const lab = await site.open(HIDDEN);
  const panel = () => lab.element.locator(".panel").innerText();
  await lab.press(tab);
  const pages = tab === "Inside" ? "Model\nWorking\nLosses\n3-D\n\n" : "";
  expect(await panel()).toBe(`${pages}This would give the answer away. It appears once the regions are revealed.`);
  await lab.press("Reveal");
  await expect.poll(panel).toContain(answer);
});

test.each(["Working", "Losses", "3-D"])("nor does Inside's page %s", async (page) => {
  const lab = await site.open(HIDDEN);
  await lab.press("Inside");
  await lab.press(page);
  expect(await lab.element.locator(".panel").innerText()).toContain("This would give the answer away.");
  expect(await lab.element.locator(".equation, .chart, .lifted").count()).toBe(0);
});

test("the table has no predictions", async () => {
  const lab = await site.open({ ...HIDDEN, model: { algorithm: "knn", k: 150 } });
  const crosses = () => lab.element.locator(".sheet .wrong").count();
  await lab.press("Table");
  await lab.element.getByRole("gridcell").first().waitFor();
  expect(await crosses()).toBe(0);
  await lab.press("Reveal");
  await expect.poll(crosses).toBeGreaterThan(0);
});

test("fresh draws, the timeline's caption and a tree's rules wait too", async () => {
  const lab = await site.open({ ...HIDDEN, model: { algorithm: "cart" }, step: 2 });
  await (await lab.reveal(lab.element.getByLabel("Boundaries of 20 fresh draws"))).check();
  await lab.settle();
  const overPoints = () => lab.picture("canvas:last-child");
  const caption = () => lab.element.locator(".timeline .caption").innerText();
  expect([(await overPoints()).colours, await caption()]).toEqual([1, "Step 2."]);
  await lab.press("Export");
  await lab.button("Save .py").waitFor();
  expect([await lab.button("Save .txt").count(), await lab.button("Save CSV").isDisabled()]).toEqual([0, true]);
  await lab.button("Close").click();
  await lab.press("Reveal");
  expect((await overPoints()).colours).toBeGreaterThan(1);
  expect(await caption()).toMatch(/^Step 2\. \w/);
});

test("a phone that opens a hidden comparison can reveal it", async () => {
  const lab = await site.open({ ...HIDDEN, panel: "compare" }, PHONE);
  const showing = () => lab.element.locator(".tiles .regions:visible").count();
  expect(await showing()).toBe(0);
  await lab.button("Reveal").tap();
  await expect.poll(showing).toBe(4);
});

test("Escape on the QR code closes only the code, and the next key fills the screen again", async () => {
  const lab = await project();
  await lab.page.keyboard.press("q");
  await lab.element.locator(".qr-code").waitFor();
  // A real browser keeps this Escape, and ends full screen.
  await leaveFullScreen(lab);
  await lab.element.locator("dialog").waitFor({ state: "detached" });
  expect([await lab.picture(), await lab.button("Leave").count()]).toEqual([null, 1]);
  await lab.page.keyboard.press("]");
  await isFullScreen(lab).toBe(true);
  expect(await lab.picture()).toBeNull();
});

test("a file picker ends neither the mode nor the hiding", async () => {
  const lab = await project({ panel: "lessons" });
  const picking = lab.page.waitForEvent("filechooser");
  await lab.element.locator(".panel").getByRole("button", { name: /^Open/ }).click();
  await picking;
  // As a real picker does.
  await lab.page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
  await isFullScreen(lab).toBe(false);
  await lab.settle();
  expect([await lab.picture(), await lab.button("Leave").count()]).toEqual([null, 1]);
});

test("the end of full screen reveals nothing, and nor does leaving with a scene that came hidden", async () => {
  const lab = await project();
  await leaveFullScreen(lab);
  await lab.button("Menu").waitFor();
  await lab.settle();
  expect(await lab.picture()).toBeNull();
  await lab.press("Projector");
  await lab.press("Leave");
  await lab.button("Menu").waitFor();
  expect((await lab.scene()).layers.regions).toBe(false);
});

import { expect, test } from "vitest";
import { violations } from "./axe.js";
import { DESK, PHONE, useSite } from "./harness.js";

const site = useSite();

test.each([
  ["light", "en", DESK],
  ["dark", "zh-CN", DESK],
  ["dark", "en", PHONE],
  ["light", "zh-CN", PHONE],
])("axe finds nothing in any panel or dialog: %s, %s", { timeout: 400_000 }, async (colorScheme, locale, device) => {
  const lab = await site.open(
    { model: { algorithm: "cart", maxDepth: 3 }, probe: [0.5, 0.2] },
    { ...device, colorScheme, locale },
  );
  const { page, element } = lab;
  const found = [];
  const audit = async (where) => {
    await lab.settle();
    await page.waitForLoadState("networkidle");
    await expect.poll(() => element.locator(".panel > *").count()).toBeGreaterThan(0);
    found.push(...(await violations(page)).map((violation) => `${where}: ${violation}`));
  };

  const tabs = await element.locator(":is(.tabs button, .to-lessons):visible").all();
  expect(tabs.length).toBeGreaterThanOrEqual(8);
  for (const tab of tabs.toReversed()) {
    await tab.click();
    await audit(await tab.textContent());
  }
  for (const button of await element.locator("header [aria-haspopup=dialog], .picker").all()) {
    await (await lab.reveal(button)).click();
    await element.locator(".dialog-body > *").first().waitFor();
    await audit(await button.textContent());
    await page.keyboard.press("Escape");
  }
  for (const model of [{ algorithm: "mlp" }, { algorithm: "adaboost", task: "regress" }, { algorithm: "knn", k: 0 }]) {
    await lab.setScene({ model, panel: "inside" });
    await audit(model.algorithm);
  }
  expect(found).toEqual([]);
});

test("the scores are announced after an edit", async () => {
  const lab = await site.open({
    data: {
      x: [
        [0, 0],
        [1, 1],
      ],
      y: ["A", "B"],
    },
    model: { algorithm: "knn", k: 1 },
  });
  await expect.poll(() => lab.element.locator(".lab > [aria-live]").textContent()).toMatch(/^Train accuracy 100%/);
});

test("nothing spills sideways at 320 px, in either language", async () => {
  for (const locale of ["en", "zh-CN"]) {
    const lab = await site.open(undefined, { ...PHONE, viewport: { width: 320, height: 640 }, locale });
    for (const tab of await lab.element.locator(":is(.tabs button, .to-lessons):visible").all()) {
      await tab.click();
      await lab.settle();
      const widths = await lab.element
        .locator(".lab > :is(header, .stage, .side, .panel)")
        .evaluateAll((parts) => parts.map((part) => part.scrollWidth));
      expect(Math.max(...widths), await tab.textContent()).toBeLessThanOrEqual(320);
    }
  }
});

test("the language button rewords the page, engine errors included", async () => {
  const lab = await site.open({ model: { algorithm: "knn", k: 0 } });
  await lab.choose("中文");
  await expect.poll(() => lab.element.locator(".notes").textContent()).toMatch(/k 必须是/);
  expect(await lab.element.locator(".lab").getAttribute("lang")).toBe("zh-CN");
  await lab.choose("English");
  await expect.poll(() => lab.element.locator(".notes").textContent()).toMatch(/k must be/);
});

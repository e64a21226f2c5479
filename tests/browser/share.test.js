import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { KINDS } from "../../www/features/figures/kinds.ts";
import { Driver, PHONE, useSite } from "./harness.js";
import { settled, useHost } from "./host.js";

const site = useSite();
const host = useHost();

const TREE = { model: { algorithm: "cart", maxDepth: 2 } };
const snippet = (lab, kind) => lab.element.getByRole("textbox", { name: `${kind} snippet`, exact: true }).inputValue();
const address = (lab) => lab.element.getByRole("textbox", { name: /give its address/ });

async function sharing(scene, options) {
  const lab = await site.open(scene, options);
  await lab.press("Share");
  return lab;
}

async function published(html, options) {
  const page = await site.newPage(options);
  await page.goto(host.publish("/post", `<!doctype html><body style="margin:0">${html}`));
  return page;
}

test("Share offers every figure, and its snippet is what the preview shows, with a still for readers without scripts", async () => {
  const lab = await sharing(TREE);
  const menu = lab.element.getByRole("combobox", { name: "Figure" });
  await expect.poll(() => menu.locator("option").count()).toBe(Object.keys(KINDS).length);
  await menu.selectOption({ label: "Tree diagram" });
  const preview = lab.element.locator(".preview boundary-lab");
  await preview.getByRole("slider").press("Home");
  await expect.poll(() => preview.getByRole("treeitem").count()).toBe(3);
  await lab.element.getByRole("checkbox", { name: /still picture/ }).check();
  const html = await snippet(lab, "Script");
  const reader = await settled(await published(html));
  const words = (element) => element.locator(".solo-parts").innerText();
  expect(await words(reader.element)).toBe(await words(preview));
  expect(await reader.page.locator("img").isVisible()).toBe(false);

  const feed = await published(html.replace(/<script.*?<\/script>/, ""));
  expect(
    await feed.getByRole("img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
  ).toBeGreaterThan(200);
});

test("an iframe copied on a phone, before the preview is seen, hides no control at any width", async () => {
  const lab = await sharing(TREE, PHONE);
  await lab.element.getByRole("dialog").getByRole("button", { name: "Model", exact: true }).click();
  const html = await snippet(lab, "Iframe");
  for (const width of [320, 700]) {
    const page = await published(html, { viewport: { width, height: 1400 } });
    const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
    const reader = await settled(frame);
    const hidden = (box) =>
      [...box.querySelectorAll("button, input, select, summary")].filter(
        (control) => control.checkVisibility() && control.getBoundingClientRect().bottom > innerHeight,
      ).length;
    expect(await reader.element.getByRole("slider").count()).toBeGreaterThan(0);
    expect(await reader.element.locator(".lab").evaluate(hidden)).toBe(0);
    expect(await frame.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
    expect((await reader.plot.boundingBox()).width).toBeGreaterThan(240);
  }
});

test("an address needs no https://, a bad one is named, and a good one is remembered", async () => {
  const lab = await sharing(TREE);
  await address(lab).fill("my blog");
  await lab.element.getByText(/not a web address/).waitFor();
  await address(lab).fill("example.org/lab");
  await expect.poll(() => snippet(lab, "Script")).toContain('src="https://example.org/lab/boundary-lab.js"');
  await lab.page.reload();
  await lab.settle();
  await lab.press("Share");
  expect(await address(lab).inputValue()).toBe("example.org/lab");
  expect(await snippet(lab, "Iframe")).toContain('src="https://example.org/lab/?figure=plot');
});

test("the offline file offers no script and no article that are not there", async () => {
  const page = await site.newPage();
  await page.goto(pathToFileURL("dist/offline.html").href);
  const lab = new Driver(page);
  await lab.settle();
  expect(await lab.element.locator("a[href*=article]").count()).toBe(0);
  await lab.press("Share");
  await lab.element.getByText(/has no script beside it/).waitFor();
  expect(await lab.element.getByRole("textbox", { name: "Script snippet" }).count()).toBe(0);
  await address(lab).fill("example.org");
  expect(await snippet(lab, "Script")).toContain('src="https://example.org/boundary-lab.js"');
});

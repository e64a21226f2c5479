// Records the README's animation, docs/demo.png, by using the built page as a newcomer would.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import UPNG from "upng-js";
import { serve } from "../bin/serve.mjs";
import { launchChromium } from "./browser.mjs";
import { root } from "./run.mjs";

const viewport = { width: 1280, height: 720 };
const COLOURS = 256;

const { url, server } = await serve(join(root, "dist"), 0);
const browser = await launchChromium();
const page = await browser.newPage({ viewport, locale: "en", colorScheme: "light" });
const frames = [];

/** Runs in the page. A screenshot has no mouse pointer, so this draws one, above any dialog. */
function watch() {
  addEventListener("frame", ({ target }) => Object.assign(window, { framed: JSON.stringify(target.scene) }));
  const pointer = Object.assign(document.createElement("div"), { popover: "manual" });
  const style =
    "margin:-12px;width:24px;height:24px;padding:0;border:2px solid #111;border-radius:50%;background:#fff6";
  addEventListener("pointermove", ({ x, y }) => {
    pointer.style.cssText = `${style};pointer-events:none;inset:${y}px auto auto ${x}px`;
    document.body.append(pointer);
    pointer.showPopover();
  });
}

async function hold(milliseconds) {
  await page.waitForFunction(() => window.framed === JSON.stringify(document.querySelector("boundary-lab").scene));
  frames.push([UPNG.toRGBA8(UPNG.decode(await page.screenshot()))[0], milliseconds]);
}

async function pointAt(selector, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  await page.mouse.move(x + across * width, y + down * height);
}

async function click(...place) {
  await pointAt(...place);
  await hold(450);
  await page.mouse.down();
  await page.mouse.up();
}

async function slide(shares) {
  await pointAt(".main input[type=range]", shares[0]);
  await page.mouse.down();
  for (const share of shares) {
    await pointAt(".main input[type=range]", share);
    await hold(220);
  }
  await page.mouse.up();
  await hold(1100);
}

await page.addInitScript(watch);
await page.goto(url);
await hold(1600);
await click("[part=plot]", 0.62, 0.2);
await hold(1200);
await slide([0.02, 0.06, 0.09, 0.12, 0.15, 0.18]);
await click(".picker");
await page.locator("[data-algorithm]:last-child", { hasText: /\d%/ }).waitFor();
await pointAt("[data-algorithm=svm]");
await hold(2200);
await click("[data-algorithm=svm]");
await hold(1000);
await slide([0.5, 0.6, 0.7, 0.8]);

const [pictures, delays] = [0, 1].map((part) => frames.map((frame) => frame[part]));
writeFileSync(
  join(root, "docs/demo.png"),
  Buffer.from(UPNG.encode(pictures, viewport.width, viewport.height, COLOURS, delays)),
);
await browser.close();
server.close();

// What the page benchmarks share: the built site in Chromium.
import { serve } from "../bin/serve.mjs";
import { ensureChromium, launchChromium } from "../scripts/browser.mjs";

/** Runs in the page. */
function instrument() {
  const Original = Blob;
  // Lets a worker be asked how much wasm memory it holds.
  const hook =
    "WebAssembly.Instance = class extends WebAssembly.Instance { constructor(...a) { super(...a); self.memory = this.exports.memory } };";
  window.Blob = class extends Original {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [hook, ...parts] : parts, options);
    }
  };
  window.nextFrame = (lab) => new Promise((resolve) => lab.addEventListener("frame", resolve, { once: true }));
  // A browser delivers input at the start of a display frame, ahead of its animation callbacks, as it does this event.
  window.inputTime = () =>
    new Promise((resolve) => document.body.animate(null, 0).addEventListener("finish", resolve, { once: true }));
  window.firstFrame = nextFrame(window);
}

/** Calls `use(open)`, where `open(ratio, script)` gives the site at 1280 × 720 with its first picture drawn. `script` runs before it. */
export async function withSite(use) {
  ensureChromium();
  const [{ server, url }, browser] = [await serve("dist", 0), await launchChromium()];
  try {
    await use(async (deviceScaleFactor = 1, script = () => {}) => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor, locale: "en" });
      await page.addInitScript(instrument);
      await page.addInitScript(script);
      await page.goto(url);
      await page.evaluate(() => firstFrame.then(() => {}));
      return page;
    });
  } finally {
    await browser.close();
    server.close();
  }
}

export const show = (page, scene) =>
  page.locator("boundary-lab").evaluate(async (lab, scene) => {
    lab.scene = scene;
    await nextFrame(lab);
  }, scene);

// Drives the built page in Chromium.
import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { serve } from "../../bin/serve.mjs";
import { launchChromium } from "../../scripts/browser.mjs";
import { completeScene } from "../../www/scene/complete.ts";
import { sceneToFragment } from "../../www/scene/link.ts";

export const DESK = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Notes which scene the latest finished picture was of, and every refusal. */
function watchEvents() {
  window.refusals = [];
  addEventListener("frame", ({ target }) => {
    target.framedScene = JSON.stringify(target.scene);
  });
  addEventListener("error", ({ detail }) => detail && window.refusals.push(detail.message));
}

/** One `<boundary-lab>` on a Playwright page or frame. */
export class Driver {
  constructor(page, index = 0) {
    this.page = page;
    this.element = page.locator("boundary-lab").nth(index);
    this.plot = this.element.locator("[part=plot]");
  }

  /** Waits until the finished picture of the present scene is on screen. */
  async settle() {
    const handle = await this.element.elementHandle();
    await this.page.waitForFunction((lab) => lab.framedScene && lab.framedScene === JSON.stringify(lab.scene), handle, {
      polling: 20,
    });
    await handle.dispose();
  }

  scene() {
    return this.element.evaluate((lab) => lab.scene);
  }

  async setScene(scene) {
    await this.element.evaluate((lab, scene) => {
      lab.framedScene = undefined;
      lab.scene = scene;
    }, scene);
    await this.settle();
  }

  button(name) {
    return this.element.getByRole("button", { name, exact: true });
  }

  slider(name) {
    return this.element.getByRole("slider", { name, exact: true });
  }

  /** Clicks a button, having opened the menu or the fold that hides it, if one does. */
  async choose(name) {
    const anywhere = this.element.getByRole("button", { name, exact: true, includeHidden: true });
    await anywhere.or(this.button(name)).first().waitFor({ state: "attached" });
    if ((await this.button(name).count()) === 0) await this.reveal(anywhere.first());
    await this.button(name).click();
  }

  /** Opens the menu or the fold that a control is in, unless it shows already. */
  async reveal(control) {
    if (await control.isVisible()) return control;
    const opener = await control.evaluateHandle((hidden) =>
      hidden.closest(".menu, details, .settings")?.querySelector(".menu > button, summary"),
    );
    await opener.asElement()?.click();
    return control;
  }

  /** Presses a key on a slider, having unfolded it if need be. */
  async nudge(name, key) {
    const slider = this.element.getByRole("slider", { name, exact: true, includeHidden: true });
    await (await this.reveal(slider)).press(key);
  }

  async press(name) {
    await this.choose(name);
    await this.settle();
  }

  /** Chooses a model in the picker, by its name in a spec. */
  async pickModel(algorithm) {
    await this.element.locator(".model .picker").click();
    await this.element.locator(`[data-algorithm=${algorithm}]`).click();
    await this.settle();
  }

  /** The bytes of the file that a button saves. */
  async save(name, which = 0) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).nth(which).click()]);
    return readFileSync(await download.path());
  }

  /** The page coordinates of a place in the data. */
  async at([x, y]) {
    const [box, { view }] = await Promise.all([this.plot.boundingBox(), this.scene()]);
    const [[left, right], [bottom, top]] = [view.xRange, view.yRange];
    return [box.x + ((x - left) / (right - left)) * box.width, box.y + ((top - y) / (top - bottom)) * box.height];
  }

  async click(position) {
    await this.page.mouse.click(...(await this.at(position)));
    await this.settle();
  }

  async drag(from, to) {
    const [start, end] = [await this.at(from), await this.at(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 6 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** The class whose colour the regions have at each place: "A" is blue and "B" orange. */
  classesAt(positions) {
    return this.element.evaluate((lab, positions) => {
      const canvas = lab.shadowRoot.querySelector("[part=plot] .regions");
      const [[left, right], [bottom, top]] = [lab.scene.view.xRange, lab.scene.view.yRange];
      return positions.map(([x, y]) => {
        const [col, row] = [((x - left) / (right - left)) * canvas.width, ((top - y) / (top - bottom)) * canvas.height];
        const [red, , blue] = canvas.getContext("2d").getImageData(col, row, 1, 1).data;
        return canvas.hidden ? null : blue > red ? "A" : "B";
      });
    }, positions);
  }

  /** The size of the regions' picture or another canvas, a checksum of it, and how many colours it has. */
  picture(layer = ".regions") {
    return this.plot.locator(layer).evaluate((canvas) => {
      const pixels = new Int32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      const hash = pixels.reduce((hash, pixel) => Math.imul(hash ^ pixel, 16777619), 0);
      return canvas.hidden ? null : { side: canvas.width, hash, colours: new Set(pixels).size };
    });
  }
}

/**
 * Call once in a test file. After each test its pages are closed, and it fails if one of them logged an
 * error (unless `site.problems` was emptied) or asked for anything that is not on this computer.
 */
export function useSite() {
  const contexts = [];
  const site = {
    problems: [],
    async newPage(options = DESK) {
      const context = await site.browser.newContext({ locale: "en", ...options });
      contexts.push(context);
      await context.addInitScript(watchEvents);
      context.on(
        "request",
        (request) =>
          /^(http:\/\/(127\.0\.0\.1|localhost):|blob:|data:|file:)/.test(request.url()) ||
          site.problems.push(request.url()),
      );
      return site.newTab(context);
    },
    /** Another page of the same visitor, which shares their storage. */
    async newTab(context) {
      const page = await context.newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => site.problems.push(error.stack ?? error.message));
      page.on("console", (message) => message.type() === "error" && site.problems.push(message.text()));
      return page;
    },
    /** The site as a newcomer finds it, or at an address under it, with its first picture drawn. */
    async arrive(options, address = "") {
      const page = await site.newPage(options);
      await page.goto(site.url + address);
      const lab = new Driver(page);
      await lab.settle();
      return lab;
    },
    /** The site on a scene, or else on the format's defaults. */
    async open(scene, options) {
      const lab = await site.arrive(options, `#${await sceneToFragment(completeScene({}))}`);
      if (scene) await lab.setScene(scene);
      return lab;
    },
  };
  beforeAll(async () => {
    // Redrawing part of a tile shades its edges by the order of updates, so equal pages would give unequal screenshots.
    Object.assign(site, await serve("dist", 0), { browser: await launchChromium(["--disable-partial-raster"]) });
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(site.problems.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await site.browser.close();
    site.server.close();
  });
  return site;
}

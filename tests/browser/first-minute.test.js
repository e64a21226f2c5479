// The site as a newcomer finds it, on a laptop and on two small phones.
import { beforeAll, describe, expect, test } from "vitest";
import { catalogue, fit, init } from "../../dist/engine.js";
import { violations } from "./axe.js";
import { DESK, PHONE, useSite } from "./harness.js";
import { reload, shelf } from "./visitor.js";

const site = useSite();
beforeAll(() => init());

const MOST_CONTROLS = 45;
const invitation = (lab) => lab.element.locator(".invitation");
const scores = async (lab) => (await lab.element.locator(".score strong").allInnerTexts()).map(Number.parseFloat);

/** The boxes of the controls that a finger or the mouse can reach without scrolling, by name. */
const controlsInView = (lab) =>
  lab.element.evaluate(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll("button, a, input, select, textarea, summary")].flatMap((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      const isOnTop = width > 0 && control.contains(shadowRoot.elementFromPoint(x + width / 2, y + height / 2));
      return isOnTop ? { name: control.ariaLabel ?? control.textContent.trim(), width, height } : [];
    }),
  );

/** Whether all of an element is on screen, with nothing over its corners or its middle. */
const isWhollyInView = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const isOnTop = ([across, down]) =>
      element.contains(element.getRootNode().elementFromPoint(left + across * width, top + down * height));
    return [
      [0.1, 0.03],
      [0.5, 0.5],
      [0.9, 0.97],
    ].every(isOnTop);
  });

describe("on a laptop", () => {
  test("the first screen is calm, with every model, and the plot is large", async () => {
    const lab = await site.arrive();
    expect((await controlsInView(lab)).length).toBeLessThanOrEqual(MOST_CONTROLS);
    expect((await lab.plot.boundingBox()).width).toBeGreaterThanOrEqual(560);
    for (const name of ["Blank canvas", "First lesson"]) expect(await isWhollyInView(lab.button(name))).toBe(true);
    const counts = {};
    for (const { name } of catalogue().algorithms) {
      await lab.pickModel(name);
      counts[name] = (await controlsInView(lab)).map((control) => control.name);
    }
    expect(Object.entries(counts).filter(([, names]) => names.length > MOST_CONTROLS)).toEqual([]);
  });

  test("the opening scene overfits, and a larger K cures that on new points too", async () => {
    const lab = await site.arrive();
    const [train, tested] = await scores(lab);
    expect(train).toBe(100);
    expect(tested).toBeLessThan(80);
    const { data, source } = await lab.scene();
    await lab.setScene({ source: { ...source, size: 4000, seed: 99 } });
    const fresh = (await lab.scene()).data;
    const accuracy = (k) => {
      const right = fit({ algorithm: "knn", k }, data)
        .predict(fresh.x)
        .filter((label, row) => label === fresh.y[row]);
      return right.length / fresh.y.length;
    };
    expect(accuracy(1)).toBeCloseTo(tested / 100, 1);
    expect(accuracy(9)).toBeGreaterThan(accuracy(1) + 0.05);
  });

  test.each([
    [[-2.5, 3.2], "A", "B"],
    [[2.8, -2.8], "B", "A"],
  ])("a first click at %j turns %s into %s there, and ends the invitation", async (place, before, after) => {
    const lab = await site.arrive();
    const box = await lab.plot.boundingBox();
    expect(await lab.classesAt([place])).toEqual([before]);
    await lab.click(place);
    expect(await lab.classesAt([place])).toEqual([after]);
    expect(await lab.button(`Class ${after}`).getAttribute("aria-pressed")).toBe("true");
    expect([await invitation(lab).isVisible(), await lab.plot.boundingBox()]).toEqual([false, box]);
    await shelf(lab.page);
    await reload(lab);
    expect([await invitation(lab).count(), (await lab.scene()).data.y.at(-1)]).toEqual([0, after]);
  });

  test("a class that the newcomer chose is the one that is added", async () => {
    const lab = await site.arrive();
    await lab.press("Class A");
    await lab.click([-2.5, 3.2]);
    expect((await lab.scene()).data.y.at(-1)).toBe("A");
  });

  test("one line gives the help of the setting that is pointed at", async () => {
    const lab = await site.arrive();
    const hint = () => expect.poll(() => lab.element.locator(".hint").innerText());
    await hint().toBe("The K nearest training points vote.");
    await lab.slider("Neighbours (K)").hover();
    await hint().toMatch(/^Neighbours \(K\) A small K/);
    await lab.button("Equal").focus();
    await hint().toMatch(/^Votes /);
  });

  test("a menu closes with Escape, or with a click that adds no point", async () => {
    const lab = await site.arrive();
    await lab.press("Menu");
    await lab.page.keyboard.press("Escape");
    expect(await lab.button("Share").count()).toBe(0);
    await lab.press("Menu");
    await lab.click([-2.5, -3]);
    expect([await lab.button("Share").count(), (await lab.scene()).data.x.length]).toEqual([0, 120]);
  });
});

describe("the picker", () => {
  test("shows what each model makes of the present points, and choosing gives just that", async () => {
    const lab = await site.arrive();
    await lab.click([-2.5, 3.2]);
    await lab.element.locator(".picker").click();
    const tiles = lab.element.locator("[data-algorithm]");
    const scored = tiles.filter({ hasText: /test \d/ });
    await expect.poll(() => scored.count(), { timeout: 60_000 }).toBe(catalogue().algorithms.length);
    const pictures = await tiles.locator(".regions").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
    expect(new Set(pictures).size).toBeGreaterThanOrEqual(pictures.length - 1);
    const promised = await lab.element.locator("[data-algorithm=cart] .help").innerText();
    await lab.element.locator("[data-algorithm=cart]").click();
    await lab.settle();
    expect(`test ${(await scores(lab))[1]}%`).toBe(promised);
    await lab.press("Undo");
    expect((await lab.scene()).model).toEqual({ algorithm: "knn", k: 1 });
  });

  test("gives nothing away while the regions are hidden", async () => {
    const lab = await site.open({ layers: { regions: false } });
    await lab.element.locator(".picker").click();
    await lab.element.locator("[data-algorithm=knn] canvas").first().waitFor({ state: "attached" });
    await lab.page.waitForLoadState("networkidle");
    expect(await lab.element.locator("dialog .regions:visible").count()).toBe(0);
    expect(await lab.element.getByRole("dialog").innerText()).not.toMatch(/\d%/);
  });
});

describe.each([
  [320, 568],
  [375, 553],
])("on a phone of %i × %i", (width, height) => {
  const phone = { ...PHONE, viewport: { width, height } };
  const together = async (lab, ...selectors) => {
    expect((await lab.plot.boundingBox()).width).toBeGreaterThanOrEqual(260);
    const hidden = [];
    for (const selector of ["[part=plot]", ...selectors])
      if (!(await isWhollyInView(lab.element.locator(selector).first()))) hidden.push(selector);
    return hidden;
  };

  test("the plot, the model and its main slider are in view together, with every model", async () => {
    const lab = await site.arrive(phone);
    const first = [".picker", ".main input[type=range]"];
    expect(await together(lab, ...first, ".invitation .blank", ".invitation button:last-child")).toEqual([]);
    const small = (await controlsInView(lab)).filter(({ width, height }) => Math.min(width, height) < 30);
    expect(small).toEqual([]);
    for (const { name } of catalogue().algorithms) {
      await lab.pickModel(name);
      expect(await together(lab, ...first), name).toEqual([]);
    }
  });

  test("the first lesson is done on its card, under the plot", async () => {
    const lab = await site.arrive(phone);
    await lab.choose("First lesson");
    await lab.element.locator(".guide input[type=range]").waitFor();
    await lab.settle();
    expect(await together(lab, ".guide input[type=range]", ".guide .question", ".guide-scores")).toEqual([]);
    await lab.element.locator(".guide input[type=range]").tap({ position: { x: 3, y: 18 } });
    await lab.element.locator(".guide .answer").waitFor();
  });

  test("Lessons is one tap away", async () => {
    const lab = await site.arrive(phone);
    await lab.press("Lessons");
    expect(await together(lab, ".lesson-list button")).toEqual([]);
  });
});

test.each([
  ["light", "en", DESK],
  ["dark", "zh-CN", DESK],
  ["dark", "en", { ...PHONE, viewport: { width: 320, height: 568 } }],
  ["light", "zh-CN", { ...PHONE, viewport: { width: 375, height: 553 } }],
])(
  "axe finds nothing on the first screen, in its menus or in its lesson: %s, %s",
  async (colorScheme, locale, device) => {
    const lab = await site.arrive({ ...device, colorScheme, locale });
    const audit = () => violations(lab.page, { hasOverlay: device.isMobile });
    const found = await audit();
    for (const menu of await lab.element.locator(".menu > button:visible").all()) {
      await menu.click();
      found.push(...(await violations(lab.page, { hasOverlay: true })));
      await lab.page.keyboard.press("Escape");
    }
    await invitation(lab).locator("button").last().click();
    await lab.element.locator(".guide input").first().waitFor();
    await lab.settle();
    expect([...found, ...(await audit())]).toEqual([]);
  },
);

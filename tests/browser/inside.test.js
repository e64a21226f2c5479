import { describe, expect, test } from "vitest";
import { catalogue, init } from "../../dist/engine.js";
import { DESK, useSite } from "./harness.js";

await init();
const site = useSite();

const BOOST = { model: { algorithm: "adaboost" }, panel: "inside" };
const shows = (lab, selector) => expect.poll(() => lab.element.locator(selector).first().innerText());
const count = (locator) => expect.poll(() => locator.count());
const step = (lab) => expect.poll(async () => (await lab.scene()).step);
const layer = (lab, index) =>
  lab.plot
    .locator("canvas")
    .nth(index)
    .evaluate((canvas) => canvas.toDataURL());

/** A network's shading can round either way with the height of the strip that it is painted in. */
const ROUNDING = 1;
const pixelsOf = (lab) =>
  lab.plot
    .locator(".regions")
    .evaluateHandle((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data);
/** The largest difference between two pictures, in any channel of any pixel. */
const distance = (first, second) =>
  first.pixels.evaluate(
    (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0),
    second.pixels,
  );

test("every model has views in each task, at its first step and its last", async () => {
  const lab = await site.open();
  for (const { name, regresses, opensWith } of catalogue().algorithms) {
    for (const [i, task] of (regresses ? ["classify", "regress"] : ["classify"]).entries()) {
      await lab.setScene({ model: { algorithm: name, task, ...opensWith[i] }, panel: "inside", probe: [0.3, 0.2] });
      for (const press of ["Go to the start", "Go to the fitted model"]) {
        await lab.button(press).click({ force: true });
        await lab.settle();
        await lab.element.locator(".views[aria-busy=false] section").first().waitFor();
        expect(await lab.element.locator(".lab").innerText()).not.toMatch(/NaN|undefined|[{}]|\b[a-z]{3,}\.[a-z]{2,}/);
      }
    }
  }
  expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
});

describe("a tree", () => {
  test("shows the box and the candidate splits of the node under the pointer, and the probe's path", async () => {
    const lab = await site.open({ model: { algorithm: "cart", maxDepth: 2 }, panel: "inside", probe: [-1, 2] });
    const nodes = lab.element.getByRole("treeitem");
    await count(nodes).toBe(7);
    await count(lab.element.getByRole("treeitem", { name: /probe’s path/ })).toBe(3);
    const before = await layer(lab, 2);
    await nodes.nth(1).hover();
    await shows(lab, ".marks-key").toContain("This node’s box");
    const rows = (await nodes.nth(1).innerText()).match(/n = (\d+)/)[1];
    await shows(lab, ".view-table h2").toContain(`this node: ${rows} points`);
    await expect.poll(() => layer(lab, 2)).not.toBe(before);
    await lab.page.mouse.move(0, 0);
    await shows(lab, ".marks-key").toContain("The probe’s leaf");
  });

  test("folds when large, and opens and folds by keyboard", async () => {
    const lab = await site.open({
      source: { shape: "checkerboard", size: 1000 },
      model: { algorithm: "cart" },
      panel: "inside",
    });
    const nodes = lab.element.getByRole("treeitem");
    await count(lab.element.getByRole("treeitem", { expanded: false })).toBeGreaterThan(0);
    expect(await lab.element.locator(".tree-room").evaluate((room) => room.scrollWidth - room.clientWidth)).toBe(0);

    await lab.element.getByRole("treeitem", { expanded: false }).first().focus();
    const focused = lab.element.locator("[role=treeitem]:focus");
    const level = Number(await focused.getAttribute("aria-level"));
    await lab.page.keyboard.press("ArrowRight");
    await expect.poll(() => focused.getAttribute("aria-expanded")).toBe("true");
    await lab.page.keyboard.press("ArrowRight");
    expect(Number(await focused.getAttribute("aria-level"))).toBe(level + 1);
    await shows(lab, ".marks-key").toContain("This node’s box");
    for (const key of ["Home", "ArrowLeft"]) await lab.page.keyboard.press(key);
    await count(nodes).toBe(1);
  });

  test("is pruned from its pruning path, as one edit", async () => {
    const lab = await site.open({ model: { algorithm: "cart" }, panel: "inside" });
    await lab.element.locator(".panel").getByRole("slider").first().press("End");
    await shows(lab, ".view-tree h2").toContain("1 leaf");
    await lab.press("Undo");
    expect((await lab.scene()).model).toEqual({ algorithm: "cart" });
  });
});

test("a neuron's picture replaces the model's while it is focused, or held by a click", async () => {
  const lab = await site.open({ model: { algorithm: "mlp", hidden: [3] }, panel: "inside" });
  const whole = { pixels: await pixelsOf(lab) };
  const change = () => expect.poll(async () => distance({ pixels: await pixelsOf(lab) }, whole));
  await lab.button("Unit 1 of layer 1").focus();
  await lab.page.keyboard.press("ArrowDown");
  await shows(lab, ".part-name").toContain("Unit 2 of layer 1");
  await change().toBeGreaterThan(50);
  await lab.button("Unit 3 of layer 1").click();
  await lab.page.mouse.move(0, 0);
  await shows(lab, ".part-name").toContain("Unit 3 of layer 1");
  await lab.page.keyboard.press("Escape");
  await change().toBeLessThanOrEqual(ROUNDING);
});

describe("the timeline", () => {
  test("walks through five rounds of AdaBoost without moving the plot", async () => {
    const lab = await site.open(BOOST);
    await lab.press("Go to the start");
    await shows(lab, ".caption").toContain("No learner yet");
    const [place, points] = [await lab.plot.boundingBox(), new Set([await layer(lab, 1)])];
    for (let round = 1; round <= 5; round++) {
      await lab.press("Step forward");
      await shows(lab, ".caption").toContain(`Step ${round}. Stump ${round}`);
      await count(lab.element.locator(".gallery button")).toBe(round);
      points.add(await layer(lab, 1));
      expect(await lab.plot.boundingBox()).toEqual(place);
    }
    expect(points.size).toBe(6);
    await expect
      .poll(() =>
        lab.element
          .locator(".gallery canvas")
          .last()
          .evaluate(({ width }) => width),
      )
      .toBeGreaterThan(1);

    // Holding a learner must not outlive the step that has it.
    await lab.element.locator(".gallery button").last().click();
    await shows(lab, ".part-name").toMatch(/^Stump 5 .* alone/);
    await lab.press("Step back");
    await count(lab.element.locator(".part-name")).toBe(0);
    expect(await lab.page.evaluate(() => window.refusals)).toEqual([]);
  });

  test.each(["cart", "svm", "logistic", "forest", "mlp"])(
    "gives %s the same picture from either side",
    async (algorithm) => {
      const lab = await site.open({ model: { algorithm }, panel: "inside" });
      const after = async (...presses) => {
        for (const name of presses) await lab.press(name);
        return { pixels: await pixelsOf(lab), caption: await lab.element.locator(".caption").innerText() };
      };
      const fitted = await after();
      const fromBelow = await after("Go to the start", "Step forward", "Step forward");
      const fromAbove = await after("Step forward", "Step back");
      expect(await distance(fromBelow, fitted)).toBeGreaterThan(10);
      expect(await distance(fromAbove, fromBelow)).toBeLessThanOrEqual(ROUNDING);
      expect(fromAbove.caption).toBe(fromBelow.caption);
      await lab.slider("Training step").press("End");
      await lab.settle();
      expect((await lab.scene()).step).toBe(null);
      expect(await distance(await after(), fitted)).toBeLessThanOrEqual(ROUNDING);
    },
  );

  test.each(["no-preference", "reduce"])(
    "plays, pauses and ends on the fitted model (motion: %s)",
    async (reducedMotion) => {
      const lab = await site.open(
        { ...BOOST, model: { algorithm: "adaboost", rounds: 12 } },
        { ...DESK, reducedMotion },
      );
      await lab.button("Play the training").click();
      await step(lab).toBeGreaterThan(0);
      await lab.press("Pause");
      const paused = (await lab.scene()).step;
      await lab.page.waitForTimeout(1500);
      await step(lab).toBe(paused);
      await lab.button("Play the training").click();
      await step(lab).toBe(null);
      await count(lab.button("Play the training")).toBe(1);
    },
  );

  test("stays outside its panel until it is closed, and an embed can have it alone", async () => {
    const lab = await site.open({ model: BOOST.model, step: 49 });
    await lab.press("Step forward");
    await shows(lab, ".caption").toContain("Fitted");
    await lab.press("Close the timeline");
    await count(lab.element.locator(".timeline")).toBe(0);
    await lab.element.evaluate((element) => element.setAttribute("controls", "timeline"));
    await lab.press("Step back");
    await step(lab).toBe(49);
    expect(await lab.element.getByRole("button").count()).toBe(5);
  });
});

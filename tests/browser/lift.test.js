// The 3-D view, by clicks, drags and keys. Its geometry is checked in tests/worker/lift.test.js.
import { expect, test } from "vitest";
import { violations } from "./axe.js";
import { DESK, PHONE, useSite } from "./harness.js";
import { settled, useHost } from "./host.js";

const site = useSite();
const host = useHost();

const CALM = { ...DESK, reducedMotion: "reduce" };
const SVM = { algorithm: "svm", gamma: 1 };
const RINGS = { source: { shape: "circles" }, model: SVM, panel: "lift" };

const canvasOf = (lab) => lab.element.locator(".lifted");
const captionOf = (lab) => expect.poll(() => lab.element.locator(".lift-caption").innerText());
const isPressed = (lab, name) => expect.poll(() => lab.button(name).getAttribute("aria-pressed")).toBe("true");

/** A checksum of the picture, once whatever is due has been drawn. */
const pictureOf = (lab) =>
  canvasOf(lab).evaluate(async (canvas) => {
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    // A canvas that is read often is then drawn in another way.
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new Int32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.reduce((hash, pixel) => Math.imul(hash ^ pixel, 16777619), 0);
  });

test("rings and XOR get the textbook's picture, which says that its plane is not the scene's model", async () => {
  const lab = await site.open({ ...RINGS, panel: "data" }, CALM);
  await lab.press("Inside");
  await lab.press("3-D");
  const label = () => expect.poll(() => lab.element.locator(".lift-label").textContent());
  await label().toBe("z=x2+y2");
  await captionOf(lab).toContain("This plane is not the scene’s model.");
  expect(await canvasOf(lab).getAttribute("aria-label")).toMatch(
    /200 points.*squared distance.*9\d% of the training points/,
  );
  expect(await lab.plot.count()).toBe(0);
  expect(await violations(lab.page)).toEqual([]);

  await lab.setScene({ ...RINGS, source: { shape: "xor" } });
  await label().toBe("z=xy");
  await lab.press("Model’s score");
  await label().toBe("decision value for B");
  await captionOf(lab).toContain("The plane at 0 cuts out the model’s boundary.");

  // It follows a setting, and its undoing.
  const before = await pictureOf(lab);
  await lab.nudge("Gamma", "PageUp");
  await lab.settle();
  expect(await pictureOf(lab)).not.toBe(before);
  await lab.press("Undo");
  expect(await pictureOf(lab)).toBe(before);
  await lab.press("Data");
  expect(await lab.picture()).not.toBeNull();
});

test("it turns by keys and by mouse, and steps through the lift", async () => {
  const lab = await site.open(RINGS, CALM);
  const seen = [await pictureOf(lab)];
  for (const key of ["ArrowLeft", "ArrowDown"]) {
    await canvasOf(lab).press(key);
    seen.push(await pictureOf(lab));
  }
  await canvasOf(lab).press("Home");
  expect(await pictureOf(lab)).toBe(seen[0]);

  await lab.page.mouse.move(640, 300);
  await lab.page.mouse.down();
  await lab.page.mouse.move(740, 330, { steps: 3 });
  await lab.page.mouse.up();
  seen.push(await pictureOf(lab));
  await lab.page.mouse.move(600, 200);
  expect(await pictureOf(lab)).toBe(seen.at(-1));
  await canvasOf(lab).dblclick();

  for (const step of ["Flat", "Lift", "Cut"]) {
    await lab.press(step);
    seen.push(await pictureOf(lab));
  }
  expect(new Set(seen).size).toBe(seen.length);
  await lab.press("Play the lift again");
  expect(await pictureOf(lab)).toBe(seen[0]);
});

test("without reduced motion it plays each step in turn, and ends on the same picture", async () => {
  const lab = await site.open({ ...RINGS, panel: "inside" });
  await lab.element.evaluate(({ shadowRoot }) => {
    window.steps = new Set();
    const note = () => window.steps.add(shadowRoot.querySelector(".lift-steps [aria-pressed=true]")?.textContent);
    new MutationObserver(note).observe(shadowRoot, { subtree: true, attributes: true });
  });
  await lab.press("3-D");
  expect((await lab.page.evaluate(() => [...window.steps])).slice(-3)).toEqual(["Lift", "Cut", "Drop"]);
  const played = await pictureOf(lab);
  await lab.page.emulateMedia({ reducedMotion: "reduce" });
  await lab.press("Flat");
  await lab.press("Drop");
  expect(await pictureOf(lab)).toBe(played);
});

test("every kind of scene says what is shown, or why nothing is", async () => {
  const lab = await site.open({ ...RINGS, source: { shape: "blobs" } }, CALM);
  await lab.element.getByRole("combobox", { name: "Class to part" }).selectOption({ label: "C against the rest" });
  await captionOf(lab).toContain("cuts out the region of C");
  const moons = { ...RINGS, source: { shape: "moons" } };
  for (const [scene, words] of [
    [{ ...RINGS, model: { algorithm: "qda" } }, "This plane is the model itself"],
    [{ ...moons, model: { algorithm: "logistic" }, threshold: 0.8 }, "The plane at 0.8"],
    [{ ...moons, step: 3 }, "The model is at step 3 of"],
    [{ ...moons, source: { shape: "moons", noiseColumns: 2 } }, "may be off the sheet"],
    [{ ...RINGS, source: { shape: "hills" }, model: { ...SVM, task: "regress" } }, "Regression has no boundary"],
  ]) {
    await lab.setScene(scene);
    await captionOf(lab).toContain(words);
  }
  for (const [scene, words] of [
    [{ ...RINGS, source: { shape: "dose" } }, "needs two columns"],
    [{ ...RINGS, layers: { regions: false } }, "Reveal"],
  ]) {
    await lab.setScene(scene);
    await lab.plot.waitFor();
    expect(await canvasOf(lab).count()).toBe(0);
    expect(await lab.element.locator(".lab").innerText()).toContain(words);
  }
  await lab.press("Reveal");
  await captionOf(lab).toContain("This plane");
});

test("it is exported as it is posed, with its caption and without its controls", async () => {
  const lab = await site.open(RINGS, CALM);
  const svgOf = () => lab.element.evaluate((element) => element.svg());
  await lab.press("Model’s score");
  const first = await svgOf();
  expect(first).toContain(">decision value for B<");
  expect(first).toContain("not a feature");
  expect(first).not.toMatch(/<image|NaN|>Flat</);
  expect(first.match(/<use/g).length).toBeGreaterThanOrEqual(200);
  await canvasOf(lab).press("ArrowLeft");
  const turned = await svgOf();
  expect(turned).not.toBe(first);

  await lab.choose("Export");
  expect(String(await lab.save("Save SVG"))).toBe(turned);
  expect((await lab.save("Save PNG")).toString("latin1", 1, 4)).toBe("PNG");
});

test("on a phone, in Chinese, a finger turns it and it stays in view above its controls", async () => {
  const lab = await site.open(RINGS, { ...PHONE, reducedMotion: "reduce", locale: "zh-CN", colorScheme: "dark" });
  await captionOf(lab).toContain("这个平面不是场景中的模型");
  const before = await pictureOf(lab);
  const session = await lab.page.context().newCDPSession(lab.page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 100, y: 200 });
  for (const x of [130, 160, 190]) await touch("touchMove", { x, y: 200 });
  await touch("touchEnd");
  await expect.poll(() => pictureOf(lab)).not.toBe(before);
  // It is coarser only while it is held.
  await expect.poll(() => canvasOf(lab).evaluate(({ width, clientWidth }) => width / clientWidth)).toBeCloseTo(2, 1);

  await lab.press("切开");
  await isPressed(lab, "切开");
  const box = await canvasOf(lab).boundingBox();
  expect([box.y >= 0, box.x + box.width <= 360]).toEqual([true, true]);
  expect(await lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a figure may name its height, which a reader can change", async () => {
  const tag = (figure) => `<boundary-lab figure="${figure}" set="source.shape: circles"></boundary-lab>`;
  const page = await host.post(await site.newPage(CALM), tag("lift:model") + tag("lift:cubes"));
  const lab = await settled(page, 0);
  await isPressed(lab, "Model’s score");
  await lab.press("x² + y²");
  await captionOf(lab).toContain("not the scene’s model");
  await settled(page, 1);
  expect(await page.evaluate(() => window.refusals)).toEqual([expect.stringContaining('no figure "lift:cubes"')]);
});

import { expect, test } from "vitest";
import { SHAPES } from "../../www/data/generate.ts";
import { DESK, PHONE, useSite } from "./harness.js";

const site = useSite();
const view = { xRange: [-3, 3], yRange: [-3, 3] };
const pair = {
  data: {
    x: [
      [-2, 0],
      [2, 0],
    ],
    y: ["A", "B"],
  },
  model: { algorithm: "knn", k: 1 },
  view,
};
const near = (value) => expect.closeTo(value, 1);

test("it opens on a finished picture, at device resolution and large", async () => {
  const lab = await site.open(undefined, { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 2 });
  const box = await lab.plot.boundingBox();
  expect(box.width).toBeGreaterThanOrEqual(560);
  expect(box.y + box.height).toBeLessThan(720);
  expect((await lab.picture()).side).toBe(2 * box.width);
  expect(
    await lab.classesAt([
      [-1, 1.5],
      [1, -1.5],
    ]),
  ).toEqual(["A", "B"]);
  expect(await lab.page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
});

test("a picture painted in halves on two workers is the one painted whole", async () => {
  const lab = await site.open(
    { model: { algorithm: "bayes" } },
    { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 },
  );
  const whole = await lab.picture();
  await lab.plot.locator(".regions").evaluate((canvas) => {
    // Only a quick picture is split, so the clock stands still.
    performance.now = () => 0;
    const context = canvas.getContext("2d");
    context.putImageData = (image, left, top) => {
      window.hasHalves ||= top > 0;
      CanvasRenderingContext2D.prototype.putImageData.call(context, image, left, top);
    };
  });
  // The second worker joins in once the site has loaded the whole engine.
  const repaint = async () => {
    await lab.setScene({ model: { algorithm: "logistic" } });
    await lab.page.evaluate(() => delete window.hasHalves);
    await lab.setScene({ model: { algorithm: "bayes" } });
    return lab.page.evaluate(() => window.hasHalves);
  };
  await expect.poll(repaint).toBe(true);
  expect(await lab.picture()).toEqual(whole);
});

test.each([
  ["shapes", 300, 1],
  ["shapes", 300, 1.5],
  ["dots", 3000, 2],
])("%s redrawn around each edit, among %i at pixel ratio %d, are those drawn afresh", async (_, size, ratio) => {
  const scene = { source: { shape: "moons", size }, model: { algorithm: "knn", k: 3 } };
  const lab = await site.open(scene, { ...DESK, deviceScaleFactor: ratio });
  const points = () => lab.picture(".regions + canvas");
  const { data, view } = await lab.scene();
  const untouched = await points();
  await lab.drag(data.x[0], data.x[1]);
  await lab.drag(data.x[2], [view.xRange[0] - 0.1, view.yRange[1]]);
  await lab.drag(data.x[3], data.x[4]);
  const edited = await points();
  expect(edited).not.toEqual(untouched);
  // A new theme redraws every point. It repaints the regions too, and while they are late the points have no crosses.
  for (const theme of ["dark", "light"]) {
    await lab.element.evaluate((element, theme) => {
      element.framedScene = undefined;
      element.setAttribute("theme", theme);
    }, theme);
    await lab.settle();
  }
  expect(await points()).toEqual(edited);
  await lab.setScene(scene);
  expect(await points()).toEqual(untouched);
});

test("a click adds a point of the chosen class, and undo and redo follow", async () => {
  const lab = await site.open(pair);
  await lab.press("Class B");
  await lab.click([-2, 2]);
  expect((await lab.scene()).data.x[2]).toEqual([near(-2), near(2)]);
  expect(
    await lab.classesAt([
      [-2, 2.5],
      [-2, -1],
    ]),
  ).toEqual(["B", "A"]);
  await lab.press("Undo");
  expect(await lab.classesAt([[-2, 2.5]])).toEqual(["A"]);
  await lab.page.keyboard.press("Control+Shift+Z");
  await lab.settle();
  expect(await lab.classesAt([[-2, 2.5]])).toEqual(["B"]);
});

test("regions redraw during a drag, which is one undo step", async () => {
  const lab = await site.open(pair);
  const { mouse } = lab.page;
  await mouse.move(...(await lab.at([2, 0])));
  await mouse.down();
  await mouse.move(...(await lab.at([-1, 0])), { steps: 8 });
  await lab.settle();
  expect(
    await lab.classesAt([
      [-1.7, 1],
      [-1.3, 1],
    ]),
  ).toEqual(["A", "B"]);
  await mouse.up();
  await lab.press("Undo");
  expect((await lab.scene()).data.x).toEqual(pair.data.x);
});

test("spray, relabel, erase and clear", async () => {
  const lab = await site.open(pair);
  await lab.press("Spray points");
  await lab.drag([-1, 2], [1, 2]);
  const sprayed = (await lab.scene()).data;
  expect(sprayed.x.length).toBeGreaterThan(10);
  expect(sprayed.x.slice(2).every(([, y]) => Math.abs(y - 2) < 0.4)).toBe(true);

  await lab.press("Relabel points");
  await lab.click([2, 0]);
  expect((await lab.scene()).data.y[1]).toBe("A");
  await lab.press("Erase points");
  await lab.drag([-2.8, 0], [2.8, 0]);
  expect((await lab.scene()).data.x).toEqual(sprayed.x.slice(2));

  await lab.press("Clear all points");
  expect(await lab.picture()).toBeNull();
  expect(await lab.element.getByText("Click or tap anywhere").isVisible()).toBe(true);
});

test("there are up to eight classes", async () => {
  const lab = await site.open(pair);
  for (let i = 0; i < 6; i++) {
    await lab.press("Add a class");
    await lab.click([i - 2.5, 2]);
  }
  expect((await lab.scene()).data.y.join("")).toBe("ABCDEFGH");
  await lab.press("Classes and view");
  expect(await lab.button("Add a class").isDisabled()).toBe(true);
});

test("pan, zoom and fit", async () => {
  const lab = await site.open(pair);
  await lab.press("Pan and zoom");
  await lab.drag([0, 0], [1, -1]);
  expect((await lab.scene()).view).toMatchObject({ xRange: [near(-4), near(2)], yRange: [near(-2), near(4)] });
  expect(
    await lab.classesAt([
      [-0.2, 3],
      [0.2, 3],
    ]),
  ).toEqual(["A", "B"]);
  await lab.press("Zoom in");
  expect((await lab.scene()).view.xRange).toEqual([near(-1 - 3 / 1.4), near(-1 + 3 / 1.4)]);
  await lab.press("Fit to data");
  expect((await lab.scene()).view.xRange).toEqual([-2.28, 2.28]);
});

test("the keyboard adds, moves and erases points", async () => {
  const lab = await site.open(pair);
  const keys = async (...names) => {
    for (const name of names) await lab.page.keyboard.press(name);
    await lab.settle();
    return (await lab.scene()).data;
  };
  await lab.plot.focus();
  expect(await keys("2", "Shift+ArrowUp", "Enter")).toMatchObject({
    x: [
      [-2, 0],
      [2, 0],
      [0, 0.6],
    ],
    y: ["A", "B", "B"],
  });
  expect((await keys("n", "Enter", "Shift+ArrowDown", "Enter")).x[0]).toEqual([-2, -0.6]);
  expect((await keys("Delete")).y).toEqual(["B", "B"]);
});

test("on a phone a tap adds a point, a finger that rests on one drags it, and a swipe scrolls", async () => {
  const lab = await site.open(pair, PHONE);
  const session = await lab.page.context().newCDPSession(lab.page);
  const swipe = async (from, to, rest = 0) => {
    const [start, end] = [await lab.at(from), await lab.at(to)];
    const touch = (type, share) => {
      const [x, y] = start.map((along, i) => along + share * (end[i] - along));
      return session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [{ x, y }] });
    };
    await touch("touchStart", 0);
    await lab.page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), rest);
    for (let i = 1; i <= 8; i++) await touch("touchMove", i / 8);
    await touch("touchEnd", 1);
    await lab.settle();
  };
  expect(await lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await lab.page.touchscreen.tap(...(await lab.at([1, 2])));
  await swipe([2, 0], [2, -2], 400);
  expect((await lab.scene()).data.x).toEqual([
    [-2, 0],
    [near(2), near(-2)],
    [near(1), near(2)],
  ]);
  expect(
    await lab.classesAt([
      [2, 1],
      [2, -1],
    ]),
  ).toEqual(["A", "B"]);
  expect(await lab.page.evaluate(() => scrollY)).toBe(0);

  await swipe([0, -2.5], [0, 1]);
  expect((await lab.scene()).data.x).toHaveLength(3);
  await expect.poll(() => lab.page.evaluate(() => scrollY)).toBeGreaterThan(50);
});

test("the split stays put when a point is added", async () => {
  const lab = await site.open();
  const before = (await lab.scene()).data.test;
  expect(before.filter(Boolean)).toHaveLength(50);
  await lab.click([2.5, 2.8]);
  expect((await lab.scene()).data.test).toEqual([...before, false]);
});

test("every data set can be picked, resized and drawn again", async () => {
  const lab = await site.open();
  const hashes = new Set();
  await lab.press("More");
  for (const button of (await lab.element.locator(".shapes button").all()).reverse()) {
    await button.click();
    await lab.settle();
    hashes.add((await lab.picture()).hash);
  }
  expect(hashes.size).toBe(Object.keys(SHAPES.classify).length);
  await lab.nudge("Classes", "End");
  await lab.nudge("Points", "ArrowRight");
  const { data, source } = await lab.scene();
  expect([data.x.length, new Set(data.y).size]).toEqual([210, 8]);
  await lab.press("New draw");
  await expect.poll(async () => (await lab.scene()).source.seed).not.toBe(source.seed);
});

test("change is fired for the visitor's edits only", async () => {
  const lab = await site.open();
  await lab.page.evaluate(() => {
    window.changes = 0;
    addEventListener("change", () => window.changes++);
  });
  await lab.setScene(pair);
  expect(await lab.page.evaluate(() => changes)).toBe(0);
  await lab.click([0, 2]);
  expect(await lab.page.evaluate(() => changes)).toBeGreaterThan(0);
});

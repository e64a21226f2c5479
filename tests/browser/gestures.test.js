// An action changes what it was aimed at, and nothing else.
import { expect, test } from "vitest";
import { PHONE, useSite } from "./harness.js";
import { dataOf, fingers, importSample } from "./visitor.js";

const site = useSite();
const FOUR = {
  data: {
    x: [
      [-2, 0],
      [2, 0],
      [0, 0],
      [1, 2],
    ],
    y: ["A", "B", "A", "B"],
  },
  model: { algorithm: "knn", k: 1 },
  view: { xRange: [-3, 3], yRange: [-3, 3] },
};

async function keys(lab, ...names) {
  for (const name of names) await lab.page.keyboard.press(name);
  await lab.settle();
  return (await dataOf(lab)).x;
}

test("undo takes back the edit, and leaves the zoom and the layers", async () => {
  const lab = await site.open();
  await lab.click([2.4, 2.4]);
  await lab.press("Zoom in");
  await (await lab.reveal(lab.element.getByLabel("Fade where unsure"))).uncheck();
  const { view, layers } = await lab.scene();
  await lab.press("Undo");
  expect(await lab.scene()).toMatchObject({ view, layers, data: { x: { length: 200 } } });
});

test("a click with a little wobble, or a drag that is given up, is no edit", async () => {
  const lab = await site.open(FOUR);
  const { mouse } = lab.page;
  await lab.click([-2, 2]);
  await lab.press("Undo");
  const [x, y] = await lab.at([2, 0]);
  for (const pixels of [1, 40]) {
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + pixels, y + 1);
    if (pixels > 1) await lab.page.keyboard.press("Escape");
    await mouse.move(x + pixels + 1, y);
    await mouse.up();
  }
  await lab.press("Redo");
  expect((await dataOf(lab)).x).toEqual([...FOUR.data.x, [expect.closeTo(-2, 1), expect.closeTo(2, 1)]]);
});

test("a press whose release the page never sees does not go on erasing", async () => {
  const lab = await site.open(FOUR);
  await lab.press("Erase points");
  const [from, [clientX, clientY]] = [await lab.at([-2, 2]), await lab.at([2, 0])];
  await lab.page.mouse.move(...from);
  await lab.page.mouse.down();
  await lab.plot.dispatchEvent("pointermove", { pointerId: 1, pointerType: "mouse", buttons: 0, clientX, clientY });
  await lab.page.mouse.up();
  expect((await dataOf(lab)).x).toEqual(FOUR.data.x);
});

test("Delete erases the point just clicked, and a selection never slides to another row", async () => {
  const lab = await site.open(FOUR);
  await lab.click([2.5, -2.5]);
  expect(await keys(lab, "Delete")).toEqual(FOUR.data.x);
  await lab.click([-2, 0]);
  await keys(lab, "Delete");
  await lab.click([2, 0]);
  expect(await keys(lab, "Control+z", "Delete")).toEqual([
    [-2, 0],
    [0, 0],
    [1, 2],
  ]);
  await lab.click([0, 0]);
  await lab.press("Blobs");
  await lab.press("Table");
  expect(await lab.button("Delete the selected row").isDisabled()).toBe(true);
});

test("a carried point is let go by undo, put back by Escape, and kept through a zoom or a move of the mouse", async () => {
  const lab = await site.open(FOUR);
  await lab.plot.focus();
  expect(await keys(lab, "n", "Delete", "n", "n", "Enter", "Control+z", "ArrowRight")).toEqual(FOUR.data.x);
  expect(await keys(lab, "Escape", "n", "Enter", "ArrowUp", "Escape", "ArrowUp")).toEqual(FOUR.data.x);
  await keys(lab, "Escape", "n", "Enter", "+");
  await lab.page.mouse.move(...(await lab.at([1, -1])));
  const step = (0.02 * 6) / 1.4;
  expect((await keys(lab, "ArrowUp", "Enter"))[0]).toEqual([expect.closeTo(-2, 2), expect.closeTo(step, 2)]);
});

test("the help for the keys keeps clear of the plot", async () => {
  const lab = await site.open(FOUR);
  await lab.plot.focus();
  await keys(lab, ...Array(5).fill("Shift+ArrowDown"));
  const [help, plot] = [await lab.element.locator(".key-help").boundingBox(), await lab.plot.boundingBox()];
  expect(help.y).toBeGreaterThanOrEqual(plot.y + plot.height);
});

test("spray that falls beyond the edge is lost, not piled on it", async () => {
  const lab = await site.open(FOUR);
  await lab.press("Spray points");
  await lab.drag([2.6, -1], [4, -1]);
  const sprayed = (await dataOf(lab)).x.slice(4);
  expect(sprayed.length).toBeGreaterThan(5);
  expect(sprayed.filter(([x]) => x >= 3).length).toBeLessThan(2);
});

test("the value brush paints the value that it shows", async () => {
  const lab = await site.open();
  await lab.press("Regression");
  await lab.press("Hill and hollow");
  await lab.press("Clear all points");
  await lab.press("Spray points");
  for (const [value, y] of [
    ["0", 1],
    ["0.1", -1],
  ]) {
    await lab.slider("Value of new points").fill(value);
    await lab.drag([-1, y], [1, y]);
  }
  expect([...new Set((await dataOf(lab)).y)]).toEqual([0, 0.1]);
});

test.each([
  ["a desk", undefined],
  ["a phone", PHONE],
])("on %s, no toolbar button moves as classes come and go", async (_, options) => {
  const lab = await site.open(FOUR, options);
  const names = [options ? "Tool: Add" : "Add or drag points", "Undo", "Redo", "Classes and view"];
  const places = () => Promise.all(names.map((name) => lab.button(name).boundingBox()));
  const before = await places();
  for (let classes = 3; classes <= 8; classes++) {
    await lab.press("Add a class");
    expect(await places()).toEqual(before);
  }
  expect((await dataOf(lab)).classes).toEqual([..."ABCDEFGH"]);
});

test("a typed value is taken before the click that ends the typing", async () => {
  const lab = await site.open();
  await lab.element.getByLabel("Penalty C =").fill("77");
  await lab.press("Linear");
  expect((await lab.scene()).model).toMatchObject({ c: 77, kernel: "linear" });
});

test("added points stay through other noise, another size and a new draw", async () => {
  const lab = await site.open();
  await lab.click([2.4, 2.4]);
  const added = (await dataOf(lab)).x[200];
  await lab.slider("Noise").press("ArrowRight");
  await lab.nudge("Points", "ArrowRight");
  await lab.press("New draw");
  await expect.poll(async () => (await lab.scene()).source.seed).not.toBe(1);
  const { x } = await dataOf(lab);
  expect([x.length, x.at(-1)]).toEqual([211, added]);
});

test("regression and back gives the same species and the same model", async () => {
  const lab = await site.open();
  await importSample(lab, /^Iris/);
  await lab.pickModel("bayes");
  const { data, model } = await lab.scene();
  await lab.press("Regression");
  await lab.press("Classification");
  expect(await lab.scene()).toMatchObject({ data, model });
});

test("on a phone, a scroll that starts on a slider or a point changes nothing", async () => {
  const lab = await site.open(undefined, PHONE);
  const [hand, before] = [await fingers(lab.page), await lab.scene()];
  await hand.swipe(await lab.at(before.data.x[1]), [2, -150]);
  await expect.poll(() => lab.page.evaluate(() => scrollY)).toBeGreaterThan(50);
  const track = async () => {
    await lab.slider("Penalty C").evaluate((slider) => slider.scrollIntoView({ block: "end" }));
    await lab.slider("Penalty C").hover({ trial: true });
    const { x, y, width, height } = await lab.slider("Penalty C").boundingBox();
    return [x + 0.85 * width, y + height / 2];
  };
  await hand.swipe(await track(), [3, -120]);
  expect(await lab.scene()).toEqual(before);
  await hand.swipe(await track(), [-40, 2]);
  expect((await lab.scene()).model.c).toBeGreaterThan(5);
  await lab.press("Undo");
  await lab.page.touchscreen.tap(...(await track()));
  expect((await lab.scene()).model.c).toBeGreaterThan(50);
});

test("on a phone, every tap among the points adds one", async () => {
  const lab = await site.open(undefined, PHONE);
  for (const place of (await dataOf(lab)).x.slice(0, 6)) await lab.page.touchscreen.tap(...(await lab.at(place)));
  expect((await dataOf(lab)).x).toHaveLength(206);
});

test.each(["Erase points", "Spray points", "Relabel points"])("a pinch with %s only zooms", async (tool) => {
  const lab = await site.open(FOUR, PHONE);
  await lab.press(tool);
  const [hand, [x, y]] = [await fingers(lab.page), await lab.at([2, 0])];
  await hand.down([x, y]);
  await hand.move([x + 18, y]);
  await hand.down([x + 18, y], [x - 60, y]);
  await hand.move([x + 20, y], [x - 150, y]);
  await hand.up();
  const { data, view } = await lab.scene();
  expect(data).toMatchObject(FOUR.data);
  expect(view.xRange[1] - view.xRange[0]).toBeLessThan(4);
  // The only step to undo is the setting of the scene.
  await lab.press("Undo");
  expect((await dataOf(lab)).x).toHaveLength(200);
});

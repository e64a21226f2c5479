import { expect, test } from "vitest";
import { PHONE, useSite } from "./harness.js";

const site = useSite();
const pictures = (lab) =>
  lab.element.locator(".tiles .regions").evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));
const titles = (lab) => lab.element.locator(".tiles figcaption button").allTextContents();

test("the trees side by side take two clicks, and all redraw on an edit in one", async () => {
  const lab = await site.open({
    data: {
      x: [
        [-2, 0],
        [-2, 1],
        [-1, 0],
        [1, 0],
        [2, 0],
        [2, 1],
      ],
      y: [..."AAABBB"],
    },
  });
  await lab.press("Compare");
  await lab.press("Trees");
  expect(await titles(lab)).toEqual(["CART", "ID3", "C4.5", "C5.0"]);
  const before = await pictures(lab);
  await lab.element
    .locator(".tiles .plot")
    .nth(2)
    .click({ position: { x: 230, y: 30 } });
  await lab.settle();
  expect((await lab.scene()).data.x).toHaveLength(7);
  expect((await pictures(lab)).filter((picture, i) => picture === before[i])).toEqual([]);
});

test("twelve models are scored, and the controls edit the chosen one", async () => {
  const lab = await site.open({ panel: "compare" });
  await lab.press("All");
  const scores = await lab.element.locator(".tiles figcaption b").allTextContents();
  expect(scores.filter((score) => /^\d+(\.\d)?%$/.test(score))).toHaveLength(24);

  await lab.press("Neighbours (K)");
  expect((await titles(lab))[0]).toBe("Neighbours (K) 1");
  await lab.slider("Neighbours (K)").press("ArrowRight");
  await lab.settle();
  expect((await titles(lab))[0]).toBe("Neighbours (K) 2");
  await lab.press("Undo");
  expect((await lab.scene()).compare[0].k).toBe(1);
});

test("a figure saved after a drag among the compared models is the one saved before it", async () => {
  const lab = await site.open({ panel: "compare", model: { algorithm: "knn", k: 1 } });
  async function figure() {
    await lab.press("Export");
    const png = await lab.save("Save PNG");
    await lab.page.keyboard.press("Escape");
    return png;
  }
  const before = await figure();
  // A slider that ends where it began fires no `change` event.
  const slider = lab.slider("Neighbours (K)");
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await lab.page.mouse.move(x + 4, y + height / 2);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x + width / 2, y + height / 2);
  await lab.settle();
  expect((await lab.scene()).model.k).toBeGreaterThan(1);
  await lab.page.mouse.move(x - 30, y + height / 2);
  await lab.page.mouse.up();
  await lab.settle();
  await expect.poll(async () => (await figure()).equals(before)).toBe(true);
});

test("the tiles' scores fit on a phone", async () => {
  const lab = await site.open({ panel: "compare", source: { shape: "moons", size: 300 } }, PHONE);
  const overflows = await lab.element
    .locator(".tiles figcaption")
    .evaluateAll((captions) => captions.map((caption) => caption.scrollWidth - caption.clientWidth));
  expect(overflows).toEqual([0, 0, 0, 0]);
});

/** How opaque the layer over the points is at each place. */
const inked = (lab, places) =>
  lab.plot.evaluate((plot, places) => {
    const canvas = plot.lastElementChild;
    const at = (value) => ((value + 3) / 6) * canvas.width;
    return places.map(([x, y]) => canvas.getContext("2d").getImageData(at(x), at(-y), 1, 1).data[3]);
  }, places);

test("the best boundary is where the generator's classes are equally likely", async () => {
  const view = { xRange: [-3, 3], yRange: [-3, 3] };
  const lab = await site.open({ source: { shape: "xor" }, layers: { truth: true }, view });
  expect(
    await inked(lab, [
      [0, 1.5],
      [0, -2],
      [-1, 0],
      [2.5, 0],
      [0.2, 1],
      [1, 1],
    ]),
  ).toEqual([255, 255, 255, 255, 0, 0]);
});

test("fresh draws scatter more for a flexible model than for a rigid one", async () => {
  const lab = await site.open();
  const scatter = async (model) => {
    await lab.setScene({ model, layers: { draws: true } });
    expect(await lab.element.locator(".truth-key").textContent()).toMatch(/20 fresh draws/);
    return lab.plot.evaluate(
      ({ lastElementChild: canvas }) =>
        canvas
          .getContext("2d")
          .getImageData(0, 0, canvas.width, canvas.height)
          .data.filter((byte, i) => i % 4 === 3 && byte > 0).length,
    );
  };
  expect(await scatter({ algorithm: "knn", k: 1 })).toBeGreaterThan(1.5 * (await scatter({ algorithm: "logistic" })));
});

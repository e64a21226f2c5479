import { expect, test } from "vitest";
import { catalogue, init } from "../../dist/engine.js";
import { MAX_COMPARED } from "../../www/scene/scene.ts";
import { PHONE, useSite } from "./harness.js";

await init();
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

test("all the models are scored, and the controls edit the chosen one", async () => {
  const lab = await site.open({ panel: "compare" });
  await lab.press("All");
  const scores = await lab.element.locator(".tiles figcaption b").allTextContents();
  expect(scores.filter((score) => /^\d+(\.\d)?%$/.test(score))).toHaveLength(
    2 * Math.min(catalogue().algorithms.length, MAX_COMPARED),
  );

  await lab.element.locator(".tiles figcaption button").first().click();
  await lab.press("Neighbours (K)");
  await lab.press("Neighbours (K) 1");
  expect((await titles(lab))[0]).toBe("Neighbours (K) 1");
  await lab.slider("Neighbours (K)").press("ArrowRight");
  await lab.settle();
  expect((await titles(lab))[0]).toBe("Neighbours (K) 2");
  await lab.press("Undo");
  expect((await lab.scene()).compare[0].k).toBe(1);
});

const chosenTitle = (lab) => lab.element.locator(".tiles .chosen button").textContent();

test("changing a tile of the first line-up changes no other", async () => {
  const lab = await site.open();
  await lab.press("Compare");
  const [, ...others] = await titles(lab);
  await lab.pickModel("id3");
  expect(await titles(lab)).toEqual(["ID3", ...others]);
  await lab.press("Undo");
  expect([await chosenTitle(lab), await titles(lab)]).toEqual(["SVM", ["SVM", ...others]]);
});

test("a tuned model keeps its settings through every line-up", async () => {
  const model = { algorithm: "svm", kernel: "rbf", c: 37, gamma: 1 };
  const lab = await site.open({ model });
  await lab.press("Compare");
  for (const lineUp of ["Penalty C", "All"]) {
    await lab.press(lineUp);
    expect((await lab.scene()).model).toEqual(model);
  }
  expect(await chosenTitle(lab)).toBe("SVM · Penalty C 37");
  await lab.press("Trees");
  await lab.pickModel("svm");
  expect((await lab.scene()).model).toEqual(model);
});

test("the chosen tile follows changes made in other panels, and a new model joins the tiles", async () => {
  const lab = await site.open();
  const sideScores = () => lab.element.locator(".score strong").allTextContents();
  const tileScores = () => lab.element.locator(".tiles .chosen b").allTextContents();
  for (const name of ["Compare", "Trees", "Tune"]) await lab.press(name);
  await lab.element.locator(".model input[type=range]").first().press("Home");
  await lab.press("Compare");
  expect(await chosenTitle(lab)).toMatch(/^CART · .* 1$/);
  expect(await tileScores()).toEqual(await sideScores());

  await lab.press("Tune");
  await lab.pickModel("knn");
  await lab.press("Compare");
  expect([(await titles(lab)).length, await chosenTitle(lab)]).toEqual([5, "KNN"]);
  expect(await tileScores()).toEqual(await sideScores());
});

test("a threshold and a pause reach only their own model's tile, whose title names them", async () => {
  const lab = await site.open({ panel: "compare" });
  const scores = () => lab.element.locator(".tiles figcaption b").allTextContents();
  const plain = await scores();
  await lab.setScene({ panel: "compare", threshold: 0.9, step: 3 });
  expect(await chosenTitle(lab)).toMatch(/^SVM · Threshold 0.9 · Step 3 of \d+$/);
  expect(await scores()).toEqual([
    ...(await lab.element.locator(".score strong").allTextContents()),
    ...plain.slice(2),
  ]);
});

test.each([
  [{ layers: { truth: true } }, 1],
  [{ layers: { draws: true } }, 4],
  [{ layers: { overlay: true }, probe: [0, 0] }, 4],
])("every tile draws %o", async (layers, distinct) => {
  const lab = await site.open({ ...layers, source: { size: 60 }, panel: "compare" });
  const drawn = await lab.element
    .locator(".tiles canvas:last-child:visible")
    .evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));
  expect([drawn.length, new Set(drawn).size]).toEqual([4, distinct]);
});

test("the probe gives each model's answer", async () => {
  const data = { x: [0, 1, 2, 3, 4].map((x) => [x, 0]), y: [..."AABAA"] };
  const compare = [1, 5].map((k) => ({ algorithm: "knn", k }));
  const lab = await site.open({ data, compare, model: compare[0], probe: [2, 0], panel: "compare" });
  const answers = await lab.element.locator(".at-probe").allTextContents();
  expect(answers.map((answer) => answer.trim())).toEqual(["B", "A"]);
});

test("the saved figure has every tile, with its name", async () => {
  const lab = await site.open({ panel: "compare" });
  await lab.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
      window.written.push(given[0]);
      fillText.apply(this, given);
    };
  });
  const { width } = await lab.element.locator(".tiles .plot").first().boundingBox();
  await lab.press("Export");
  const png = await lab.save("Save PNG");
  expect(Math.min(png.readUInt32BE(16), png.readUInt32BE(20))).toBeGreaterThan(2 * width);
  expect(await lab.page.evaluate(() => window.written)).toEqual(expect.arrayContaining(await titles(lab)));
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

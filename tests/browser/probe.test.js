import { describe, expect, test } from "vitest";
import { catalogue, describe as describeMessage, fit, init } from "../../dist/engine.js";
import { PHONE, useSite } from "./harness.js";

await init();
const site = useSite();

const text = async (lab, selector) => (await lab.element.locator(selector).textContent()).replace(/\s+/g, " ").trim();
const shows = (lab, selector) => expect.poll(() => text(lab, selector));

/** What the engine itself says about the scene's model at a row. */
function sentenceAt({ model: spec, data }, row) {
  const model = fit(spec, data);
  const sentence = describeMessage(model.explain(row).sentence, model.classes);
  model.free();
  return sentence;
}

/** How many pixels the points' layer (1) or the marks' layer (2) has painted. */
const inked = (lab, layer) =>
  lab.plot
    .locator("canvas")
    .nth(layer)
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Int32Array(data.buffer).filter((pixel) => pixel >>> 24 > 60).length;
    });

const LINE = {
  data: {
    x: [
      [0, 0],
      [1, 0],
      [2, 0],
      [3, 0],
      [4, 0],
    ],
    y: [..."ABBAA"],
  },
  model: { algorithm: "knn", k: 1 },
  view: { xRange: [-1, 5], yRange: [-3, 3] },
};

test.each(catalogue().algorithms)("$name is explained on hover, when pinned, and after an edit", async (algorithm) => {
  const lab = await site.open({ model: { algorithm: algorithm.name, ...algorithm.opensWith[0] } });
  const before = await lab.scene();
  await lab.press("Why");
  await shows(lab, ".panel .verdict").toMatch(/^Predicts [AB]/);

  for (const position of [
    [-1, 1.6],
    [1, -1.6],
  ]) {
    await lab.page.mouse.move(...(await lab.at(position)));
    const [label] = await lab.classesAt([position]);
    await shows(lab, ".panel .verdict").toBe(`Predicts ${label}`);
    await shows(lab, ".probe-label").toBe(label);
  }
  await lab.click([0.2, -0.1]);
  const pinned = await lab.scene();
  expect(pinned.data).toEqual(before.data);
  await shows(lab, ".panel .reason").toBe(sentenceAt(pinned, pinned.probe));
  expect(await lab.element.locator(".marks-key li, .terms [data-part]").count()).toBeGreaterThan(0);

  await lab.press("Class B");
  await lab.click([-2.8, -2.6]);
  await lab.drag([-2.8, -2.6], pinned.probe);
  await lab.plot.press("Tab");
  const edited = await lab.scene();
  expect([edited.probe, edited.data.y.length]).toEqual([pinned.probe, pinned.data.y.length + 1]);
  await shows(lab, ".panel .reason").toBe(sentenceAt(edited, edited.probe));

  await lab.press("Probe a prediction");
  for (const key of ["Shift+ArrowUp", "ArrowLeft", "Enter"]) await lab.plot.press(key);
  const typed = await lab.scene();
  expect(typed.probe).not.toEqual(pinned.probe);
  await shows(lab, ".panel .reason").toBe(sentenceAt(typed, typed.probe));
});

describe("the probe", () => {
  test("follows a parameter, and shows the sum that gives its scores", async () => {
    const lab = await site.open({ ...LINE, probe: [0.1, 0], panel: "why" });
    await shows(lab, ".panel .verdict").toBe("Predicts A");
    await shows(lab, ".score-bars").toBe("A 100% B 0%");
    await lab.slider("Neighbours (K)").press("ArrowRight");
    await lab.slider("Neighbours (K)").press("ArrowRight");
    await shows(lab, ".panel .verdict").toBe("Predicts B");
    await shows(lab, ".score-bars").toBe("A 33.3% B 66.7%");
    expect(await text(lab, ".terms tbody tr:first-child")).toBe("Row 1, at distance 0.1 10");
    expect(await lab.element.locator(".terms tfoot td").allTextContents()).toEqual(["1", "2", "33.3%", "66.7%"]);

    const plain = await inked(lab, 2);
    await lab.button("Row 3, at distance 1.9").hover();
    await expect.poll(() => inked(lab, 2)).toBeGreaterThan(plain + 100);
  });

  test("gives the tool back, is announced when pinned, and leaves on Escape", async () => {
    const lab = await site.open(LINE);
    await lab.press("Erase points");
    await lab.press("Why");
    await lab.page.evaluate(() => {
      const region = document.querySelector("boundary-lab").shadowRoot.querySelector(".lab > [aria-live]");
      window.heard = [];
      const listen = () => window.heard.push(region.textContent);
      new MutationObserver(listen).observe(region, { subtree: true, characterData: true, childList: true });
    });
    await lab.click([2, 0]);
    await expect
      .poll(() => lab.page.evaluate(() => window.heard))
      .toContain("At 2, 0: Predicts B. The nearest training point is B.");
    await lab.press("Data");
    expect(await lab.button("Erase points").getAttribute("aria-pressed")).toBe("true");
    expect(await lab.element.locator(".probe-says .reason").isVisible()).toBe(true);
    await lab.plot.press("Escape");
    await expect.poll(() => lab.element.locator(".probe-label").count()).toBe(0);
  });

  test("is pinned by a tap, and its label stays on a phone's plot", async () => {
    const lab = await site.open(LINE, PHONE);
    await lab.press("Probe a prediction");
    // The plot makes room for the sentence.
    await lab.element.locator(".probe-says").waitFor();
    await lab.page.touchscreen.tap(...(await lab.at([4.8, 2.8])));
    await shows(lab, ".probe-says .reason").toBe("The nearest training point is A.");
    const [card, plot] = [await lab.element.locator(".probe-label").boundingBox(), await lab.plot.boundingBox()];
    expect(card.x + card.width).toBeLessThanOrEqual(plot.x + plot.width);
    expect(card.y).toBeGreaterThan(plot.y);
  });

  test("agrees with a moved threshold, and keeps quiet while the regions are hidden", async () => {
    const scene = { ...LINE, model: { algorithm: "knn", k: 3 }, probe: [0.1, 0], threshold: 0.8 };
    const lab = await site.open(scene);
    await shows(lab, ".probe-label .verdict").toBe("Predicts A 33.3%");
    expect(await text(lab, ".probe-says .reason")).toContain(
      "for B, 0.667 on a scale from 0 to 1, is not over the threshold of 0.8",
    );
    await lab.setScene({ ...scene, layers: { regions: false } });
    expect(await lab.element.locator(".probe-label").count()).toBe(0);
  });

  test("has a label that covers no point, and that leaves a plot with no room for it", async () => {
    const lab = await site.open({ source: { size: 400 } });
    const { data, view } = await lab.scene();
    const along = (value, [from, to]) => (value - from) / (to - from);
    for (const probe of [data.x[0], data.x[1], data.x[2], [0, 0], [view.xRange[0], view.yRange[1]]]) {
      await lab.setScene({ source: { size: 400 }, probe });
      const [square, box] = [await lab.plot.boundingBox(), await lab.element.locator(".probe-label").boundingBox()];
      const isCovered = ([x, y]) =>
        Math.abs(square.x + along(x, view.xRange) * square.width - box.x - box.width / 2) < box.width / 2 + 5 &&
        Math.abs(square.y + (1 - along(y, view.yRange)) * square.height - box.y - box.height / 2) < box.height / 2 + 5;
      expect(data.x.filter(isCovered)).toEqual([]);
    }
    const x = Array.from({ length: 900 }, (_, i) => [i % 30, Math.floor(i / 30)]);
    await lab.setScene({ data: { x, y: x.map((_, i) => i % 2) }, model: LINE.model, probe: [15, 15] });
    expect(await lab.element.locator(".probe-says .probe-label").count()).toBe(1);
  });

  test("tells a support vector on the margin, and the number that a threshold is compared with", async () => {
    const data = { x: [-1, 1].map((x) => [x, 0]), y: [..."AB"] };
    const scene = { data, model: { algorithm: "svm", kernel: "linear", c: 10 }, panel: "why" };
    const lab = await site.open({ ...scene, probe: [0.9999, 0] });
    await shows(lab, ".panel .reason").toBe("The support vectors favour B by 1, so this point is on the margin.");
    expect(await lab.element.locator(".terms tfoot td").allTextContents()).toEqual(["0", "1", "", "1"]);
    // ½ + tanh(0.5) / 2 is 0.731.
    await lab.setScene({ ...scene, probe: [0.5, 0], threshold: 0.8 });
    await shows(lab, ".panel .reason").toContain(
      "0.731 on a scale from 0 to 1, is not over the threshold of 0.8, which makes it A",
    );
  });

  test("works on a plot that cannot be edited", async () => {
    const lab = await site.open(LINE);
    await lab.element.evaluate((element) => element.setAttribute("controls", "probe"));
    await lab.element.locator(".toolbar").waitFor({ state: "detached" });
    await lab.click([1, 0]);
    await lab.plot.press("Delete");
    const { probe, data } = await lab.scene();
    expect([probe, data.y.length]).toEqual([[1, 0], 5]);
  });

  test("says so when there is no model, and unfolds a long sum", async () => {
    const lab = await site.open({ data: { x: [], y: [] }, panel: "why" });
    await shows(lab, ".panel").toContain("There is no model");
    await lab.setScene({ model: { algorithm: "knn", k: 20 }, panel: "why" });
    const totals = await text(lab, ".terms tfoot");
    await lab.press("The other 13");
    await expect.poll(() => lab.element.locator(".terms tbody tr").count()).toBe(20);
    expect(await text(lab, ".terms tfoot")).toBe(totals);
  });
});

describe("the row that is explained", () => {
  const TWINS = {
    data: {
      x: [
        [0, 0, 0],
        [4, 4, 0],
        [1, 3, 0],
        [1, 3, 9],
        [null, 1, 9],
      ],
      y: [..."AAABB"],
    },
    model: { algorithm: "knn", k: 1 },
  };
  async function selectInTable(lab, row) {
    await lab.press("Table");
    await lab.element.getByRole("rowheader", { name: String(row), exact: true }).click();
    await lab.press("Why");
  }

  test("is the one selected in the table, even if it has no place on the plot", async () => {
    const lab = await site.open(TWINS);
    await selectInTable(lab, 4);
    await shows(lab, ".probe-place p").toMatch(/^Row 4, truly B: \S+ = 1, \S+ = 3$/);
    await shows(lab, ".terms tbody th").toBe("Row 4, at distance 0");
    await selectInTable(lab, 5);
    await shows(lab, ".probe-place b").toBe("Row 5, truly B:");
    await shows(lab, ".terms tbody th").toBe("Row 5, at distance 0");
  });

  test("is named after a click, and others at the same place are a click away", async () => {
    const lab = await site.open(TWINS);
    await selectInTable(lab, 4);
    await lab.click([1, 3]);
    await shows(lab, ".probe-place b").toBe("Row 4, truly B:");
    await lab.press("Row 3");
    await shows(lab, ".probe-place b").toBe("Row 3, truly A:");
    await shows(lab, ".panel .verdict").toBe("Predicts A");
    await shows(lab, ".score-bars").toBe("A 100% B 0%");
  });

  test("Pin here pins where the pointer was", async () => {
    const lab = await site.open({ ...LINE, panel: "why" });
    await lab.page.mouse.move(...(await lab.at([4, 2])));
    await lab.element.locator(".probe-label").waitFor();
    await lab.press("Pin here");
    expect((await lab.scene()).probe).toEqual([expect.closeTo(4, 1), expect.closeTo(2, 1)]);
  });

  test("a held neighbour lets go when another model is picked", async () => {
    const scene = { ...LINE, probe: [0.1, 2], panel: "why" };
    const lab = await site.open({ ...scene, model: { algorithm: "logistic" } });
    const plain = await lab.picture("canvas:last-child");
    await lab.setScene(scene);
    await lab.element.locator(".terms .term").click();
    await lab.pickModel("logistic");
    await expect.poll(() => lab.picture("canvas:last-child")).toEqual(plain);
  });
});

describe("overlays", () => {
  test.each([
    ["svm", "Support vectors on the margin"],
    ["bayes", "1 standard deviation"],
    ["logistic", "Lines of equal probability"],
    ["cart", "A leaf’s box"],
    ["elm", "Hidden units’ lines"],
  ])("%s draws its marks, with a legend", async (algorithm, legend) => {
    const lab = await site.open({ model: { algorithm }, layers: { overlay: true } });
    expect(await text(lab, ".marks-key")).toContain(legend);
    expect(await inked(lab, 2)).toBeGreaterThan(500);
  });

  test("on a dense screen, a support vector's ring is centred on its point", async () => {
    const data = {
      x: [
        [-1, 0.3],
        [1, 0.3],
      ],
      y: [..."AB"],
    };
    const view = { xRange: [-2, 2], yRange: [-2, 2] };
    const model = { algorithm: "svm", kernel: "linear", c: 10 };
    const lab = await site.open({ data, view, model, testShare: 0, layers: { overlay: true } }, PHONE);
    // The first and last painted pixels of each layer, along the first point's row and in the left half.
    const [point, ring] = await lab.plot.locator("canvas").evaluateAll(([, ...layers]) =>
      layers.map((canvas) => {
        const row = canvas.getContext("2d").getImageData(0, Math.round(0.425 * canvas.height), 0.45 * canvas.width, 1);
        const painted = [...new Int32Array(row.data.buffer)].map((pixel) => pixel >>> 24 > 60);
        return [painted.indexOf(true), painted.lastIndexOf(true)];
      }),
    );
    const gaps = [point[0] - ring[0], ring[1] - point[1]];
    expect(gaps[0]).toBeGreaterThan(0);
    expect(gaps[1]).toBe(gaps[0]);
  });

  test("rows that were dropped fade", async () => {
    const model = { algorithm: "knn", thin: 0.8 };
    const lab = await site.open({ model: { algorithm: "knn" } });
    const whole = await inked(lab, 1);
    await lab.setScene({ model, layers: { overlay: true } });
    expect(await inked(lab, 1)).toBeLessThan(0.7 * whole);
  });
});

test("the marks are drawn again only when they change, and after a drag are those of its end", async () => {
  const lab = await site.open({ model: { algorithm: "svm", gamma: 1 }, probe: [0.5, 0.5] });
  const marks = "canvas:last-child";
  await lab.plot.locator(marks).evaluate((canvas) => {
    const context = canvas.getContext("2d");
    window.clearings = 0;
    context.clearRect = (...area) => {
      window.clearings++;
      CanvasRenderingContext2D.prototype.clearRect.call(context, ...area);
    };
  });
  await lab.page.mouse.move(...(await lab.at([-2, -2])), { steps: 5 });
  await lab.page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await lab.page.evaluate(() => window.clearings)).toBe(0);

  const before = await lab.picture(marks);
  await lab.drag([2, 2], [-1.5, -1.5]);
  await expect.poll(() => lab.picture(marks)).not.toEqual(before);
  const dragged = await inked(lab, 2);
  await lab.element.evaluate((element) => element.setAttribute("theme", "light"));
  await lab.page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
  expect(await inked(lab, 2)).toBe(dragged);
});

// Whatever changes the picture or the scores is named beside them, resets in one click, and lapses with its reason.
import { expect, test } from "vitest";
import { DESK, PHONE, useSite } from "./harness.js";

const site = useSite();
const named = (lab) => expect.poll(() => lab.element.locator(".adjustments li").allInnerTexts());
const scores = (lab) => lab.element.locator(".score strong").allInnerTexts();
async function type(lab, label, text) {
  const box = lab.element.getByLabel(`${label} =`);
  await box.fill(text);
  await box.press("Enter");
  await expect.poll(() => box.inputValue()).toBe(text);
  await lab.settle();
}

const WIDE = { x: Array.from({ length: 40 }, (_, i) => [i % 5, i % 7, i]), y: [..."A".repeat(20), ..."B".repeat(20)] };
const KNN = { algorithm: "knn", k: 3 };

test.each([
  ["Threshold 0.9", {}, { threshold: 0.9 }],
  ["Step 3 of 50", { model: { algorithm: "adaboost" } }, { step: 3 }],
  ["Scaling: Standard", { source: { shape: "scales" }, model: KNN }, { model: { ...KNN, scale: "standard" } }],
  ["Sample: 30 of 150", { model: KNN }, { model: { ...KNN, thin: 0.8 } }],
  ["Seed: 7", { model: { algorithm: "elm" } }, { model: { algorithm: "elm", seed: 7 } }],
  ["2 of 3 columns", { data: WIDE, model: KNN }, { trainOn: "axes" }],
  ["Slice moved", { data: WIDE, model: KNN }, { view: { at: [0, 0, 39] } }],
  ["Weighted rows", { data: WIDE, model: KNN }, { data: { ...WIDE, weights: WIDE.y.map((y) => (y === "A" ? 9 : 1)) } }],
])("%s is named, and one click gives the plain model back", async (label, plain, adjustment) => {
  const lab = await site.open({ ...plain, panel: "inside" });
  const before = [await lab.picture(), await scores(lab)];
  await named(lab).toEqual([]);
  await lab.setScene({ ...plain, ...adjustment, panel: "inside" });
  await named(lab).toEqual([label]);
  expect(await lab.picture()).not.toEqual(before[0]);
  await lab.press(`Reset: ${label}`);
  await named(lab).toEqual([]);
  expect([await lab.picture(), await scores(lab)]).toEqual(before);
});

test.each([
  ["a desk", DESK],
  ["a phone", PHONE],
])("on %s, naming an adjustment moves no control", async (_, device) => {
  const lab = await site.open({ panel: "metrics" }, device);
  const gap = async () => {
    const [above, below] = [".scores", ".hint"].map((part) => lab.element.locator(part).boundingBox());
    return (await below).y - (await above).y;
  };
  const before = await gap();
  await lab.slider("Decision threshold").press("ArrowRight");
  await named(lab).toEqual(["Threshold 0.51"]);
  expect(await gap()).toBeCloseTo(before, 1);
});

test("a figure with no controls names its adjustments, and does not let a reader lose them", async () => {
  const lab = await site.open({ threshold: 0.8 });
  await lab.element.evaluate((element) => element.setAttribute("controls", ""));
  await lab.element.locator(".scores").waitFor({ state: "detached" });
  await named(lab).toEqual(["Threshold 0.8"]);
  expect(await lab.element.locator(".adjustments button").count()).toBe(0);
});

test("a threshold stays with its algorithm, and Undo brings both back", async () => {
  const lab = await site.open({ model: { algorithm: "adaboost" } });
  const plain = await scores(lab);
  await lab.setScene({ panel: "metrics" });
  await lab.slider("Decision threshold").fill("89");
  await named(lab).toEqual(["Threshold 0.9"]);
  await type(lab, "Penalty C", "10");
  await named(lab).toEqual(["Threshold 0.9"]);
  await lab.pickModel("adaboost");
  expect(await scores(lab)).toEqual(plain);
  await named(lab).toEqual([]);
  await lab.press("Undo");
  expect(await lab.scene()).toMatchObject({ threshold: 0.9, model: { algorithm: "svm" } });
});

test("a pause ends with the fit that it was a step of, and the plot keeps its size", async () => {
  const lab = await site.open({ panel: "inside" });
  await lab.press("Step back");
  await type(lab, "Penalty C", "0.01");
  await type(lab, "Penalty C", "1000");
  expect((await lab.scene()).step).toBeNull();
  expect(await lab.element.locator(".timeline .caption").innerText()).toMatch(/^Fitted/);

  await lab.press("Step back");
  await lab.press("Data");
  const box = await lab.plot.boundingBox();
  await lab.click([2.5, 2.5]);
  expect((await lab.scene()).step).toBeNull();
  expect(await lab.plot.boundingBox()).toEqual(box);
});

test.each(["Tune", "Compare"])("opening %s ends a pause, so that its figures are the scores", async (panel) => {
  const lab = await site.open({ panel: "inside" });
  const fitted = await scores(lab);
  for (const name of ["Go to the start", "Step forward", "Step forward", "Step forward"]) await lab.press(name);
  expect(await scores(lab)).not.toEqual(fitted);
  await lab.press(panel);
  expect(await scores(lab)).toEqual(fitted);
});

test("rows that a sample leaves out fade, and the sample ends with the rows that needed it", async () => {
  const lab = await site.open({ model: KNN });
  const points = () => lab.picture("canvas:nth-child(2)");
  const strong = () =>
    lab.plot.locator("canvas:nth-child(2)").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => pixel >>> 24 > 200).length;
    });
  const [whole, drawn] = [await strong(), await points()];
  await lab.element.getByText("More settings").click();
  await type(lab, "Thin out", "0.8");
  expect(await points()).not.toEqual(drawn);
  expect(await strong()).toBeLessThan(0.7 * whole);
  await lab.press("Clear all points");
  expect((await lab.scene()).model).toEqual(KNN);
  await named(lab).toEqual([]);
});

test("a sample is not carried over to a table", async () => {
  const lab = await site.open({ model: { ...KNN, thin: 0.8 } });
  await lab.press("Import");
  await lab.element.getByRole("button", { name: /^Iris/ }).click();
  await lab.press("Use this table");
  await named(lab).toEqual(["Scaling: Standard"]);
});

test("a change in Share's preview is in what is copied, and can be taken back", async () => {
  const lab = await site.open();
  await lab.press("Share");
  const preview = lab.element.locator(".preview boundary-lab");
  const snippet = () => lab.element.getByLabel("Script snippet", { exact: true }).inputValue();
  const before = await snippet();
  await preview.getByRole("slider", { name: "Penalty C", exact: true }).press("End");
  await expect.poll(snippet).not.toBe(before);
  const [, fragment] = (await snippet()).match(/state="([^"]+)"/);
  const reader = await site.newPage();
  await reader.goto(`${site.url}#${fragment}`);
  const cOf = (element) => expect.poll(() => element.evaluate(({ scene }) => scene.model.c));
  await cOf(reader.locator("boundary-lab")).toBeNull();
  await cOf(lab.element).toBe(1);

  await lab.button("Reset the preview").click();
  await expect.poll(snippet).toBe(before);
  await cOf(preview).toBe(1);
});

import { expect, test } from "vitest";
import { calculate, equationsOf } from "./formulas.js";
import { useSite } from "./harness.js";

const site = useSite();
const MARKS = "canvas:not(.regions) >> nth=-1";
const BLOBS = { source: { shape: "blobs", classes: 3, size: 40 }, panel: "working", probe: [0.3, 0.2] };
const SINE = { source: { shape: "sine", size: 20 }, panel: "working", probe: [0.3, 0.2] };

test("every kernel and scheme of an SVM is typeset, and its numbers give its results", async () => {
  const lab = await site.open();
  for (const [scene, settings] of [
    [BLOBS, { kernel: "linear", multiclass: "ovr" }],
    [BLOBS, { kernel: "poly", multiclass: "dag", c: null }],
    [BLOBS, { kernel: "sigmoid", coef0: -1 }],
    [SINE, { kernel: "linear", task: "regress" }],
    [
      { ...SINE, step: 2 },
      { task: "regress", c: null, epsilon: 0.2 },
    ],
  ]) {
    await lab.setScene({ ...scene, model: { algorithm: "svm", ...settings } });
    const worked = (await equationsOf(lab)).filter(({ numbers, result }) => numbers && !result.includes(","));
    expect(worked.map(({ left }) => left)).toEqual(expect.arrayContaining(["P", "D", "η"]));
    for (const { numbers, result } of worked) {
      const wanted = calculate(result);
      expect(Math.abs(calculate(numbers) - wanted), numbers).toBeLessThanOrEqual(2e-3 * Math.abs(wanted) + 1e-9);
    }
  }
});

test("a chosen machine's rows stay listed while they are pointed at, and light up on the plot", async () => {
  const lab = await site.open({ ...BLOBS, model: { algorithm: "svm" } });
  const training = lab.element.locator("[data-section=training]");
  const titles = () => training.locator("h3").allTextContents();
  await training.getByRole("button", { name: "B against C" }).click();
  await expect.poll(titles).toContain("B against C");
  await lab.settle();
  const plain = await lab.picture(MARKS);
  await training.locator("tr[data-row]").first().hover();
  await expect.poll(() => lab.picture(MARKS)).not.toEqual(plain);
  await lab.settle();
  expect(await titles()).toContain("B against C");
});
